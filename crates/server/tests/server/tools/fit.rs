use serde_json::{Value, json};

use super::{EMAIL, assert_holds, refusal, save, start, text};
use crate::harness::{Client, Rights};

async fn ask(assistant: &Client, method: &str, params: Value) -> Value {
    assistant.mcp(method, params).await.expect(200).json()
}

async fn tools(assistant: &Client) -> Vec<Value> {
    ask(assistant, "tools/list", json!({})).await["result"]["tools"].as_array().unwrap().clone()
}

#[tokio::test]
async fn the_tools_are_small_and_a_read_only_connection_gets_only_those_that_read() {
    let (server, assistant) = start().await;
    let all = tools(&assistant).await;
    let shown = |tool: &Value| {
        let (name, description, schema) =
            (&tool["name"], &tool["description"], &tool["inputSchema"]);
        json!({ "name": name, "description": description, "inputSchema": schema }).to_string().len()
    };
    let size: usize = all.iter().map(shown).sum();
    assert!(size < 16_000, "{size}");
    assert!(all.iter().all(|tool| tool["outputSchema"]["type"] == "object"));

    let reader = server.user(&format!("other.{EMAIL}")).await.connector(Rights::Read).await;
    let reading = all.into_iter().filter(|tool| tool["annotations"]["readOnlyHint"] == true);
    let offered = tools(&reader).await;
    assert_eq!((offered.len(), offered), (9, reading.collect()));

    let unknown = refusal(&assistant, "tp_get_document", json!({ "id": "x", "page": 3 })).await;
    assert_holds(&unknown, "no parameter \"page\". It takes [id, ");
}

#[tokio::test]
async fn documents_and_cards_are_resources() {
    let (server, assistant) = start().await;
    let uri = format!("textport://documents/{}", save(&assistant, "# Plan").await);
    let listed = ask(&assistant, "resources/list", json!({})).await["result"].take();
    assert_eq!(listed["resources"][2]["uri"], uri);
    let read = ask(&assistant, "resources/read", json!({ "uri": uri })).await;
    assert_eq!(read["result"]["contents"][0]["text"], "# Plan");
    let stranger = server.user("bo@example.com").await.connector(Rights::Read).await;
    assert_eq!(
        ask(&stranger, "resources/read", json!({ "uri": uri })).await["error"]["code"],
        -32002
    );

    let tools = tools(&assistant).await;
    for card in &listed["resources"].as_array().unwrap()[..2] {
        assert!(tools.iter().any(|tool| tool["_meta"]["ui"]["resourceUri"] == card["uri"]));
        let from_before = format!("ui://textport/0/{}", text(card, "name"));
        let read = ask(&assistant, "resources/read", json!({ "uri": from_before })).await;
        assert_eq!(read["result"]["contents"][0]["mimeType"], "text/html;profile=mcp-app");
    }
}
