//! What a script that was written for TransformPipe relies on.

use serde_json::json;

use super::{folder, names, read, refused, save, server_and_key, share, text};

#[tokio::test]
async fn lists_are_whole_without_a_cursor() {
    let (_server, key) = server_and_key().await;
    let folder = folder(&key, "Many", None).await;
    let documents = vec![json!({ "name": "a", "markdown": "word", "folder_id": folder }); 201];
    key.post("/api/v1/documents/batch").json(json!({ "documents": documents })).await.expect(201);
    assert_eq!((names(&key, "").await.len(), names(&key, "q=word").await.len()), (201, 201));
    key.delete(&format!("/api/v1/folders/{folder}?contents=delete")).await.expect(200);
    assert_eq!(key.get("/api/v1/trash").await.json()["documents"].as_array().unwrap().len(), 201);
}

#[tokio::test]
async fn a_folder_is_shared_by_a_flag() {
    let (_server, key) = server_and_key().await;
    let subject = format!("folders/{}", folder(&key, "Open", None).await);
    assert!(share(&key, &subject, json!({ "shared": true })).await.contains("/f/"));
    assert_eq!(share(&key, &subject, json!({ "shared": false })).await, "");
    refused(key.put(&format!("/api/v1/{subject}/share")).json(json!({})).await, 400, "invalid");
}

#[tokio::test]
async fn an_export_with_its_kind_and_a_link_becomes_one_document() {
    let (server, key) = server_and_key().await;
    let note = |title| {
        format!(
            "<note><title>{title}</title><content><![CDATA[<en-note>On {title}</en-note>]]></content></note>"
        )
    };
    let notebook = format!("<en-export>{}{}</en-export>", note("tea"), note("rice"));
    let id = save(&key, "name=Food.enex&kind=evernote-to-markdown&share=link", &notebook).await;
    let document = read(&key, &id).await;
    assert_eq!(
        (names(&key, "").await, text(&document["kind"])),
        (vec!["Food.md".into()], "evernote-to-markdown".into())
    );
    let page = server.anonymous().get(&text(&document["share"]["url"])).await.expect(200).text();
    assert!(page.contains("On tea") && page.contains("On rice"));
}
