//! What an update does to the original, the receipt and the pictures.

use serde_json::json;

use super::{read, save, server_and_key, text, with_picture};

const FIRST: &str = "<p>One</p><p hidden>Not shown</p>";
const SECOND: &str = "item,cost\ntea,2\n";

#[tokio::test]
async fn a_new_file_replaces_the_original_and_the_revision_keeps_the_old_one() {
    let (_server, key) = server_and_key().await;
    let id = save(&key, "name=first.html", FIRST).await;
    let address = format!("/api/v1/documents/{id}");
    let provenance = async || {
        let document = read(&key, &id).await;
        let original = key.get(&format!("{address}/original")).await.text();
        (text(&document["kind"]), original, document["receipt"]["notes"] == json!([]))
    };
    let first = ("html-to-markdown".to_owned(), FIRST.to_owned(), false);
    key.put(&address).body("Edited").await.expect(200);
    assert_eq!(provenance().await, first);

    let update = || key.put(&format!("{address}?from=csv")).body(SECOND);
    assert_eq!(update().await.json()["document"]["name"], "first.md");
    assert_eq!(provenance().await, ("csv-to-markdown".into(), SECOND.into(), true));
    assert_eq!(update().await.json()["changed"], false);
    key.post(&format!("{address}/revisions/2/restore")).await.expect(200);
    assert_eq!(provenance().await, first);

    let rows = key.put(&format!("{address}?from=json")).json(json!([{ "a": 1 }])).await;
    assert_eq!(rows.expect(200).json()["document"]["name"], "first.md");
}

#[tokio::test]
async fn erasing_revisions_erases_the_files_that_only_they_used() {
    let (server, key) = server_and_key().await;
    let address = format!("/api/v1/documents/{}", save(&key, "name=first.html", FIRST).await);
    for words in ["Two", "Three"] {
        key.put(&address).body(with_picture(words)).await.expect(200);
    }
    key.put(&format!("{address}?from=csv")).body(SECOND).await.expect(200);
    for (revision, files) in [(2, 3), (3, 2), (1, 1)] {
        key.delete(&format!("{address}/revisions/{revision}")).await.expect(200);
        let blobs = tp_store::sql("SELECT COUNT(*) FROM blobs").scalar::<i64>(&server.store);
        assert_eq!(blobs.await.unwrap(), files, "after {revision}");
    }
    let size = key.get(&address).await.json()["document"]["size"].as_u64().unwrap();
    assert_eq!(key.get("/api/v1/usage").await.json()["bytes"], size + SECOND.len() as u64);
    assert_eq!(key.get(&format!("{address}/original")).await.text(), SECOND);
}
