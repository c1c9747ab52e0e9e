//! Gives each request an id, a line in the log and a count in the metrics.
//!
//! Only the route's pattern is recorded. Paths and queries hold link tokens, codes and what people search for.

use std::net::SocketAddr;
use std::time::Instant;

use axum::extract::{ConnectInfo, MatchedPath, Request, State};
use axum::http::{HeaderValue, Method};
use axum::middleware::Next;
use axum::response::Response;
use tracing::{Instrument as _, Span};

use crate::routes::HEALTH;
use crate::{App, ClientAddress, Refusal};

const REQUEST_ID: &str = "x-request-id";
const LONGEST_ID: usize = 64;
/// What nginx logs when the client leaves before the answer.
const CLIENT_LEFT: u16 = 499;
const METHODS: [&str; 7] = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];

/// Written when it is dropped, so that a request that was given up is recorded too.
struct Entry {
    app: App,
    span: Span,
    start: Instant,
    method: &'static str,
    route: Option<MatchedPath>,
    client: ClientAddress,
    status: u16,
    refusal: Option<&'static str>,
}

pub(crate) async fn record(
    State(app): State<App>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Response {
    let peer = peer.ip().to_canonical();
    let given = request.headers().get(REQUEST_ID).filter(|_| app.config.trusts(peer));
    let id = given.and_then(plain_id).unwrap_or_else(tp_library::new_id);
    // At this level every line that is logged at all carries the id.
    let span = tracing::error_span!("request", %id);
    app.metrics.in_flight.inc();
    let mut entry = Entry {
        span: span.clone(),
        start: Instant::now(),
        method: known_method(request.method()),
        route: request.extensions().get().cloned(),
        client: ClientAddress::resolve(&app.config, request.headers(), peer),
        status: CLIENT_LEFT,
        refusal: None,
        app,
    };
    let mut response = next.run(request).instrument(span).await;
    entry.answered(&response);
    if let Ok(id) = HeaderValue::try_from(id) {
        response.headers_mut().insert(REQUEST_ID, id);
    }
    response
}

fn plain_id(given: &HeaderValue) -> Option<String> {
    let is_plain = |id: &&str| {
        (1..=LONGEST_ID).contains(&id.len())
            && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    given.to_str().ok().filter(is_plain).map(String::from)
}

/// A client can make up methods, and each would be a new series of metrics.
fn known_method(method: &Method) -> &'static str {
    METHODS.into_iter().find(|known| *known == method.as_str()).unwrap_or("OTHER")
}

impl Entry {
    fn answered(&mut self, response: &Response) {
        self.status = response.status().as_u16();
        self.refusal = response.extensions().get::<Refusal>().map(|refusal| refusal.code);
    }
}

impl Drop for Entry {
    fn drop(&mut self) {
        let Self { method, status, refusal, .. } = *self;
        let route = self.route.as_ref().map_or("none", MatchedPath::as_str);
        let took = self.start.elapsed();
        self.app.metrics.in_flight.dec();
        self.app.metrics.count(method, route, status, took);
        if (route, status) != (HEALTH, 200) {
            let (ms, client) = (took.as_millis() as u64, self.client.0);
            let _inside = self.span.enter();
            tracing::info!(method, route, status, refusal, ms, %client, "answered");
        }
    }
}
