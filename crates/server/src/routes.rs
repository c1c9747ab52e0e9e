//! Every route.

use axum::extract::State;
use axum::routing::get;
use axum::{Json, Router, middleware};
use serde_json::{Value, json};

use crate::{App, Refusal, api, doctor, entry, front, mcp, oauth, shared, transfers, web};

pub(crate) const HEALTH: &str = "/api/health";

pub(crate) fn router(app: &App) -> Router {
    Router::new()
        .merge(api::router())
        .merge(doctor::routes())
        .merge(entry::routes())
        .merge(mcp::routes())
        .merge(oauth::routes())
        .merge(shared::router())
        .merge(transfers::routes())
        .merge(web::routes())
        .route(HEALTH, get(health))
        .fallback(web::not_found)
        .layer(middleware::from_fn_with_state(app.clone(), front::receive))
        .with_state(app.clone())
}

async fn health(State(app): State<App>) -> Result<Json<Value>, Refusal> {
    app.access.ping().await?;
    Ok(Json(json!({ "ok": true })))
}
