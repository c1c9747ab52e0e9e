//! Signing in and out.

use askama::Template;
use axum::Form;
use axum::extract::{Query, State};
use axum::http::Uri;
use axum::response::{IntoResponse, Redirect, Response};
use serde::Deserialize;
use tp_access::SIGN_IN_LIFE;
use tp_access::secret::Secret;

use super::Page;
use crate::credentials::sign_in_cookie;
use crate::entry::Passwords;
use crate::{App, ClientAddress, Entry, Origin, Refusal, oauth};

#[derive(Template)]
#[template(path = "sign_in.html")]
struct SignInPage<'a> {
    page: Page,
    entry: &'a Entry,
    email: String,
    next: String,
    has_accounts: bool,
    error: Option<String>,
}

impl SignInPage<'_> {
    fn leads_to_consent(&self) -> bool {
        self.next.starts_with(oauth::AUTHORIZE)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Fields {
    email: String,
    password: String,
    next: String,
}

/// Sends a visitor to sign in, and afterwards to `next`.
pub fn sign_in_first(next: Option<&Uri>) -> Response {
    let query = next
        .and_then(Uri::path_and_query)
        .and_then(|next| serde_urlencoded::to_string([("next", next.as_str())]).ok());
    Redirect::to(&query.map_or("/sign-in".into(), |query| format!("/sign-in?{query}")))
        .into_response()
}

/// `next` comes from a link that anyone can make, so only a path on this site is followed.
pub(super) fn own_path(next: &str) -> &str {
    let plain = next.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    if plain && next.starts_with('/') && !next.starts_with("//") { next } else { "/" }
}

pub fn enter(origin: &Origin, cookie: &Secret, next: &str) -> Response {
    (sign_in_cookie(origin, cookie.as_str(), SIGN_IN_LIFE.as_secs()), Redirect::to(own_path(next)))
        .into_response()
}

pub async fn show(
    State(app): State<App>,
    page: Page,
    Query(fields): Query<Fields>,
) -> Result<Response, Refusal> {
    if page.owner.is_some() {
        return Ok(Redirect::to(own_path(&fields.next)).into_response());
    }
    let has_accounts = app.access.has_accounts().await?;
    Ok(Page::render(&SignInPage {
        page,
        entry: &app.config.entry,
        email: String::new(),
        next: fields.next,
        has_accounts,
        error: None,
    }))
}

pub async fn submit(
    State(app): State<App>,
    _: Passwords,
    page: Page,
    ClientAddress(from): ClientAddress,
    Form(Fields { email, password, next }): Form<Fields>,
) -> Response {
    match app.access.sign_in(&email, &password, from).await.map_err(Refusal::from) {
        Ok(cookie) => enter(&page.origin, &cookie, &next),
        Err(refusal) => {
            let error = Some(page.explain(&refusal));
            refusal.with_body(Page::render(&SignInPage {
                page,
                email,
                next,
                entry: &app.config.entry,
                has_accounts: true,
                error,
            }))
        }
    }
}

/// With `next`, the following sign-in leads there. The consent page changes accounts that way.
pub async fn sign_out(
    State(app): State<App>,
    page: Page,
    body: String,
) -> Result<Response, Refusal> {
    if let Some(owner) = &page.owner {
        app.access.sign_out(owner).await?;
    }
    let next = serde_urlencoded::from_str::<Fields>(&body).unwrap_or_default().next.parse().ok();
    Ok((sign_in_cookie(&page.origin, "", 0), sign_in_first(next.as_ref())).into_response())
}
