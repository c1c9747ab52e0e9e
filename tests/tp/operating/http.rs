//! The callers that the server's own tests use.

#![allow(dead_code)]

#[path = "../../../crates/server/tests/server/harness/client.rs"]
mod client;
#[path = "../../../crates/server/tests/server/harness/flow.rs"]
mod flow;
#[path = "../../../crates/server/tests/server/harness/nginx.rs"]
mod nginx;

pub use self::client::{Answer, Client, Request};
pub use self::flow::*;
pub use self::nginx::{Nginx, free_address};

/// Tokens are bound to an origin, so every request names this one, whichever port it goes to.
pub const ORIGIN: &str = "http://localhost";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rights {
    Read,
    Write,
}

pub fn visitor(address: &str) -> Client {
    let http = tp_fetch::client_builder().redirect(reqwest::redirect::Policy::none());
    let http = http.no_proxy().tls_certs_only([]).build().unwrap();
    Client::new(http, address).with("host", "localhost")
}

#[track_caller]
pub fn text(value: &serde_json::Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text")).into()
}

/// Whether the connector takes this token.
pub async fn works(visitor: &Client, token: &str) -> bool {
    let status = visitor.bearer(token).mcp("tools/list", serde_json::json!({})).await.status;
    assert!(matches!(status, 200 | 401), "{status}");
    status == 200
}
