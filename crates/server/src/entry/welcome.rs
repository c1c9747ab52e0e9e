//! The page behind an invitation or a reset link, on which someone chooses a password.

use askama::Template;
use axum::Form;
use axum::extract::{Path, State};
use axum::response::Response;
use tp_access::secret::Secret;
use tp_access::{AccountLink, Error, LinkPurpose};

use super::{Fields, Passwords, enter_as};
use crate::web::Page;
use crate::{App, Origin, PublicUrl, Refusal};

pub const PATH: &str = "/welcome/{link}";

/// The link travels, so it names the server's public address if there is one.
pub fn account_link_url(app: &App, origin: &Origin, link: &Secret) -> String {
    let public = app.config.public_urls.iter().find_map(PublicUrl::origin);
    format!("{}{}", public.as_ref().unwrap_or(origin), PATH.replace("{link}", link.as_str()))
}

#[derive(Template)]
#[template(path = "entry/welcome.html")]
struct WelcomePage {
    page: Page,
    link: AccountLink,
    error: Option<String>,
}

impl WelcomePage {
    fn heading(&self) -> String {
        let invited = self.link.purpose == LinkPurpose::Invitation;
        self.page.t(if invited { "first-account" } else { "reset-title" })
    }
}

pub(super) async fn show(
    State(app): State<App>,
    _: Passwords,
    page: Page,
    Path(secret): Path<String>,
) -> Result<Response, Refusal> {
    let link = app.access.account_link(&secret).await?;
    Ok(Page::render(&WelcomePage { page, link, error: None }))
}

pub(super) async fn accept(
    State(app): State<App>,
    _: Passwords,
    page: Page,
    Path(secret): Path<String>,
    Form(fields): Form<Fields>,
) -> Result<Response, Refusal> {
    match app.access.accept_link(&secret, &fields.password).await {
        Ok(account) => enter_as(&app, &page.origin, &account, "/").await,
        Err(error @ Error::PasswordLength) => {
            let (refusal, link) = (Refusal::from(error), app.access.account_link(&secret).await?);
            let error = Some(page.explain(&refusal));
            Ok(refusal.with_body(Page::render(&WelcomePage { page, link, error })))
        }
        Err(error) => Err(error.into()),
    }
}
