//! Every route, and the layers that all of them share.

use axum::extract::State;
use axum::http::{HeaderName, HeaderValue, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router, middleware};
use serde_json::{Value, json};
use tower_http::catch_panic::CatchPanicLayer;

use crate::{
    App, Refusal, api, bodies, doctor, entry, mcp, oauth, origin, request_log, shared, web,
};

pub(crate) const HEALTH: &str = "/api/health";

/// What an answer gets unless its route says otherwise. Pages set a policy of their own.
const DEFAULT_HEADERS: [(HeaderName, &str); 5] = [
    (header::CACHE_CONTROL, "no-store"),
    (header::CONTENT_SECURITY_POLICY, "default-src 'none'; frame-ancestors 'none'; sandbox"),
    // Under `no-referrer` a browser sends our own forms with `Origin: null`.
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::X_FRAME_OPTIONS, "DENY"),
];

pub(crate) fn router(app: &App) -> Router {
    Router::new()
        .merge(api::router())
        .merge(doctor::routes())
        .merge(doctor::watched(app, mcp::routes().merge(oauth::routes())))
        .merge(entry::routes())
        .merge(shared::router())
        .merge(crate::transfers::routes())
        .merge(web::routes())
        .fallback(web::not_found)
        .layer(middleware::from_fn_with_state(app.clone(), origin::locate))
        // Below the host check, because a load balancer asks by IP address.
        .route(HEALTH, get(health))
        .layer(middleware::from_fn_with_state(
            bodies::Intake::new(app.config.limits),
            bodies::watch,
        ))
        .layer(CatchPanicLayer::custom(|_| Refusal::internal("a handler panicked").into_response()))
        .layer(middleware::map_response(add_default_headers))
        .layer(middleware::from_fn_with_state(app.clone(), request_log::record))
        .with_state(app.clone())
}

async fn health(State(app): State<App>) -> Result<Json<Value>, Refusal> {
    app.access.ping().await?;
    Ok(Json(json!({ "ok": true })))
}

async fn add_default_headers(mut response: Response) -> Response {
    for (name, value) in DEFAULT_HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
