//! Requests and answers, the same for every kind of caller.

use std::pin::Pin;

use reqwest::Method;
use reqwest::header::{HeaderMap, HeaderName};
use serde_json::{Value, json};

/// Sends its headers with every request, and follows no redirect.
#[derive(Clone)]
pub struct Client {
    http: reqwest::Client,
    origin: String,
    headers: HeaderMap,
}

impl Client {
    pub(super) fn new(http: reqwest::Client, origin: &str) -> Self {
        Self { http, origin: origin.to_owned(), headers: HeaderMap::new() }
    }

    pub fn with(&self, name: &str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.insert(name.parse::<HeaderName>().unwrap(), value.parse().unwrap());
        client
    }

    pub fn without(&self, name: &str) -> Self {
        let mut client = self.clone();
        client.headers.remove(name);
        client
    }

    pub fn bearer(&self, token: &str) -> Self {
        self.with("authorization", &format!("Bearer {token}"))
    }

    /// `address` is a path, or a link that this server gave out. Await the request to send it.
    pub fn request(&self, method: &str, address: &str) -> Request {
        let path = address.strip_prefix(&self.origin).unwrap_or(address);
        assert!(path.starts_with('/'), "{address} is not on this server");
        let url = format!("{}{path}", self.origin);
        Request(
            self.http.request(method.parse::<Method>().unwrap(), url).headers(self.headers.clone()),
        )
    }

    pub fn get(&self, address: &str) -> Request {
        self.request("GET", address)
    }

    pub fn post(&self, address: &str) -> Request {
        self.request("POST", address)
    }

    pub fn put(&self, address: &str) -> Request {
        self.request("PUT", address)
    }

    pub fn patch(&self, address: &str) -> Request {
        self.request("PATCH", address)
    }

    pub fn delete(&self, address: &str) -> Request {
        self.request("DELETE", address)
    }

    /// One JSON-RPC request to the MCP endpoint.
    pub fn mcp(&self, method: &str, params: Value) -> Request {
        self.post("/api/mcp")
            .json(json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }))
    }

    /// The `result` of a tool call.
    pub async fn call_tool(&self, name: &str, arguments: Value) -> Value {
        let answer = self.mcp("tools/call", json!({ "name": name, "arguments": arguments })).await;
        let result = answer.expect(200).json()["result"].take();
        assert!(result.is_object(), "{}", answer.text());
        result
    }
}

#[must_use]
pub struct Request(reqwest::RequestBuilder);

impl Request {
    pub fn header(self, name: &str, value: &str) -> Self {
        Self(self.0.header(name, value))
    }

    pub fn json(self, body: Value) -> Self {
        Self(self.0.json(&body))
    }

    pub fn form(self, fields: &[(&str, &str)]) -> Self {
        Self(self.0.form(fields))
    }

    pub fn query(self, fields: &[(&str, &str)]) -> Self {
        Self(self.0.query(fields))
    }

    pub fn body(self, bytes: impl Into<Vec<u8>>) -> Self {
        Self(self.0.body(bytes.into()))
    }

    /// For a server that may be gone.
    pub async fn attempt(self) -> reqwest::Result<Answer> {
        let response = self.0.send().await?;
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        Ok(Answer { status, headers, bytes: response.bytes().await?.into() })
    }
}

impl IntoFuture for Request {
    type Output = Answer;
    type IntoFuture = Pin<Box<dyn Future<Output = Answer> + Send>>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(async { self.attempt().await.unwrap() })
    }
}

pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub bytes: Vec<u8>,
}

impl Answer {
    #[track_caller]
    pub fn expect(&self, status: u16) -> &Self {
        assert_eq!(self.status, status, "{}", self.text());
        self
    }

    /// Empty when the header is missing.
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.bytes).unwrap_or_else(|_| panic!("not JSON: {}", self.text()))
    }

    /// The text between the first `before` and the next `after`.
    #[track_caller]
    pub fn between(&self, before: &str, after: &str) -> String {
        let text = self.text();
        let found = text.split_once(before).and_then(|(_, rest)| rest.split_once(after));
        found.unwrap_or_else(|| panic!("no {before} in {text}")).0.to_owned()
    }
}
