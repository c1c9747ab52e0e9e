use serde_json::json;
use tp_server::Config;

use super::save;
use crate::harness::{Client, Request, Server};

fn pasting(caller: &Client, path: &str, text: &str) -> Request {
    let body =
        format!("--x\r\nContent-Disposition: form-data; name=\"text\"\r\n\r\n{text}\r\n--x--\r\n");
    caller.post(path).header("content-type", "multipart/form-data; boundary=x").body(body)
}

#[tokio::test]
async fn visitors_convert_only_where_the_operator_allows_it_and_never_save() {
    for (open_converter, status) in [(false, 303), (true, 200)] {
        let server =
            Server::with(Config { open_converter, ..Config::default() }, Default::default()).await;
        let visitor = server.anonymous();
        visitor.get("/").await.expect(status);
        pasting(&visitor, "/convert/download?to=txt", "**Hi**").await.expect(status);
        let page = pasting(&visitor, "/", "**Hi**").await;
        assert_eq!(page.expect(status).text().contains("<strong>Hi</strong>"), open_converter);
        assert_eq!(pasting(&visitor, "/convert/save", "Hi").await.header("location"), "/sign-in");
    }
}

#[tokio::test]
async fn a_document_is_out_of_reach_for_other_accounts_and_other_sites() {
    let server = Server::start().await;
    let ann = server.user("ann@example.com").await.browser().await;
    let bob = server.user("bob@example.com").await.browser().await;
    let id = save(&ann, "Secret").await;
    let (document, share) = (format!("/documents/{id}"), format!("/share/document/{id}"));
    let pages = ["", "/edit", "/history", "/download?to=md"].map(|end| format!("{document}{end}"));
    for path in pages.iter().chain([&share]) {
        ann.get(path).await.expect(200);
        bob.get(path).await.expect(404);
    }
    let fields = [("id", &*id), ("markdown", "Mine"), ("revision", "1"), ("mode", "link")];
    let pictures = format!("{document}/pictures");
    for path in [&pages[1], &share, &pictures, "/documents/new"] {
        bob.post(path).form(&fields).await.expect(404);
        ann.with("sec-fetch-site", "cross-site").post(path).form(&fields).await.expect(403);
    }
    let archive = bob.post("/library/download").form(&fields).await;
    assert!(!archive.expect(200).text().contains("Plan"));
    bob.post("/library/delete").form(&fields).await.expect(303);
    assert!(ann.get(&document).await.expect(200).text().contains("Secret"));
}

#[tokio::test]
async fn undo_restores_only_its_own_deletion() {
    let server = Server::start().await;
    let ann = server.user("ann@example.com").await.browser().await;
    let (earlier, later) = (save(&ann, "One").await, save(&ann, "Two").await);
    ann.post("/library/delete").form(&[("id", &earlier)]).await.expect(303);
    tp_store::sql("UPDATE documents SET deleted_at = deleted_at - 1")
        .run(&server.store)
        .await
        .unwrap();
    let deleted =
        ann.post("/library/delete").form(&[("id", &later), ("back", "//example.com")]).await;
    let at = deleted.header("location").strip_prefix("/?done=deleted&count=1&undo=").unwrap();
    ann.post("/library/undelete").form(&[("at", at), ("back", "/library")]).await.expect(303);
    ann.get(&format!("/documents/{later}")).await.expect(200);
    ann.get(&format!("/documents/{earlier}")).await.expect(404);
}

#[tokio::test]
async fn a_copy_of_a_draft_keeps_a_picture_that_the_other_edit_removed() {
    let server = Server::start().await;
    let ann = server.user("ann@example.com").await.browser().await;
    let id = save(&ann, "![](data:image/gif;base64,R0lGODlhAQABAAAAACw=)").await;
    let document = format!("/api/v1/documents/{id}");
    let draft = ann.get(&document).await.json()["document"]["markdown"].take();
    ann.put(&document).body("No picture").await.expect(200);
    let fields = [("id", id.as_str()), ("markdown", draft.as_str().unwrap())];
    let copy = ann.post("/documents/new").form(&fields).await;
    let copy = copy.expect(303).header("location").replace("?done=saved", "/images");
    assert_eq!(ann.get(&format!("/api/v1{copy}")).await.json()["pictures"][0]["size"], 14);
}

#[tokio::test]
async fn a_deep_tree_makes_pages_that_grow_no_faster_than_it() {
    let server = Server::start().await;
    let ann = server.user("ann@example.com").await.browser().await;
    let link = |depth: u32| {
        let parent = depth.checked_sub(1).map(|above| above.to_string());
        json!({ "ref": depth.to_string(), "parent": parent, "name": "Inner" })
    };
    let chain = json!({ "folders": (0..1000).map(link).collect::<Vec<_>>() });
    ann.post("/api/v1/folders/tree").json(chain).await.expect(201);
    let page = ann.get("/folders/new").await.expect(200).text();
    assert_eq!(page.matches("Inner</option>").count(), 1000);
    assert!(page.len() < 500 * 1000, "{}", page.len());
}
