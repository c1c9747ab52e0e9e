//! Gives each request an id, a line in the log and a count in the metrics.
//!
//! Only the route's pattern is recorded. Paths and queries hold link tokens, codes and what people search for.

use std::net::IpAddr;
use std::time::Instant;

use axum::extract::{MatchedPath, Request};
use axum::http::{HeaderName, HeaderValue, Method};
use axum::response::Response;
use tracing::Span;

use crate::routes::HEALTH;
use crate::{App, ClientAddress, Refusal};

static REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const LONGEST_ID: usize = 64;
/// What nginx logs when the client leaves before the answer.
const CLIENT_LEFT: u16 = 499;
const METHODS: [&str; 7] = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];

/// Written when it is dropped, so that a request that was given up is recorded too.
pub(crate) struct Entry<'a> {
    app: &'a App,
    id: String,
    span: Span,
    start: Instant,
    method: &'static str,
    route: Option<MatchedPath>,
    client: ClientAddress,
    status: u16,
    refusal: Option<&'static str>,
}

impl<'a> Entry<'a> {
    pub fn open(app: &'a App, request: &Request, peer: IpAddr, client: ClientAddress) -> Self {
        let given = request.headers().get(&REQUEST_ID).filter(|_| app.config.trusts(peer));
        let id = given.and_then(plain_id).unwrap_or_else(tp_library::new_id);
        app.metrics.in_flight.inc();
        Self {
            app,
            // At this level every line that is logged at all carries the id.
            span: tracing::error_span!("request", %id),
            id,
            start: Instant::now(),
            method: known_method(request.method()),
            route: request.extensions().get().cloned(),
            client,
            status: CLIENT_LEFT,
            refusal: None,
        }
    }

    pub fn span(&self) -> Span {
        self.span.clone()
    }

    pub fn close(mut self, response: &mut Response) {
        self.status = response.status().as_u16();
        self.refusal = response.extensions().get::<Refusal>().map(|refusal| refusal.code);
        if let Ok(id) = HeaderValue::try_from(std::mem::take(&mut self.id)) {
            response.headers_mut().insert(&REQUEST_ID, id);
        }
    }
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

impl Drop for Entry<'_> {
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
