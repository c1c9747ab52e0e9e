//! Whole exports in, and the library out.

use std::io::{Cursor, Read as _, Write as _};
use std::time::Duration;

use serde_json::{Value, json};
use tp_access::Access;
use tp_library::{Destination, ImportState, Intent, Library, NewImport};
use tp_store::sql;

use crate::harness::{Client, PASSWORD, Rights, Server};

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x02\0\0\0";
const IMPORT: &str = "/api/v1/documents?name=Notes.zip";

fn zip<N: AsRef<str>, B: AsRef<[u8]>>(files: impl IntoIterator<Item = (N, B)>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name.as_ref(), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn notes(start: &str) -> Vec<u8> {
    let start = format!("{start} [Costs](data/costs.csv#top) ![](map.png) [Tool](tool.exe)");
    zip([
        ("A start.md", start.as_bytes()),
        ("data/costs.csv", b"item,cost\ntea,3\n"),
        ("map.png", PNG),
        ("tool.exe", b"MZ"),
    ])
}

fn many_pages(count: usize) -> Vec<u8> {
    zip((0..count).map(|page| (format!("{page}.md"), format!("[Next]({}.md)", (page + 1) % count))))
}

async fn import(client: &Client, bytes: Vec<u8>) -> Value {
    client.post(IMPORT).body(bytes).await.expect(201).json()["import"].take()
}

async fn documents(client: &Client) -> Vec<Value> {
    serde_json::from_value(client.get("/api/v1/documents").await.json()["documents"].take())
        .unwrap()
}

fn address(import: &Value) -> String {
    format!("/api/v1/documents/{}", import["document_id"].as_str().unwrap())
}

async fn markdown(client: &Client, address: &str) -> String {
    client.get(address).await.expect(200).json()["document"]["markdown"].as_str().unwrap().into()
}

#[tokio::test]
async fn pages_become_linked_documents_with_their_files() {
    let server = Server::start().await;
    let key = server.user("a@example.com").await.key(Rights::Write).await;
    let first = import(&key, notes("One")).await;
    assert_eq!(
        first["files"],
        json!({ "total": 4, "pages": 2, "attachments": 2, "skipped": 0, "left_out": 0 })
    );
    let text = markdown(&key, &address(&first)).await;
    let targets: Vec<_> =
        text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap()).collect();
    assert!(markdown(&key, &format!("/api/v1{}", targets[0])).await.contains("| tea |"));
    assert_eq!(
        key.get(&format!("/api/v1{}/original", targets[0])).await.text(),
        "item,cost\ntea,3\n"
    );
    assert_eq!(key.get(&format!("{}/{}", address(&first), targets[1])).await.bytes, PNG);
    assert_eq!(key.get(&format!("{}/{}", address(&first), targets[2])).await.bytes, b"MZ");
    let link = key.put(&format!("{}/share", address(&first))).json(json!({ "mode": "link" })).await;
    let page = server.anonymous().get(link.json()["url"].as_str().unwrap()).await.text();
    let tool = page.split("href=\"").find_map(|rest| rest.split_once("\">Tool<")).unwrap().0;
    assert_eq!(server.anonymous().get(tool).await.bytes, b"MZ");
    let stranger = server.user("b@example.com").await.key(Rights::Write).await;
    stranger.get(&format!("/api/v1/imports/{}", first["id"].as_str().unwrap())).await.expect(404);
    stranger
        .get(&format!("/api/v1/export?folder={}", first["folder_id"].as_str().unwrap()))
        .await
        .expect(404);
}

#[tokio::test]
async fn importing_again_adds_nothing_and_loses_no_edit() {
    let server = Server::start().await;
    let key = server.user("a@example.com").await.key(Rights::Write).await;
    let first = import(&key, notes("One")).await;
    key.put(&address(&first)).body("Edited here").await.expect(200);
    assert_eq!(import(&key, notes("One")).await["pages"]["unchanged"], 2);
    assert_eq!(markdown(&key, &address(&first)).await, "Edited here");

    assert_eq!(import(&key, notes("Two")).await["pages"]["updated"], 1);
    assert!(markdown(&key, &address(&first)).await.starts_with("Two"));
    key.delete(&format!(
        "/api/v1/folders/{}?contents=delete",
        first["folder_id"].as_str().unwrap()
    ))
    .await
    .expect(200);
    import(&key, notes("Two")).await;
    let all = documents(&key).await;
    assert_eq!(all.len(), 2);
    assert!(all.iter().all(|document| document["folder_id"].is_string()));

    let other = import(&key, zip([("unrelated.md", "text")])).await;
    assert_ne!(other["folder_id"], first["folder_id"]);
}

#[tokio::test]
async fn an_export_imports_back_unchanged() {
    let server = Server::start().await;
    let key = server.user("a@example.com").await.key(Rights::Write).await;
    import(&key, notes("* odd  [[costs]]")).await;
    let odd =
        json!({ "name": "a/b: c?", "markdown": "[typed](Notes/A%20start.md) [[A start]]\r\n" });
    key.post("/api/v1/documents").json(odd).await.expect(201);
    key.post("/api/v1/folders").json(json!({ "name": "Empty" })).await.expect(201);
    let files = |bytes: &[u8]| {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes.to_vec())).unwrap();
        let read = |index| {
            let (mut file, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
            file.read_to_end(&mut bytes).unwrap();
            (file.name().unwrap().into_owned(), bytes)
        };
        let count = zip::ZipArchive::new(Cursor::new(bytes)).unwrap().len();
        (0..count)
            .map(read)
            .filter(|(name, _)| !name.starts_with('.'))
            .collect::<std::collections::BTreeMap<_, _>>()
    };
    let exported = key.get("/api/v1/export").await.expect(200).bytes.clone();
    let before = files(&exported);
    assert!(
        String::from_utf8_lossy(&before["Notes/A start.md"]).contains("[Costs](data/costs.md#top)")
    );
    assert!(before.contains_key("Notes/data/originals/costs.csv") && before.contains_key("Empty/"));
    assert_eq!(import(&key, exported.clone()).await["pages"]["unchanged"], 3);

    let other = server.user("b@example.com").await.key(Rights::Write).await;
    assert_eq!(import(&other, exported).await["files"]["left_out"], 0);
    assert_eq!(files(&other.get("/api/v1/export").await.bytes), before);
    let described = |all: Vec<Value>| {
        all.iter()
            .map(|one| json!([one["name"], one["kind"], one["size"], one["original"]]))
            .collect::<Vec<_>>()
    };
    assert_eq!(described(documents(&other).await), described(documents(&key).await));
}

#[tokio::test]
async fn a_large_export_in_a_form_is_a_job() {
    let server = Server::start().await;
    let key = server.user("a@example.com").await.key(Rights::Write).await;
    let head =
        b"--x\r\nContent-Disposition: form-data; name=\"file\"; filename=\"Big.zip\"\r\n\r\n";
    let form = [&head[..], &many_pages(501), b"\r\n--x--\r\n"].concat();
    let accepted = key
        .post("/api/v1/documents")
        .header("content-type", "multipart/form-data; boundary=x")
        .body(form)
        .await;
    let status = loop {
        let status = key.get(accepted.expect(202).header("location")).await.expect(200).json();
        if status["import"]["state"] != "running" {
            break status;
        }
        tokio::time::sleep(Duration::from_millis(300)).await;
    };
    assert_eq!(
        (&status["import"]["state"], &status["import"]["pages"]["created"]),
        (&json!("done"), &json!(501))
    );
    assert_eq!(
        sql("SELECT COUNT(*) FROM import_pieces").scalar::<i64>(&server.store).await.unwrap(),
        0
    );
}

#[tokio::test]
async fn another_node_finishes_a_job_that_was_cut_off() {
    let folder = tempfile::tempdir().unwrap();
    let store = tp_store::scratch::store(folder.path()).await.unwrap();
    let node = || {
        Library::new(
            store.clone(),
            tp_workers::Converter::in_process(),
            tp_fetch::Fetcher::new(Default::default()).unwrap(),
        )
    };
    let access = Access::new(store.clone());
    access.add_account("a@example.com", PASSWORD).await.unwrap();
    let secret = access.add_key_for("a@example.com", Default::default()).await.unwrap();
    let writer = access
        .caller_by_bearer(secret.as_str(), "http://localhost")
        .await
        .unwrap()
        .unwrap()
        .writer()
        .unwrap();
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(&many_pages(600)).unwrap();
    let new = NewImport {
        file,
        name: "Big.zip".into(),
        folder: Destination::Top,
        read: Default::default(),
    };
    let (first, second) = (node(), node());
    let id = first.import(&writer, new, &Intent::default()).await.unwrap().id;

    let now = store.now().await.unwrap();
    let progress =
        async { while first.import_status(&writer, &id).await.unwrap().pages.done == 0 {} };
    tokio::select! {
        _ = first.run_next_import(now) => panic!("it ended before it showed progress"),
        () = progress => {}
    }
    assert!(!second.run_next_import(now).await.unwrap());
    assert!(second.run_next_import(now + 600_000).await.unwrap());
    let import = second.import_status(&writer, &id).await.unwrap();
    assert_eq!((import.state, import.pages.done), (ImportState::Done, 600));
    assert_eq!(second.usage(&writer).await.unwrap().documents, 600);
}

#[tokio::test]
async fn converting_an_export_joins_its_pages() {
    let server = Server::start().await;
    let key = server.user("a@example.com").await.key(Rights::Read).await;
    let joined = key.post("/api/v1/convert?name=n.zip").body(many_pages(2)).await;
    assert_eq!(joined.expect(200).text(), "# 0\n\n[Next](#1)\n\n---\n\n# 1\n\n[Next](#0)\n");
}

async fn link_to(client: &Client, address: &str) -> String {
    let share = client.put(&format!("{address}/share")).json(json!({ "mode": "link" })).await;
    share.expect(200).json()["url"].as_str().unwrap().into()
}

#[tokio::test]
async fn importing_again_follows_the_source_back_and_revives_no_link() {
    let server = Server::start().await;
    let key = server.user("a@example.com").await.key(Rights::Write).await;
    let page = address(&import(&key, notes("One")).await);
    for text in ["Two", "One"] {
        assert_eq!(import(&key, notes(text)).await["pages"]["updated"], 1);
        assert!(markdown(&key, &page).await.starts_with(text));
    }
    let link = link_to(&key, &page).await;
    key.delete(&page).await.expect(200);
    import(&key, notes("One")).await;
    key.get(&page).await.expect(200);
    server.anonymous().get(&link).await.expect(404);
}

#[tokio::test]
async fn a_visitor_gets_neither_a_vaults_comments_nor_a_failed_pages_file() {
    let server = Server::start().await;
    let key = server.user("a@example.com").await.key(Rights::Write).await;
    let vault = zip([(".obsidian/app.json", "{}"), ("Note.md", "Shown %%hush%%")]);
    let link = link_to(&key, &address(&import(&key, vault).await)).await;
    for query in ["", "?download=md"] {
        let shown = server.anonymous().get(&format!("{link}{query}")).await.text();
        assert!(shown.contains("Shown") && !shown.contains("hush"), "{shown}");
    }

    let failed = import(&key, zip([("cut.docx", "PK\x03\x04cut")])).await;
    assert_eq!(failed["pages"]["failed"], 1);
    let page = address(&failed);
    assert_eq!(key.get(&format!("{page}/images")).await.json()["pictures"], json!([]));
    assert!(!markdown(&key, &page).await.contains("]("));
    assert_eq!(key.get(&format!("{page}/original")).await.text(), "PK\x03\x04cut");
}

#[tokio::test]
async fn attachments_outlast_a_download_and_a_copy() {
    let server = Server::start().await;
    let key = server.user("a@example.com").await.key(Rights::Write).await;
    let page = address(&import(&key, notes("One")).await);
    let link = link_to(&key, &page).await;
    let bob = server.user("b@example.com").await.browser().await;
    let copy = bob.post(&format!("{link}/copy")).await.expect(303).header("location").to_owned();
    for (client, download) in [
        (key, format!("{page}.md")),
        (server.anonymous(), format!("{link}?download=md")),
        (bob, format!("/api/v1{copy}.md")),
    ] {
        let tool = client.get(&download).await.between("[Tool](", ")");
        assert_eq!(client.get(&tool).await.bytes, b"MZ", "{download}");
    }
}

#[tokio::test]
async fn another_zip_of_the_same_name_overwrites_nothing() {
    let server = Server::start().await;
    let key = server.user("a@example.com").await.key(Rights::Write).await;
    let of =
        |paths: &str, text: &str| zip(paths.split(' ').map(|path| (format!("{path}.md"), text)));
    let first = import(&key, of("a b c d", "Ours")).await;
    for paths in ["a", "b w", "a b x y z"] {
        let other = import(&key, of(paths, "Theirs")).await;
        assert_ne!(other["folder_id"], first["folder_id"], "{paths}");
        assert_eq!(other["pages"]["created"], other["pages"]["total"], "{paths}");
        assert_eq!(import(&key, of(paths, "Again")).await["folder_id"], other["folder_id"]);
    }
    assert_eq!(markdown(&key, &address(&first)).await, "Ours");
    let grown = import(&key, of("a b c e f g h i", "Ours")).await;
    assert_eq!((&grown["folder_id"], &grown["pages"]["created"]), (&first["folder_id"], &json!(5)));
}
