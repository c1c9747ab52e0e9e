//! Asking for a link by mail: to choose a new password, or to verify one's address.

use askama::Template;
use axum::Form;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::Response;
use tp_access::outbox::Occasion;

use super::{Fields, Passwords};
use crate::web::{Message, Page, SignedIn};
use crate::{App, ClientAddress, Refusal};

pub fn verification_path(link: &str) -> String {
    format!("/account/verify/{link}")
}

#[derive(Template)]
#[template(path = "entry/forgot.html")]
struct ForgotPage {
    page: Page,
}

fn check_mail(app: &App) -> Result<(), Refusal> {
    let message = "This server sends no mail. Ask an administrator.";
    let none = || Refusal::new(StatusCode::NOT_FOUND, "no_mail", message);
    app.config.entry.mailer.as_ref().map(drop).ok_or_else(none)
}

pub(super) async fn show_forgot(
    State(app): State<App>,
    _: Passwords,
    page: Page,
) -> Result<Response, Refusal> {
    check_mail(&app)?;
    Ok(Page::render(&ForgotPage { page }))
}

pub(super) async fn ask_for_reset(
    State(app): State<App>,
    _: Passwords,
    page: Page,
    ClientAddress(from): ClientAddress,
    Form(fields): Form<Fields>,
) -> Result<Response, Refusal> {
    check_mail(&app)?;
    app.access.ask_for_mail(Occasion::Reset, &fields.email, page.language.tag(), from).await?;
    Ok(Page::render(&Message::new(&page, "mailed-title", page.t("mailed-reset"))))
}

pub(super) async fn ask_for_verification(
    State(app): State<App>,
    SignedIn { page, owner }: SignedIn,
    ClientAddress(from): ClientAddress,
) -> Result<Response, Refusal> {
    check_mail(&app)?;
    app.access
        .ask_for_mail(Occasion::Verification, owner.email(), page.language.tag(), from)
        .await?;
    let message = Message::new(&page, "mailed-title", page.t("mailed-link"));
    Ok(Page::render(&message.with_link("/account", page.t("account"))))
}

/// A mail scanner that follows the link is not signed in, and so changes nothing.
pub(super) async fn verify(
    State(app): State<App>,
    SignedIn { page, owner }: SignedIn,
    Path(link): Path<String>,
) -> Result<Response, Refusal> {
    app.access.verify_address(&owner, &link).await?;
    let message = Message::new(&page, "verified-title", page.t("verified-text"));
    Ok(Page::render(&message.with_link("/", page.t("to-start"))))
}
