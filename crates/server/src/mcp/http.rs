//! `/api/mcp`: one stateless endpoint for every revision of the protocol.

use std::sync::Arc;

use axum::Router;
use axum::body::{Body, Bytes, to_bytes};
use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::any;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::streamable_http_server::{StreamableHttpServerConfig, StreamableHttpService};
use serde::Deserialize;
use serde_json::Value;
use tp_access::oauth::RESOURCE_PATH;
use tp_fetch::is_loopback;
use url::Url;

use super::connector::Connector;
use super::shortcut::PlainRead;
use crate::{App, Origin, Refusal, credentials, oauth};

const LARGEST_MESSAGE: usize = 100 << 20;

pub fn routes() -> Router<App> {
    Router::new()
        .route(RESOURCE_PATH, any(answer))
        // People paste the address with a slash, too.
        .route(&format!("{RESOURCE_PATH}/"), any(answer))
        .layer(oauth::cors())
}

async fn answer(
    State(app): State<App>,
    origin: Origin,
    request: Request,
) -> Result<Response, Refusal> {
    check_sender(request.headers(), &origin)?;
    // The token comes before the method and the body, so that whatever a client opens with leads it to sign-in.
    let (parts, body) = request.into_parts();
    let Some(token) = credentials::bearer(&parts.headers) else {
        return Ok(oauth::challenge(&origin, false));
    };
    let Some(caller) = app.access.caller_by_access_token(token, origin.as_str()).await? else {
        return Ok(oauth::challenge(&origin, true));
    };
    app.admit(&parts.extensions, &caller)?;

    let body = to_bytes(body, LARGEST_MESSAGE).await.map_err(|_| {
        let message =
            format!("A message must arrive whole, and hold at most {} MB.", LARGEST_MESSAGE >> 20);
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", message)
    })?;
    let connector = Connector::new(app, caller);
    match PlainRead::recognise(&parts, &body) {
        Some(read) => read.answer(&connector).await,
        None => Ok(Box::pin(through_rmcp(connector, parts, body)).await),
    }
}

async fn through_rmcp(connector: Connector, mut parts: Parts, body: Bytes) -> Response {
    forgive_headers(&mut parts.headers, &body);
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .with_max_request_body_bytes(LARGEST_MESSAGE)
        // The host was checked on the way in.
        .disable_allowed_hosts();
    let service = StreamableHttpService::new(
        move || Ok(connector.clone()),
        Arc::new(NeverSessionManager::default()),
        config,
    );
    service.handle(Request::from_parts(parts, Body::from(body))).await.into_response()
}

/// A page on the web may call a public server, but not one that is only on the user's own computer.
fn check_sender(headers: &HeaderMap, origin: &Origin) -> Result<(), Refusal> {
    let Some(sender) = headers.get(header::ORIGIN) else { return Ok(()) };
    let sender = sender.to_str().unwrap_or_default();
    let allowed =
        |url: Url| is_loopback(&url) || (url.scheme() == "https" && !origin.is_loopback());
    if sender == origin.as_str() || Url::parse(sender).is_ok_and(allowed) {
        return Ok(());
    }
    Err(Refusal::new(
        StatusCode::FORBIDDEN,
        "cross_site",
        "Pages at this origin may not call this server.",
    ))
}

/// rmcp refuses two things that real clients do: a short `Accept`, and a version header on `initialize` that
/// differs from the version in its body.
fn forgive_headers(headers: &mut HeaderMap, body: &[u8]) {
    headers.insert(header::ACCEPT, HeaderValue::from_static("application/json, text/event-stream"));
    if is_handshake(body) {
        headers.remove("mcp-protocol-version");
    }
}

/// A request that states its version in `_meta` is of a revision that has no handshake.
fn is_handshake(body: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct Message<'a> {
        method: &'a str,
    }

    serde_json::from_slice::<Message<'_>>(body).is_ok_and(|message| message.method == "initialize")
        && serde_json::from_slice::<Value>(body).is_ok_and(|message| {
            message["params"]["_meta"]["io.modelcontextprotocol/protocolVersion"].is_null()
        })
}
