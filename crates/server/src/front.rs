//! What every request passes through on its way to a route, and back.
//!
//! It is one layer, because each further one would be stored for every route and cloned for every request.

use std::net::{IpAddr, SocketAddr};
use std::panic::AssertUnwindSafe;

use axum::extract::{ConnectInfo, Request, State};
use axum::http::{HeaderName, HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse as _, Response};
use futures_util::FutureExt as _;
use tracing::Instrument as _;

use crate::doctor::{Attempt, note_approach};
use crate::request_log::Entry;
use crate::routes::HEALTH;
use crate::{App, ClientAddress, Refusal};

/// What an answer gets unless its route says otherwise. Pages set a policy of their own.
static DEFAULT_HEADERS: [(HeaderName, HeaderValue); 5] = [
    (header::CACHE_CONTROL, HeaderValue::from_static("no-store")),
    (
        header::CONTENT_SECURITY_POLICY,
        HeaderValue::from_static("default-src 'none'; frame-ancestors 'none'; sandbox"),
    ),
    // Under `no-referrer` a browser sends our own forms with `Origin: null`.
    (header::REFERRER_POLICY, HeaderValue::from_static("same-origin")),
    (header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
    (header::X_FRAME_OPTIONS, HeaderValue::from_static("DENY")),
];

pub(crate) async fn receive(
    State(app): State<App>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Response {
    let peer = peer.ip().to_canonical();
    let client = ClientAddress::resolve(&app.config, request.headers(), peer);
    request.extensions_mut().insert(client);
    let entry = Entry::open(&app, &request, peer, client);
    let answer = async {
        let outcome = AssertUnwindSafe(pass_on(&app, peer, request, next)).catch_unwind().await;
        outcome.unwrap_or_else(|_| Err(Refusal::internal("a handler panicked"))).into_response()
    };
    let mut response = answer.instrument(entry.span()).await;
    for (name, value) in &DEFAULT_HEADERS {
        response.headers_mut().entry(name).or_insert_with(|| value.clone());
    }
    entry.close(&mut response);
    response
}

async fn pass_on(
    app: &App,
    peer: IpAddr,
    mut request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    // A load balancer asks by IP address.
    if request.uri().path() == HEALTH {
        return Ok(next.run(request).await);
    }
    let origin = app.hosts.origin(&app.config, request.headers(), peer)?;
    request.extensions_mut().insert(origin.clone());
    let claim = app.intake.watch(&mut request);
    let attempt = Attempt::of(&request);
    let mut response = next.run(request).await;
    if let Some(step) = attempt.and_then(|attempt| attempt.step(&response)) {
        Box::pin(note_approach(app, step)).await;
    }
    if let Some(claim) = claim {
        claim.check()?;
    }
    if origin.is_https() && !origin.is_loopback() {
        let year = HeaderValue::from_static("max-age=31536000");
        response.headers_mut().insert(header::STRICT_TRANSPORT_SECURITY, year);
    }
    Ok(response)
}
