//! The browser's way to the provider and back.

use std::error::Error;

use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use axum_extra::extract::CookieJar;
use serde::Deserialize;
use tp_access::provider::{Unwelcome, VISIT_LIFE, Visit};
use tp_access::secret::Secret;

use super::enter;
use super::provider::{Cause, Provider};
use crate::credentials::{cookie_name, set_cookie};
use crate::web::{Message, Page};
use crate::{App, ClientAddress, Refusal};

pub const START: &str = "/sign-in/oidc";

/// One for the browser, so that sign-ins in several tabs all work.
const COOKIE: &str = "tp_provider";
/// Room for an assistant's authorization request.
const LONGEST_NEXT: usize = 32 << 10;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Fields {
    next: String,
    state: String,
    code: Option<String>,
    error: String,
}

fn provider(app: &App) -> Result<&Provider, Refusal> {
    app.config.entry.provider.as_ref().ok_or_else(Refusal::not_found)
}

fn cookie<'a>(page: &Page, cookies: &'a CookieJar) -> Option<&'a str> {
    let cookie = cookies.get(&cookie_name(&page.origin, COOKIE));
    cookie.map(|cookie| cookie.value()).filter(|value| !value.is_empty())
}

/// A link and no form, because a page's policy lets its forms lead only to this site.
pub async fn start(
    State(app): State<App>,
    page: Page,
    ClientAddress(from): ClientAddress,
    cookies: CookieJar,
    Query(Fields { next, .. }): Query<Fields>,
) -> Result<Response, Refusal> {
    let provider = provider(&app)?;
    // A sign-in holds at one origin, and is never handed to another.
    if page.origin != provider.home {
        let text = page.t_with("sso-elsewhere", "home", &provider.home);
        let message = Message::new(&page, "sign-in", text);
        return Ok(Page::render(
            &message.with_link(&format!("{}/sign-in", provider.home), page.t("sign-in")),
        ));
    }
    let next = if next.len() <= LONGEST_NEXT { next.as_str() } else { "/" };
    let fresh = Secret::new("");
    let cookie = cookie(&page, &cookies).unwrap_or(fresh.as_str());
    let visit = app.access.begin_visit(cookie, next, from).await?;
    Ok(match provider.address(&app.fetcher, &visit).await {
        Ok(address) => {
            let cookie = set_cookie(&page.origin, COOKIE, cookie, VISIT_LIFE.as_secs());
            (cookie, Redirect::to(address.as_str())).into_response()
        }
        Err(cause) => failed(&page, &cause, next),
    })
}

pub async fn finish(
    State(app): State<App>,
    page: Page,
    ClientAddress(from): ClientAddress,
    cookies: CookieJar,
    Query(fields): Query<Fields>,
) -> Result<Response, Refusal> {
    let provider = provider(&app)?;
    let stale = || try_again(&page, StatusCode::BAD_REQUEST, page.t("sso-stale"), "/");
    let Some(cookie) = cookie(&page, &cookies) else { return Ok(stale()) };
    let visit = Visit::new(cookie, &fields.state);
    let Some(next) = app.access.end_visit(&visit).await? else { return Ok(stale()) };
    let refused = |text| Ok(try_again(&page, StatusCode::FORBIDDEN, text, &next));

    let identity = match fields.code {
        Some(code) => provider.identify(&app.fetcher, &visit, code).await,
        None if fields.error == "access_denied" => return refused(page.t("sso-denied")),
        None => Err(format!("the provider answered {:.64?}", fields.error).into()),
    };
    let identity = match identity {
        Ok(identity) => identity,
        Err(cause) => return Ok(failed(&page, &cause, &next)),
    };
    match app.access.sign_in_as(&identity, &app.config.entry.registration, from).await? {
        Ok(sign_in) => Ok(enter(&page.origin, &sign_in, &next)),
        Err(Unwelcome::NoVerifiedAddress) => refused(page.t("sso-no-address")),
        Err(Unwelcome::NoAccount(email)) => refused(page.t_with("sso-no-account", "email", email)),
        Err(Unwelcome::AccountLinked(email)) => refused(page.t_with("sso-linked", "email", email)),
        Err(Unwelcome::AccountNotVerified(email)) => {
            refused(page.t_with("sso-not-verified", "email", email))
        }
    }
}

fn failed(page: &Page, cause: &Cause, next: &str) -> Response {
    let first: &(dyn Error + 'static) = cause.as_ref();
    let causes: Vec<_> = std::iter::successors(Some(first), |&cause| cause.source()).collect();
    let is_private = causes
        .iter()
        .any(|cause| matches!(cause.downcast_ref(), Some(tp_fetch::Error::NotPublic(_))));
    let hint = if is_private { ": name the provider with --allow-fetch HOST:PORT" } else { "" };
    let cause = causes.iter().map(ToString::to_string).collect::<Vec<_>>().join(": ");
    tracing::error!(cause, "single sign-on failed{hint}");
    try_again(page, StatusCode::BAD_GATEWAY, page.t("sso-failed"), next)
}

/// The link keeps `next`, so a pending Connect survives a failed attempt.
fn try_again(page: &Page, status: StatusCode, text: String, next: &str) -> Response {
    let query = serde_urlencoded::to_string([("next", next)]).unwrap_or_default();
    let message = Message::new(page, "refused-title", text)
        .with_link(&format!("/sign-in?{query}"), page.t("sign-in"));
    (status, Page::render(&message)).into_response()
}
