//! Making one's own account. With mail the address is verified first; without, it is only claimed.

use askama::Template;
use axum::Form;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::Response;
use tp_access::outbox::Occasion;

use super::{Fields, Passwords, enter_as};
use crate::web::{Message, Page};
use crate::{App, ClientAddress, Refusal};

#[derive(Template)]
#[template(path = "entry/register.html")]
struct RegisterPage {
    page: Page,
    fields: Fields,
    by_mail: bool,
    error: Option<String>,
}

fn closed() -> Refusal {
    let message = "An account for this address needs an invitation. Ask an administrator.";
    Refusal::new(StatusCode::FORBIDDEN, "registration_closed", message)
}

fn form(app: &App, page: Page, fields: Fields, error: Option<String>) -> Response {
    Page::render(&RegisterPage { page, fields, by_mail: app.config.entry.mailer.is_some(), error })
}

pub(super) async fn show(
    State(app): State<App>,
    _: Passwords,
    page: Page,
    Query(fields): Query<Fields>,
) -> Result<Response, Refusal> {
    app.config
        .entry
        .has_registration_form()
        .then(|| form(&app, page, fields, None))
        .ok_or_else(closed)
}

pub(super) async fn submit(
    State(app): State<App>,
    _: Passwords,
    page: Page,
    from: ClientAddress,
    Form(fields): Form<Fields>,
) -> Result<Response, Refusal> {
    if !app.config.entry.has_registration_form() {
        return Err(closed());
    }
    Ok(match register(&app, &page, &fields, from).await {
        Ok(response) => response,
        Err(refusal) => {
            let error = Some(page.explain(&refusal));
            refusal.with_body(form(&app, page, fields, error))
        }
    })
}

async fn register(
    app: &App,
    page: &Page,
    fields: &Fields,
    ClientAddress(from): ClientAddress,
) -> Result<Response, Refusal> {
    if !app.access.may_register(&app.config.entry.registration, &fields.email).await? {
        return Err(closed());
    }
    if app.config.entry.mailer.is_some() {
        app.access
            .ask_for_mail(Occasion::Registration, &fields.email, page.language.tag(), from)
            .await?;
        return Ok(Page::render(&Message::new(page, "mailed-title", page.t("mailed-link"))));
    }
    let account = app.access.add_unverified_account(&fields.email, &fields.password, from).await?;
    enter_as(app, &page.origin, &account, &fields.next).await
}
