//! Webhooks. Only a browser's sign-in manages them.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use tp_library::{NewWebhook, Webhook};
use utoipa::ToSchema;

use super::extract::{Body, Owning, Path};
use super::{DONE, Done, Result, Routes};
use crate::App;

pub fn routes() -> Routes {
    routes![list_webhooks, add_webhook, remove_webhook]
}

#[derive(Serialize, ToSchema)]
struct WebhookList {
    webhooks: Vec<Webhook>,
}

/// List webhooks
#[utoipa::path(get, path = "/webhooks", tag = "Webhooks", security(("sign_in" = [])), responses((status = 200, body = WebhookList)))]
async fn list_webhooks(State(app): State<App>, Owning(owner): Owning) -> Result<Json<WebhookList>> {
    Ok(Json(WebhookList { webhooks: app.library.webhooks(&owner).await? }))
}

#[derive(Deserialize, ToSchema)]
struct Receiver {
    /// A public http or https address.
    url: String,
}

/// Add a webhook
#[utoipa::path(post, path = "/webhooks", tag = "Webhooks", security(("sign_in" = [])), request_body = Receiver, responses((status = 201, body = NewWebhook)))]
async fn add_webhook(
    State(app): State<App>,
    Owning(owner): Owning,
    Body(receiver): Body<Receiver>,
) -> Result<(StatusCode, Json<NewWebhook>)> {
    Ok((StatusCode::CREATED, Json(app.library.add_webhook(&owner, &receiver.url).await?)))
}

/// Remove a webhook
#[utoipa::path(delete, path = "/webhooks/{id}", tag = "Webhooks", security(("sign_in" = [])), responses((status = 200, body = Done)))]
async fn remove_webhook(
    State(app): State<App>,
    Owning(owner): Owning,
    Path(id): Path<String>,
) -> Result<Json<Done>> {
    app.library.remove_webhook(&owner, &id).await?;
    Ok(DONE)
}
