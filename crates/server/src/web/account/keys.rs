//! The account's API keys.

use askama::Template;
use axum::Form;
use axum::extract::{Path, State};
use axum::response::{Redirect, Response};
use serde::Deserialize;
use tp_access::secret::Secret;
use tp_access::{ApiKey, NewKey};

use crate::web::{Page, SignedIn};
use crate::{App, Refusal};

#[derive(Template)]
#[template(path = "account/keys.html")]
struct KeysPage {
    page: Page,
    keys: Vec<ApiKey>,
    /// Shown this once.
    created: Option<Secret>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Fields {
    name: String,
    read_only: Option<String>,
    /// Zero for a key that does not expire.
    days: u16,
}

async fn list(
    app: &App,
    SignedIn { page, owner }: SignedIn,
    created: Option<Secret>,
) -> Result<Response, Refusal> {
    Ok(Page::render(&KeysPage { page, keys: app.access.keys(&owner).await?, created }))
}

pub async fn show(State(app): State<App>, signed_in: SignedIn) -> Result<Response, Refusal> {
    list(&app, signed_in, None).await
}

pub async fn create(
    State(app): State<App>,
    signed_in: SignedIn,
    Form(fields): Form<Fields>,
) -> Result<Response, Refusal> {
    let days = Some(fields.days).filter(|days| *days > 0);
    let key = NewKey { name: fields.name, read_only: fields.read_only.is_some(), days };
    let created = app.access.add_key(&signed_in.owner, key).await?;
    list(&app, signed_in, Some(created)).await
}

pub async fn revoke(
    State(app): State<App>,
    SignedIn { owner, .. }: SignedIn,
    Path(id): Path<String>,
) -> Result<Redirect, Refusal> {
    let found = app.access.revoke_key(&owner, &id).await?;
    found.then(|| Redirect::to("/account/keys")).ok_or_else(Refusal::not_found)
}
