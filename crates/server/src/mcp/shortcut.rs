//! Answers a faultless call of a tool that only reads, without rmcp's transport.
//!
//! That transport starts three tasks for a request and tries its body against every kind of message, which
//! costs several times what a read does. All that is not recognised here goes there, so rmcp alone says what
//! is wrong with a request. So do the tools that write: its task finishes them even if the client leaves.

use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, Method, header};
use axum::response::{IntoResponse as _, Response};
use rmcp::model::{
    CallToolRequestMethod, ConstString as _, JsonObject, JsonRpcResponse, JsonRpcVersion2_0,
    ProtocolVersion, RequestId, RequestMetaObject, ServerResult,
};
use serde::Deserialize;

use super::connector::Connector;
use super::tools::{self, Entry};
use crate::Refusal;

const JSON: &str = "application/json";
const USUAL_ANSWER_BYTES: usize = 8 << 10;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Message<'a> {
    jsonrpc: JsonRpcVersion2_0,
    id: RequestId,
    method: &'a str,
    params: Params<'a>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Params<'a> {
    name: &'a str,
    #[serde(default)]
    arguments: JsonObject,
    #[serde(default, rename = "_meta")]
    meta: RequestMetaObject,
}

pub struct PlainRead {
    id: RequestId,
    tool: &'static Entry,
    arguments: JsonObject,
    is_stateless: bool,
}

impl PlainRead {
    pub fn recognise(request: &Parts, body: &[u8]) -> Option<Self> {
        let headers = &request.headers;
        let media_type = only(headers, header::CONTENT_TYPE.as_str())?.split(';').next()?;
        // serde would take an array for a struct, too.
        if request.method != Method::POST || media_type != JSON || !body.starts_with(b"{") {
            return None;
        }
        let Message { jsonrpc: JsonRpcVersion2_0, id, method, params } =
            serde_json::from_slice(body).ok()?;
        let tool = tools::named(params.name, false)
            .filter(|tool| method == CallToolRequestMethod::VALUE && !tool.writes)?;
        let is_stateless = agreed_version(headers, &params)? >= &ProtocolVersion::V_2026_07_28;
        Some(Self { id, tool, arguments: params.arguments, is_stateless })
    }

    pub async fn answer(self, connector: &Connector) -> Result<Response, Refusal> {
        let result = connector.read(self.tool, self.arguments, self.is_stateless).await;
        let mut result = ServerResult::CallToolResult(result);
        if !self.is_stateless {
            result.strip_result_type_for_legacy_peer();
        }
        let message = JsonRpcResponse { jsonrpc: JsonRpcVersion2_0, id: self.id, result };
        let mut body = Vec::with_capacity(USUAL_ANSWER_BYTES);
        serde_json::to_writer(&mut body, &message).map_err(Refusal::internal)?;
        Ok(([(header::CONTENT_TYPE, HeaderValue::from_static(JSON))], body).into_response())
    }
}

/// The revision that the headers name, if they and the body hold all that it asks for.
fn agreed_version(headers: &HeaderMap, params: &Params<'_>) -> Option<&'static ProtocolVersion> {
    let named = only(headers, "mcp-protocol-version")?;
    let version = ProtocolVersion::KNOWN_VERSIONS.iter().find(|known| known.as_str() == named)?;
    let agrees = match params.meta.protocol_version() {
        None => *version < ProtocolVersion::V_2026_07_28,
        Some(stated) => {
            stated == *version
                && params.meta.missing_required_keys(version).is_empty()
                && only(headers, "mcp-method") == Some(CallToolRequestMethod::VALUE)
                && only(headers, "mcp-name") == Some(params.name)
        }
    };
    agrees.then_some(version)
}

/// The value of a header that was sent exactly once.
fn only<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    let mut values = headers.get_all(name).iter();
    values.next().filter(|_| values.next().is_none())?.to_str().ok()
}
