use serde_json::json;

use super::{folder, names, read, refused, save, server_and_key, text};

#[tokio::test]
async fn a_folder_lists_what_is_below_it() {
    let (_server, key) = server_and_key().await;
    let tree = json!({ "folders": [{ "ref": "top", "name": "Work" }, { "ref": "in", "parent": "top", "name": "Old" }] });
    let ids = key.post("/api/v1/folders/tree").json(tree).await.expect(201).json()["ids"].take();
    let (top, inner) = (text(&ids["top"]), text(&ids["in"]));
    save(&key, &format!("name=a&folder={top}"), "word").await;
    save(&key, "name=b&folder_path=work/OLD", "word").await;
    save(&key, "name=c", "word").await;
    for search in ["", "&q=word"] {
        assert_eq!(names(&key, &format!("folder={top}{search}")).await, ["b", "a"]);
        assert_eq!(names(&key, &format!("folder={top}&subfolders=false{search}")).await, ["a"]);
        assert_eq!(names(&key, &format!("folder=none{search}")).await, ["c"]);
        refused(
            key.get(&format!("/api/v1/documents?folder=unknown{search}")).await,
            404,
            "not_found",
        );
    }
    let texts = key.get(&format!("/api/v1/folders/{inner}/export")).await.json();
    assert_eq!(
        (texts["folders"].as_array().unwrap().len(), &texts["documents"][0]["markdown"]),
        (1, &json!("word"))
    );
    let first = key.get("/api/v1/folders?limit=1").await.json();
    let second = key.get(&format!("/api/v1/folders?cursor={}", text(&first["next"]))).await.json();
    assert_eq!([&first["folders"][0]["name"], &second["folders"][0]["name"]], ["Old", "Work"]);
}

#[tokio::test]
async fn a_folder_moves_anywhere_but_into_itself() {
    let (_server, key) = server_and_key().await;
    let top = folder(&key, "Top", None).await;
    let inner = folder(&key, "Inner", Some(&top)).await;
    let patch = |id: &str, change| key.patch(&format!("/api/v1/folders/{id}")).json(change);
    refused(patch(&top, json!({ "parent_id": inner })).await, 400, "invalid");
    assert_eq!(
        patch(&inner, json!({ "name": "Renamed" })).await.json()["folder"]["parent_id"],
        top
    );
    assert_eq!(
        patch(&inner, json!({ "parent_id": null })).await.json()["folder"]["parent_id"],
        json!(null)
    );
}

#[tokio::test]
async fn deleting_a_folder_loses_no_document() {
    let (_server, key) = server_and_key().await;
    let top = folder(&key, "Top", None).await;
    let inner = folder(&key, "Inner", Some(&top)).await;
    let id = save(&key, &format!("folder={inner}"), "Text").await;
    refused(key.patch("/api/v1/documents/move").json(json!({ "ids": [id] })).await, 400, "invalid");
    key.delete(&format!("/api/v1/folders/{inner}")).await.expect(200);
    assert_eq!(read(&key, &id).await["folder_id"], top);
    assert_eq!(
        key.delete(&format!("/api/v1/folders/{top}?contents=delete")).await.json()["deleted"],
        1
    );
    key.post(&format!("/api/v1/trash/{id}/restore")).await.expect(200);
    assert_eq!(read(&key, &id).await["folder_id"], json!(null));
}
