//! Every route of the description, called with every kind of credential.

use std::collections::BTreeSet;

use serde_json::json;

use super::{folder, read, save, text, with_picture};
use crate::harness::{Client, Rights, Server};

/// Who may call a route, for what is their own.
#[derive(Clone, Copy, PartialEq)]
enum May {
    Anyone,
    /// Every credential but an assistant's.
    People,
    Writers,
    /// A writing key, and no assistant.
    WritingPeople,
    /// Only a browser's sign-in.
    Browser,
}
use May::{Anyone, Browser, People, Writers, WritingPeople};

/// `$folder` and `$document` stand for ids.
#[rustfmt::skip]
const ROUTES: &[(&str, May, &str)] = &[
    ("POST /convert", Anyone, "# Title"),
    ("GET /usage", Anyone, ""),
    ("GET /documents", Anyone, ""),
    ("POST /documents", Writers, "# Title"),
    ("POST /documents/batch", Writers, r#"{"documents": [{"name": "a", "markdown": "a", "folder_id": "$folder"}]}"#),
    ("PATCH /documents/move", Writers, r#"{"ids": ["$document"], "folder_id": "$folder"}"#),
    ("GET /documents/{id}", Anyone, ""),
    ("GET /documents/{id}.{format}", Anyone, ""),
    ("PUT /documents/{id}", Writers, "# Changed"),
    ("DELETE /documents/{id}", Writers, ""),
    ("GET /documents/{id}/images", Anyone, ""),
    ("GET /documents/{id}/images/{file}", Anyone, ""),
    ("GET /documents/{id}/original", Anyone, ""),
    ("GET /documents/{id}/revisions", Anyone, ""),
    ("GET /documents/{id}/revisions/{revision}", Anyone, ""),
    ("DELETE /documents/{id}/revisions/{revision}", WritingPeople, ""),
    ("GET /documents/{id}/revisions/{revision}/diff", Anyone, ""),
    ("POST /documents/{id}/revisions/{revision}/restore", Writers, ""),
    ("GET /documents/{id}/versions", Anyone, ""),
    ("GET /documents/{id}/share", Anyone, ""),
    ("PUT /documents/{id}/share", Writers, r#"{"mode": "link"}"#),
    ("GET /documents/{id}/views", People, ""),
    ("GET /folders", Anyone, ""),
    ("POST /folders", Writers, r#"{"name": "Inner", "parent_id": "$folder"}"#),
    ("POST /folders/tree", Writers, r#"{"parent_id": "$folder", "folders": [{"ref": "a", "name": "A"}]}"#),
    ("GET /folders/{id}", Anyone, ""),
    ("PATCH /folders/{id}", Writers, r#"{"name": "Renamed"}"#),
    ("DELETE /folders/{id}", Writers, ""),
    ("GET /folders/{id}/export", Anyone, ""),
    ("GET /folders/{id}/share", Anyone, ""),
    ("PUT /folders/{id}/share", Writers, r#"{"mode": "link"}"#),
    ("POST /folders/{id}/share/people", Writers, r#"{"email": "reader@example.com"}"#),
    ("DELETE /folders/{id}/share/people", Writers, ""),
    ("GET /folders/{id}/views", People, ""),
    ("GET /export", Anyone, ""),
    ("GET /imports", Anyone, ""),
    ("GET /imports/{id}", Anyone, ""),
    ("GET /shared", Anyone, ""),
    ("GET /shared-with-me", People, ""),
    ("GET /trash", Anyone, ""),
    ("DELETE /trash", WritingPeople, ""),
    ("DELETE /trash/{id}", WritingPeople, ""),
    ("POST /trash/{id}/restore", Writers, ""),
    ("GET /word-template", Anyone, ""),
    ("PUT /word-template", WritingPeople, "$word"),
    ("DELETE /word-template", WritingPeople, ""),
    ("GET /webhooks", Browser, ""),
    ("POST /webhooks", Browser, r#"{"url": "$hook"}"#),
    ("DELETE /webhooks/{id}", Browser, ""),
];

/// A library with something for the route to work on. Its names all hold the word "secret".
struct Things {
    document: String,
    picture: String,
    folder: String,
    trashed: String,
    webhook: String,
    import: String,
}

impl Things {
    async fn new(owner: &Client, route: &str, hook: &str) -> Self {
        let document = save(owner, "name=secret.html", "<p>A secret</p>").await;
        owner
            .put(&format!("/api/v1/documents/{document}"))
            .body(with_picture("A secret"))
            .await
            .expect(200);
        let picture = text(&read(owner, &document).await["markdown"])
            .rsplit('/')
            .next()
            .unwrap()
            .replace(")\n", "");
        let (mut trashed, mut webhook) = (String::new(), String::new());
        if route.contains("/trash") {
            trashed = save(owner, "name=secret.md", "A secret").await;
            owner.delete(&format!("/api/v1/documents/{trashed}")).await.expect(200);
        }
        if route.contains("/webhooks") {
            webhook = text(
                &owner
                    .post("/api/v1/webhooks")
                    .json(json!({ "url": hook }))
                    .await
                    .expect(201)
                    .json()["webhook"]["id"],
            );
        }
        let mut import = String::new();
        if route.contains("/imports") {
            let notebook = "<en-export><note><title>A secret</title></note></en-export>";
            let answer = owner.post("/api/v1/documents?name=secret.enex").body(notebook).await;
            import = text(&answer.expect(201).json()["import"]["id"]);
        }
        let folder = folder(owner, "secret", None).await;
        Self { document, picture, folder, trashed, webhook, import }
    }

    fn address(&self, path: &str) -> String {
        let id = match path.split('/').nth(1) {
            Some("folders") => &self.folder,
            Some("imports") => &self.import,
            Some("trash") => &self.trashed,
            Some("webhooks") => &self.webhook,
            _ => &self.document,
        };
        let path = path
            .replace("{id}", id)
            .replace("{file}", &self.picture)
            .replace("{revision}", "1")
            .replace("{format}", "html");
        format!("/api/v1{path}?confirm=true&email=reader@example.com")
    }
}

#[tokio::test]
async fn the_table_has_every_route() {
    let api =
        Server::start().await.anonymous().get("/api/v1/openapi.json").await.expect(200).json();
    let mut described = BTreeSet::new();
    for (path, methods) in api["paths"].as_object().unwrap() {
        let methods = methods.as_object().unwrap().keys();
        described
            .extend(methods.map(|method| {
                format!("{} {}", method.to_uppercase(), path.replace("/api/v1", ""))
            }));
    }
    assert_eq!(described, ROUTES.iter().map(|(route, ..)| route.to_string()).collect());
}

#[tokio::test]
async fn each_route_admits_only_whom_it_should() {
    let receiver = super::fetching::Mock::start().await;
    let server =
        Server::with(tp_server::Config { rate_limit: 0, ..Default::default() }, receiver.allowed())
            .await;
    let hook = receiver.address("/hook");
    let (ada, eve) = (server.user("ada@example.com").await, server.user("eve@example.com").await);
    let (browser, stranger) = (ada.browser().await, eve.browser().await);
    let word = browser.post("/api/v1/convert?name=a.md&to=docx").body("# Title").await.bytes;
    // Each with the routes that it may call.
    let callers = [
        ("a read-only key", ada.key(Rights::Read).await, &[Anyone, People][..]),
        ("a read-only connection", ada.connector(Rights::Read).await, &[Anyone]),
        ("a writing connection", ada.connector(Rights::Write).await, &[Anyone, Writers]),
        ("a writing key", ada.key(Rights::Write).await, &[Anyone, People, Writers, WritingPeople]),
        ("a browser", browser.clone(), &[Anyone, People, Writers, WritingPeople, Browser]),
    ];
    for (route, may, body) in ROUTES {
        let (method, path) = route.split_once(' ').unwrap();
        let call = async |client: &Client, things: &Things| {
            let filled = body
                .replace("$folder", &things.folder)
                .replace("$document", &things.document)
                .replace("$hook", &hook);
            let bytes = if *body == "$word" { word.clone() } else { filled.into_bytes() };
            client.request(method, &things.address(path)).body(bytes).await
        };
        let mut things = Things::new(&browser, route, &hook).await;
        assert_eq!(call(&server.anonymous(), &things).await.status, 401, "{route} by nobody");

        let answer = call(&stranger, &things).await;
        let names_a_thing = path.contains("{id}") || body.contains("$folder");
        assert_eq!(
            answer.status == 404,
            names_a_thing,
            "{route} by another account: {}",
            answer.text()
        );
        assert!(
            !answer.text().contains("A secret") && !answer.text().contains("\"secret."),
            "{route} leaks"
        );
        assert!(!answer.text().contains(&things.folder), "{route} leaks a folder");

        for (who, client, rights) in &callers {
            let answer = call(client, &things).await;
            let expected = if rights.contains(may) { 200..=201 } else { 403..=403 };
            assert!(
                expected.contains(&answer.status),
                "{route} by {who}: {} {}",
                answer.status,
                answer.text()
            );
            if rights.contains(may) && (method == "DELETE" || path.starts_with("/trash")) {
                things = Things::new(&browser, route, &hook).await;
            }
        }
    }
}

#[tokio::test]
async fn the_description_is_a_page_too() {
    let page = Server::start().await.anonymous().get("/api/v1/docs").await;
    assert!(page.expect(200).text().contains("<b>post</b> /api/v1/convert"));
    assert!(page.text().contains(r##"<a href="#Usage">Usage</a>"##));
}
