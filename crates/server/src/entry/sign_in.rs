//! Signing in and out.

use askama::Template;
use axum::Form;
use axum::extract::{Query, State};
use axum::response::{IntoResponse, Redirect, Response};

use super::{Fields, Passwords, enter};
use crate::credentials::sign_in_cookie;
use crate::web::{Page, own_path, sign_in_first};
use crate::{App, ClientAddress, Entry, Refusal, oauth};

#[derive(Template)]
#[template(path = "entry/sign_in.html")]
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

pub(super) async fn show(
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

pub(super) async fn submit(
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
pub(super) async fn sign_out(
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
