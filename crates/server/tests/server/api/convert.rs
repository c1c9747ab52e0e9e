use super::{multipart, names, png, refused, server_and_key};

#[tokio::test]
async fn it_answers_with_the_result_and_stores_nothing() {
    let (_server, key) = server_and_key().await;
    let answer = key.post("/api/v1/convert?name=Stra%C3%9Fe%22.html").body("<h1>Title</h1>").await;
    assert_eq!(answer.expect(200).text(), "# Title\n");
    assert_eq!(answer.header("content-type"), "text/markdown; charset=utf-8");
    assert_eq!(
        answer.header("content-disposition"),
        "attachment; filename=\"Stra_e_.md\"; filename*=UTF-8''Stra%C3%9Fe%22.md"
    );
    assert!(answer.header("content-security-policy").contains("sandbox"));
    assert!(names(&key, "").await.is_empty());
}

#[tokio::test]
async fn the_receipt_comes_on_request() {
    let (_server, key) = server_and_key().await;
    let page = "<p>Shown</p><p hidden>Not shown</p>";
    let by_parameter = key.post("/api/v1/convert?from=html&receipt=true").body(page).await.json();
    assert_eq!(by_parameter["text"], "Shown\n");
    assert_eq!(by_parameter["receipt"]["notes"][0]["kind"], "hidden");
    let by_header = key
        .post("/api/v1/convert")
        .header("content-type", "text/html")
        .header("accept", "application/json");
    assert_eq!(by_header.body(page).await.json(), by_parameter);
}

#[tokio::test]
async fn a_form_carries_the_file_its_pictures_and_parameters() {
    let (_server, key) = server_and_key().await;
    let picture = png();
    let parts = [
        ("to", "", &b"html"[..]),
        ("file", "a.md", b"![Dot](figures/a%20dot.png)"),
        ("picture", "figures/a dot.png", &picture),
    ];
    let answer = multipart(key.post("/api/v1/convert"), &parts).await;
    assert!(answer.expect(200).text().contains("src=\"data:image/png;base64,"));
    refused(
        multipart(key.post("/api/v1/convert"), &[("file", "a.md", b"a"), ("file", "b.md", b"b")])
            .await,
        400,
        "invalid",
    );
}

#[tokio::test]
async fn bad_requests_get_a_code() {
    let (_server, key) = server_and_key().await;
    refused(
        key.post("/api/v1/convert?name=a.docx").body(*b"PK\x03\x04cut short").await,
        400,
        "damaged",
    );
    refused(key.post("/api/v1/convert?to=punchcard").body("a").await, 400, "invalid");
    refused(key.post("/api/v1/convert").await, 400, "invalid");
    refused(key.get("/api/v1/convert").await, 405, "method_not_allowed");
    refused(key.get("/api/v1/documents?limit=0").await, 400, "invalid");
    refused(key.get("/api/v1/documents?cursor=nonsense").await, 400, "invalid");
    refused(key.get("/api/v1/documents/%FF%00").await, 404, "not_found");
}

#[tokio::test]
async fn word_output_takes_the_accounts_template() {
    let (_server, key) = server_and_key().await;
    let word = async |query: &str| {
        key.post(&format!("/api/v1/convert?name=a.md&to=docx{query}")).body("Text").await.bytes
    };
    let (plain, letter) = (word("").await, word("&paper=letter").await);
    key.put("/api/v1/word-template").body("not a Word file").await.expect(400);
    key.put("/api/v1/word-template?name=house.docx").body(letter).await.expect(200);
    assert_eq!(key.get("/api/v1/word-template").await.json()["template"]["name"], "house.docx");
    assert_ne!(word("").await, plain);
    key.delete("/api/v1/word-template").await.expect(200);
    assert_eq!(word("").await, plain);
}
