//! The log and the metrics.

use serde_json::{Value, json};

use super::http::{CALLBACK, Flow, ORIGIN, Rights, Tokens, VERIFIER, free_address, text, visitor};
use super::site::{EMAIL, Site, cookie, start};
use crate::serving::PASSWORD;

#[tokio::test]
async fn the_log_has_request_ids_and_at_its_fullest_no_secret_or_document_text() {
    let site = Site::on_sqlite();
    let key = site.account(EMAIL);
    let log = std::fs::File::create(site.folder.path().join("log")).unwrap();
    let (_serving, visitor) =
        start(site.command("serve --log trace --log-format json").stderr(log));
    let cookie = cookie(&visitor).await;
    let flow = Flow::register(&visitor, CALLBACK).await;
    let code = flow.code(&visitor.with("cookie", &cookie), Rights::Write).await;
    let tokens = Tokens::from(&flow.exchange(&code).await);
    let (owner, assistant) = (visitor.bearer(&key), visitor.bearer(&tokens.access));
    let saved = owner.post("/api/v1/documents?name=hush.html&share=link").body("<p>hush").await;
    let link = text(&saved.expect(201).json()["document"]["share"]["url"]).replace(ORIGIN, "");
    let opened = visitor.get(&link).header("x-request-id", "hush").await;
    owner.get("/api/v1/documents?q=hush").await.expect(200);
    owner.post("/api/v1/documents/batch").json(json!({ "documents": "hush" })).await.expect(400);
    assistant
        .mcp("tools/call", json!({ "name": "hush", "arguments": { "markdown": "hush" } }))
        .await;
    assistant.mcp("hush", json!({})).await;
    visitor.request("HUSH", "/hush").await;

    let log = site.folder.read("log");
    let (cookie, token) =
        (cookie.split('=').next_back().unwrap(), link.rsplit('/').next().unwrap());
    let secrets = [&key, &code, &tokens.access, &tokens.refresh, cookie, token];
    for secret in secrets.into_iter().chain([PASSWORD, VERIFIER, EMAIL, "hush", "HUSH"]) {
        assert!(!log.contains(secret), "{secret} is in {log}");
    }
    let mut lines = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let line = lines.find(|line| line["span"]["id"] == opened.header("x-request-id")).unwrap();
    assert_eq!(
        json!([line["method"], line["route"], line["status"], line["client"]]),
        json!(["GET", "/s/{token}", 200, "127.0.0.1"])
    );
}

#[tokio::test]
async fn metrics_are_served_only_on_their_own_address() {
    let (site, address) = (Site::on_sqlite(), free_address());
    let (_serving, public) = site.serve(&format!("--metrics-listen {address}"));
    public.get("/metrics").await.expect(404);
    for id in ["one", "two"] {
        public.get(&format!("/api/v1/documents/{id}")).await.expect(401);
    }
    let private = visitor(&format!("http://{address}"));
    private.get("/api/health").await.expect(404);
    let metrics = private.get("/metrics").await.expect(200).text();
    let route = r#"method="GET",route="/api/v1/documents/{id}""#;
    let expected = [
        &format!(r#"textport_requests_total{{{route},status="401"}} 2"#),
        &format!("textport_request_duration_seconds_count{{{route}}} 2"),
        "textport_requests_in_flight 0",
        "textport_conversions_waiting 0",
    ];
    for line in expected {
        assert!(metrics.lines().any(|found| found == line), "no {line} in {metrics}");
    }
}
