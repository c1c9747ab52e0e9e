//! Plain reads do not pass through rmcp's transport. No client may be able to tell.

use serde_json::{Value, json};

use super::EMAIL;
use crate::harness::{Client, Rights, Server};

const VERSION: &str = "io.modelcontextprotocol/protocolVersion";
const CAPABILITIES: &str = "io.modelcontextprotocol/clientCapabilities";
const TOOL: &str = "tp_get_document";

async fn answer(client: &Client, params: Value) -> (u16, String, String) {
    let answer = client.mcp("tools/call", params).await;
    (answer.status, answer.header("content-type").into(), answer.text())
}

#[tokio::test]
async fn a_read_is_answered_as_rmcp_answers_it() {
    let server = Server::start().await;
    let assistant = server.user(EMAIL).await.connector(Rights::Write).await;
    let saved = assistant.call_tool("tp_save_document", json!({ "markdown": "# \"Hi\"" })).await;
    let id = &saved["structuredContent"]["id"];
    let mut texts_read = 0;
    for version in ["2025-06-18", "2025-11-25", "2026-07-28", "2099-01-01"] {
        let plain = assistant.with("mcp-protocol-version", version);
        let routed = plain.with("mcp-method", "tools/call").with("mcp-name", TOOL);
        let misrouted = [routed.with("mcp-name", "search"), routed.with("mcp-method", "ping")];
        let metas = [
            json!({ "progressToken": 1 }),
            json!({ VERSION: version }),
            json!({ VERSION: version, CAPABILITIES: {} }),
            json!({ VERSION: "2025-03-26", CAPABILITIES: {} }),
            json!({ VERSION: 7 }),
        ];
        for client in [plain, routed].iter().chain(&misrouted) {
            for (meta, id) in metas.iter().flat_map(|meta| [(meta, id), (meta, &Value::Null)]) {
                let mut params = json!({ "name": TOOL, "arguments": { "id": id }, "_meta": meta });
                let direct = answer(client, params.clone()).await;
                // rmcp ignores a field that it does not know, and the shortcut leaves such a call to it.
                params["unknown"] = true.into();
                assert_eq!(direct, answer(client, params.clone()).await, "{version} {params}");
                texts_read += usize::from(direct.2.contains("Hi"));
            }
        }
    }
    assert!(texts_read > 16, "{texts_read}");
}
