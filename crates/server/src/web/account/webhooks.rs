//! The account's webhooks.

use askama::Template;
use axum::Form;
use axum::extract::{Path, State};
use serde::Deserialize;
use tp_library::Webhook;

use crate::App;
use crate::web::{Page, Result, SignedIn, done};

#[derive(Template)]
#[template(path = "account/webhooks.html")]
struct WebhooksPage {
    page: Page,
    webhooks: Vec<Webhook>,
    /// Shown this once.
    secret: Option<String>,
}

#[derive(Deserialize)]
pub struct Fields {
    url: String,
}

async fn list(app: &App, SignedIn { page, owner }: SignedIn, secret: Option<String>) -> Result {
    Ok(Page::render(&WebhooksPage { page, webhooks: app.library.webhooks(&owner).await?, secret }))
}

pub async fn show(State(app): State<App>, signed_in: SignedIn) -> Result {
    list(&app, signed_in, None).await
}

pub async fn add(
    State(app): State<App>,
    signed_in: SignedIn,
    Form(fields): Form<Fields>,
) -> Result {
    let added = app.library.add_webhook(&signed_in.owner, &fields.url).await?;
    list(&app, signed_in, Some(added.secret)).await
}

pub async fn remove(State(app): State<App>, signed_in: SignedIn, Path(id): Path<String>) -> Result {
    app.library.remove_webhook(&signed_in.owner, &id).await?;
    Ok(done("/account/webhooks", "removed"))
}
