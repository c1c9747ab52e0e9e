use serde_json::{Value, json};

use super::{EMAIL, assert_invalid_grant, start, works};
use crate::harness::{Client, Rights, Server, Tokens};

/// Returns the new document's id.
async fn save(assistant: &Client) -> String {
    let saved =
        assistant.call_tool("tp_save_document", json!({ "markdown": "# Plan" })).await.to_string();
    let is_id = |word: &&str| word.len() == 36 && word.matches('-').count() == 4;
    saved.split(|c: char| !c.is_ascii_hexdigit() && c != '-').find(is_id).expect(&saved).to_owned()
}

fn failed(result: &Value) -> bool {
    result["isError"] == true
}

#[tokio::test]
async fn rule_10_a_token_reaches_the_documents_and_nothing_else() {
    let (server, browser, flow) = start().await;
    let tokens = Tokens::from(&flow.exchange(&flow.code(&browser, Rights::Write).await).await);
    let assistant = server.anonymous().bearer(&tokens.access);
    let id = save(&assistant).await;
    assistant.get(&format!("/api/v1/documents/{id}")).await.expect(200);

    for caller in
        [assistant, server.anonymous().with("cookie", &format!("tp_sign_in={}", tokens.access))]
    {
        let requests = [
            caller.get("/account"),
            caller.get("/account/keys"),
            caller.get("/account/connector"),
            caller.post("/account/keys").form(&[("name", "mine")]),
            flow.open(&caller, &[]),
        ];
        for request in requests {
            assert!(request.await.expect(303).header("location").starts_with("/sign-in"));
        }
    }
    let stranger = server.user("other@example.com").await.connector(Rights::Write).await;
    assert!(failed(&stranger.call_tool("tp_get_document", json!({ "id": id })).await));
}

#[tokio::test]
async fn rule_11_a_read_only_connection_cannot_save_share_or_delete() {
    let server = Server::start().await;
    let user = server.user(EMAIL).await;
    let id = save(&user.connector(Rights::Write).await).await;
    let tokens = user.tokens(Rights::Read).await;
    let asks_for_more = [
        ("grant_type", "refresh_token"),
        ("refresh_token", &tokens.refresh),
        ("scope", "documents:write"),
    ];
    let refreshed =
        Tokens::from(&server.anonymous().post("/api/oauth/token").form(&asks_for_more).await);
    assert_eq!(refreshed.scope, "documents:read");
    let reader = server.anonymous().bearer(&refreshed.access);

    let calls = [
        ("tp_save_document", json!({ "markdown": "# More" })),
        ("tp_share_document", json!({ "id": id, "mode": "link", "confirm": true })),
        ("tp_delete_document", json!({ "id": id, "confirm": true })),
    ];
    for (tool, arguments) in calls {
        let result = reader.call_tool(tool, arguments).await;
        assert!(failed(&result) && result.to_string().contains("read-only"), "{result}");
    }
    let document = format!("/api/v1/documents/{id}");
    let requests = [
        reader.post("/api/v1/documents?name=more.md").body("# More"),
        reader.put(&format!("{document}/share?confirm=true")).json(json!({ "mode": "link" })),
        reader.delete(&format!("{document}?confirm=true")),
    ];
    for request in requests {
        assert_eq!(request.await.expect(403).json()["code"], "read_only");
    }
    assert!(!failed(&reader.call_tool("tp_get_document", json!({ "id": id })).await));
}

#[tokio::test]
async fn rule_12_disconnecting_and_revoking_end_a_connection_at_once() {
    let (server, browser, flow) = start().await;
    let assistant = &flow.assistant;
    let connect =
        async || Tokens::from(&flow.exchange(&flow.code(&browser, Rights::Read).await).await);
    let tokens = connect().await;
    assert!(browser.get("/account").await.text().contains("MCP connector"));
    assert!(works(assistant, &tokens.access).await);
    let page = browser.get("/account/connector").await;
    for expected in
        [&format!("{}/api/mcp", server.origin), "Test assistant", "Read-only", "Last used"]
    {
        assert!(page.text().contains(expected), "{expected}");
    }

    let id: String = tp_store::sql("SELECT id FROM grants").scalar(&server.store).await.unwrap();
    let disconnect = format!("/account/connections/{id}/disconnect");
    assert!(page.text().contains(&disconnect));
    server.user("other@example.com").await.browser().await.post(&disconnect).await.expect(404);
    assert!(works(assistant, &tokens.access).await);
    browser.post(&disconnect).await.expect(303);

    let (by_access, by_refresh) = (connect().await, connect().await);
    for token in [&by_access.access, &by_refresh.refresh, "unknown"] {
        assistant.post("/api/oauth/revoke").form(&[("token", token)]).await.expect(200);
    }
    for ended in [tokens, by_access, by_refresh] {
        assert!(!works(assistant, &ended.access).await);
        assert_invalid_grant(&ended.refresh(assistant).await);
    }
}
