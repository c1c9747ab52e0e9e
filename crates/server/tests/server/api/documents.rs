use serde_json::json;

use super::{multipart, names, png, read, refused, save, server_and_key, text};

#[tokio::test]
async fn markdown_is_kept_as_typed() {
    let (_server, key) = server_and_key().await;
    for typed in
        ["*  odd   list\r\n\r\nSetext\r\n===", "a,b\n1,2\n3,4\n", "<div>raw</div>", "{\"a\": 1}"]
    {
        let document = read(&key, &save(&key, "", typed).await).await;
        assert_eq!(
            (&document["markdown"], &document["name"]),
            (&json!(typed), &json!("document.md"))
        );
    }
    let answer =
        key.post("/api/v1/documents").json(json!({ "name": "Notes", "markdown": "one two" })).await;
    let document = &answer.expect(201).json()["document"];
    assert_eq!(
        (&document["name"], &document["words"], &document["size"]),
        (&json!("Notes"), &json!(2), &json!(7))
    );
}

#[tokio::test]
async fn a_converted_file_keeps_its_original() {
    let (_server, key) = server_and_key().await;
    let id = save(&key, "name=costs.csv", "item,cost\ntea,2\n").await;
    let document = read(&key, &id).await;
    assert_eq!(
        (&document["name"], &document["kind"]),
        (&json!("costs.md"), &json!("csv-to-markdown"))
    );
    assert!(text(&document["markdown"]).contains("| tea"));
    assert_eq!(
        key.get(&format!("/api/v1/documents/{id}/original")).await.text(),
        "item,cost\ntea,2\n"
    );
    assert!(
        key.get(&format!("/api/v1/documents/{id}.html"))
            .await
            .expect(200)
            .text()
            .contains("<table")
    );

    let answer =
        key.post("/api/v1/documents?name=rows.json").json(json!([{ "markdown": "a" }])).await;
    assert_eq!(answer.expect(201).json()["document"]["kind"], "json-to-markdown");
}

#[tokio::test]
async fn pictures_are_stored_beside_the_text() {
    let (_server, key) = server_and_key().await;
    let answer = multipart(
        key.post("/api/v1/documents"),
        &[("file", "a.md", b"![Dot](./dot.png)"), ("picture", "dot.png", &png())],
    )
    .await;
    let id = text(&answer.expect(201).json()["document"]["id"]);
    let target = text(
        &key.get(&format!("/api/v1/documents/{id}/images")).await.json()["pictures"][0]["target"],
    );
    assert_eq!(read(&key, &id).await["markdown"], format!("![Dot]({target})"));
    assert_eq!(key.get(&format!("/api/v1/documents/{id}/{target}")).await.bytes, png());
    assert!(key.get(&format!("/api/v1/documents/{id}.md")).await.text().contains("data:image/png"));

    let other = save(&key, "", &format!("![Borrowed]({target})")).await;
    key.get(&format!("/api/v1/documents/{other}/{target}")).await.expect(404);
}

#[tokio::test]
async fn an_update_keeps_a_revision_and_refuses_a_stale_write() {
    let (_server, key) = server_and_key().await;
    let id = save(&key, "name=plan.md", "We meet on Monday.\n").await;
    let address = format!("/api/v1/documents/{id}");
    let first = key.get(&address).await.header("etag").to_owned();
    let updated = key
        .put(&address)
        .header("if-match", &first)
        .body("We meet on Friday.\n")
        .await
        .expect(200)
        .json();
    assert_eq!(
        (&updated["changed"], &updated["revisions"], &updated["document"]["name"]),
        (&json!(true), &json!(1), &json!("plan.md"))
    );
    assert_eq!(
        refused(key.put(&address).header("if-match", &first).body("Never.").await, 412, "stale")["revision"],
        2
    );
    refused(key.delete(&address).header("if-match", &first).await, 412, "stale");
    assert_eq!(key.put(&address).body("We meet on Friday.\n").await.json()["changed"], false);
    assert_eq!(names(&key, "q=monday").await.len(), 0);

    let diff = key.get(&format!("{address}/revisions/1/diff")).await.json();
    assert!(text(&diff["unified"]).contains("-We meet on Monday.\n+We meet on Friday."));
    key.post(&format!("{address}/revisions/1/restore")).await.expect(200);
    assert_eq!(names(&key, "q=monday").await, ["plan.md"]);
    key.put(&address).json(json!({ "name": "Renamed" })).await.expect(200);
    assert_eq!(read(&key, &id).await["markdown"], "We meet on Monday.\n");
    assert_eq!(key.get(&format!("{address}/revisions")).await.json()["revisions"][0]["number"], 3);
}

#[tokio::test]
async fn of_parallel_writes_from_one_revision_one_wins() {
    let (_server, key) = server_and_key().await;
    let address = format!("/api/v1/documents/{}", save(&key, "", "Start").await);
    let writes = (0..6).map(|writer| {
        key.put(&address).header("if-match", "\"1\"").body(format!("By {writer}")).into_future()
    });
    let mut statuses: Vec<_> =
        futures_util::future::join_all(writes).await.iter().map(|answer| answer.status).collect();
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 412, 412, 412, 412, 412]);
}

#[tokio::test]
async fn a_retry_with_its_key_saves_once() {
    let (_server, key) = server_and_key().await;
    let post = |body: &str| {
        key.post("/api/v1/documents").header("idempotency-key", "first").body(body).into_future()
    };
    let (first, second) = tokio::join!(post("Once"), post("Once"));
    assert_eq!(first.expect(201).json(), second.expect(201).json());
    refused(post("Something else").await, 422, "idempotency_key_reused");
    assert_eq!(names(&key, "").await.len(), 1);
}

#[tokio::test]
async fn replaces_chains_versions() {
    let (_server, key) = server_and_key().await;
    let first = save(&key, "name=one", "1").await;
    let second = save(&key, &format!("name=two&replaces={first}"), "2").await;
    save(&key, &format!("name=three&replaces={second}"), "3").await;
    let chain = key.get(&format!("/api/v1/documents/{first}/versions")).await.json();
    assert_eq!(
        chain["versions"]
            .as_array()
            .unwrap()
            .iter()
            .map(|one| text(&one["name"]))
            .collect::<Vec<_>>(),
        ["one", "two", "three"]
    );
    refused(key.post("/api/v1/documents?replaces=nothing").body("4").await, 404, "not_found");
}

#[tokio::test]
async fn pages_cover_a_list_in_every_order() {
    let (_server, key) = server_and_key().await;
    for (name, body) in [("b", "22"), ("%C3%84", "333"), ("C", "1")] {
        save(&key, &format!("name={name}"), body).await;
    }
    for (sort, expected) in [
        ("newest", "CÄb"),
        ("oldest", "bÄC"),
        ("name", "ÄbC"),
        ("size", "ÄbC"),
        ("updated", "CÄb"),
        ("position", "bÄC"),
    ] {
        let (mut seen, mut cursor) = (String::new(), Some(String::new()));
        while let Some(after) = cursor {
            let page = key
                .get(&format!("/api/v1/documents?sort={sort}&limit=1&cursor={after}"))
                .await
                .expect(200)
                .json();
            seen += &text(&page["documents"][0]["name"]);
            cursor = page["next"].as_str().map(String::from);
        }
        assert_eq!(seen, expected, "{sort}");
    }
}

#[tokio::test]
async fn the_trash_gives_everything_back_until_it_is_emptied() {
    let (server, key) = server_and_key().await;
    let id = save(&key, "name=a.md&share=link&folder_path=Work/Old", "Findable").await;
    let before = read(&key, &id).await;
    let address = format!("/api/v1/documents/{id}");
    key.delete(&address).await.expect(200);
    server.anonymous().get(&text(&before["share"]["url"])).await.expect(404);
    assert!(names(&key, "q=findable").await.is_empty());
    assert_eq!(key.get("/api/v1/trash").await.json()["documents"][0]["folder_path"], "Work / Old");
    key.post(&format!("/api/v1/trash/{id}/restore")).await.expect(200);
    assert_eq!(read(&key, &id).await, before);

    key.delete(&address).await.expect(200);
    assert_eq!(key.delete("/api/v1/trash").await.json()["deleted"], 1);
    key.post(&format!("/api/v1/trash/{id}/restore")).await.expect(404);
    let usage = key.get("/api/v1/usage").await.json();
    assert_eq!([&usage["bytes"], &usage["documents"], &usage["trash_bytes"]], [0, 0, 0]);
}
