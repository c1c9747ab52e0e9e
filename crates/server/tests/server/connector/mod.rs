//! The connector's rules, each in a test that bears its number. `tests/clients` has those that need a browser.

mod clients;
mod consent;
mod discovery;
mod identity;
mod rights;
mod shortcut;
mod tokens;

use serde_json::json;

use crate::harness::{Answer, CALLBACK, Client, Flow, Server};

const EMAIL: &str = "owner@example.com";

/// A server, its one user's browser, and a registered client.
async fn start() -> (Server, Client, Flow) {
    let server = Server::start().await;
    let browser = server.user(EMAIL).await.browser().await;
    let flow = Flow::register(&server.anonymous(), CALLBACK).await;
    (server, browser, flow)
}

async fn works(assistant: &Client, token: &str) -> bool {
    let status = assistant.bearer(token).mcp("tools/list", json!({})).await.status;
    assert!(matches!(status, 200 | 401), "{status}");
    status == 200
}

fn initialize(client: &Client, version: &str) -> crate::harness::Request {
    let info = json!({ "name": "test", "version": "1" });
    client.mcp(
        "initialize",
        json!({ "protocolVersion": version, "capabilities": {}, "clientInfo": info }),
    )
}

#[track_caller]
fn assert_invalid_grant(answer: &Answer) {
    assert_eq!(answer.expect(400).json()["error"], "invalid_grant");
}

/// Lets time pass for the rows that have `column`.
async fn age(server: &Server, table: &str, column: &str, seconds: i64) {
    let text = format!("UPDATE {table} SET {column} = {column} - $1");
    tp_store::sql(text).bind(seconds * 1000).run(&server.store).await.unwrap();
}
