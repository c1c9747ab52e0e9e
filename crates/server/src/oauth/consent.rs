//! The page with the Connect button, and its form.

use askama::Template;
use axum::Form;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::Response;
use serde::Deserialize;
use tp_access::oauth::{AuthorizeError, Decision, Outcome, Parameters, RedirectKind, Request};

use super::{endpoints, way_back};
use crate::web::{self, Message, Page};
use crate::{App, ClientAddress, Refusal};

#[derive(Template)]
#[template(path = "consent.html")]
struct ConsentPage<'a> {
    page: &'a Page,
    request: &'a Request,
    email: &'a str,
    form: &'a str,
    /// This page's own address, to come back to with another account.
    address: &'a Uri,
}

/// Spends nothing, because some clients fetch the address before the browser does.
pub async fn show(
    State(app): State<App>,
    page: Page,
    ClientAddress(from): ClientAddress,
    address: Uri,
    headers: HeaderMap,
) -> Result<Response, Refusal> {
    let parameters = Parameters::from_form(address.query().unwrap_or_default().as_bytes());
    let documents = app.config.client_documents.then_some(&app.fetcher);
    let request = match app
        .access
        .check_authorization(&parameters, page.origin.as_str(), documents, from)
        .await
    {
        Ok(request) => request,
        Err(refused) => return refuse(&page, &headers, refused),
    };
    let Some(owner) = &page.owner else { return Ok(web::sign_in_first(Some(&address))) };
    let form = app.access.show_consent(owner, &request).await?;
    let consent = ConsentPage {
        page: &page,
        request: &request,
        email: owner.email(),
        form: form.as_str(),
        address: &address,
    };
    let mut response = Page::render(&consent);
    let policy = web::policy(request.redirect.policy_source().as_deref());
    response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy);
    Ok(response)
}

/// Anyone can register an address, so a stranger's link must not bounce a visitor there unasked.
fn refuse(page: &Page, headers: &HeaderMap, refused: AuthorizeError) -> Result<Response, Refusal> {
    let refusal = endpoints::refusal(refused.error);
    let Some(way_back) = refused.way_back else { return Err(refusal) };
    if page.owner.is_some() || way_back.to.kind() == RedirectKind::Loopback {
        return Ok(way_back::send(page, headers, &way_back));
    }
    let message = Message::new(page, "refused-title", refusal.message.clone());
    Ok(refusal.with_body(Page::render(&way_back::link(message, page, &way_back))))
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Fields {
    form: String,
    decision: String,
    read_only: Option<String>,
}

pub async fn decide(
    State(app): State<App>,
    page: Page,
    headers: HeaderMap,
    Form(fields): Form<Fields>,
) -> Result<Response, Refusal> {
    let start_again = |status, code, cause| {
        Refusal::new(status, code, format!("{cause} Start again from your assistant."))
    };
    let not_shown = || {
        start_again(
            StatusCode::FORBIDDEN,
            "consent_not_shown",
            "This page was not shown to the account that is signed in now.",
        )
    };
    let owner = page.owner.as_ref().ok_or_else(not_shown)?;
    let decision = match fields.decision.as_str() {
        "connect" => Decision::Connect { read_only: fields.read_only.is_some() },
        _ => Decision::Cancel,
    };
    match app.access.decide(owner, &fields.form, decision).await? {
        Outcome::Decided(way_back) => Ok(way_back::send(&page, &headers, &way_back)),
        Outcome::AlreadyConnected => {
            Ok(Page::render(&Message::new(&page, "connected-title", page.t("connected-text"))))
        }
        Outcome::NotShown => Err(not_shown()),
        Outcome::Expired => {
            Err(start_again(StatusCode::BAD_REQUEST, "consent_expired", "This page has expired."))
        }
    }
}
