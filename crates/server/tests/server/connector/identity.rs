use serde_json::{Value, json};

use super::{EMAIL, initialize};
use crate::harness::{Client, Rights, Server};

async fn connected() -> (Server, Client) {
    let server = Server::start().await;
    let assistant = server.user(EMAIL).await.connector(Rights::Write).await;
    (server, assistant)
}

/// A request of 2026-07-28, which has no handshake.
async fn stateless(assistant: &Client, method: &str) -> Value {
    let meta = json!({
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {},
    });
    let request = assistant.mcp(method, json!({ "_meta": meta })).header("mcp-method", method);
    request.header("mcp-protocol-version", "2026-07-28").await.expect(200).json()["result"].take()
}

#[tokio::test]
async fn rule_13_every_revision_learns_who_we_are() {
    let (server, assistant) = connected().await;
    let origin = &server.origin;
    let icons = json!([
        { "src": format!("{origin}/icon-192.png"), "mimeType": "image/png", "sizes": ["192x192"] },
        { "src": format!("{origin}/icon-512.png"), "mimeType": "image/png", "sizes": ["512x512"] },
        { "src": format!("{origin}/favicon.svg"), "mimeType": "image/svg+xml", "sizes": ["any"] },
    ]);
    let discovered = stateless(&assistant, "server/discover").await;
    let identity = &discovered["_meta"]["io.modelcontextprotocol/serverInfo"];
    assert_eq!([&identity["name"], &identity["title"]], ["textport", "Textport"]);
    assert_eq!(identity["version"], env!("CARGO_PKG_VERSION"));
    assert_eq!((&identity["websiteUrl"], &identity["icons"]), (&json!(origin), &icons));
    assert!(identity["description"].as_str().unwrap().contains("Markdown"));
    assert!((1..2048).contains(&discovered["instructions"].as_str().unwrap().len()));
    assert_eq!(stateless(&assistant, "tools/list").await["_meta"], discovered["_meta"]);

    for version in ["2025-03-26", "2025-06-18", "2025-11-25"] {
        let request = initialize(&assistant, version).header("mcp-protocol-version", "2025-11-25");
        let answer = request.header("accept", "application/json").await;
        let result = &answer.expect(200).json()["result"];
        assert_eq!(result["protocolVersion"], version);
        assert_eq!(
            (&result["serverInfo"], &result["instructions"]),
            (identity, &discovered["instructions"])
        );
        assert_eq!(answer.header("mcp-session-id"), "");
    }
    assistant.get("/api/mcp").await.expect(405);
}

#[tokio::test]
async fn rule_14_the_icons_are_open_to_all_and_come_from_the_mark() {
    let server = Server::start().await;
    let visitor = server.anonymous();
    let mark = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../brand/mark.svg")).unwrap();
    assert_eq!(visitor.get("/favicon.svg").await.bytes, mark, "run brand/render");
    for (path, side) in
        [("/icon-192.png", 192_u32), ("/icon-512.png", 512), ("/apple-touch-icon.png", 180)]
    {
        let icon = visitor.get(path).await;
        assert_eq!(icon.header("content-type"), "image/png");
        assert_eq!(icon.bytes[16..24], side.to_be_bytes().repeat(2));
    }
    assert_eq!(visitor.get("/favicon.ico").await.bytes[..4], [0, 0, 1, 0]);
}

#[tokio::test]
async fn rule_16_every_tool_has_a_title_and_says_what_it_does() {
    let (_server, assistant) = connected().await;
    let listed = stateless(&assistant, "tools/list").await;
    let tools = listed["tools"].as_array().unwrap();
    let hints = |tool: &Value| {
        ["readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"]
            .map(|hint| tool["annotations"][hint].as_bool().unwrap())
    };
    for tool in tools {
        assert!(tool["title"].as_str().unwrap().starts_with(char::is_uppercase), "{tool}");
        let [reads, destroys, ..] = hints(tool);
        assert!(!(reads && destroys), "{tool}");
    }
    let named = |name| hints(tools.iter().find(|tool| tool["name"] == name).unwrap());
    assert_eq!(named("tp_get_document"), [true, false, true, false]);
    assert_eq!(named("tp_save_document"), [false, false, false, true]);
    assert_eq!(named("tp_share_document"), [false, true, true, true]);
    assert_eq!(named("tp_delete_document"), [false, true, true, false]);
}
