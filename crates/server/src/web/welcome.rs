//! The page behind an invitation or a reset link, on which someone chooses a password.

use askama::Template;
use axum::Form;
use axum::extract::{Path, State};
use serde::Deserialize;
use tp_access::secret::Secret;
use tp_access::{AccountLink, Error, LinkPurpose, password};

use super::{Page, Result, sign_in};
use crate::entry::Passwords;
use crate::{App, Origin, PublicUrl, Refusal};

pub const PATH: &str = "/welcome/{link}";

/// The link travels, so it names the server's public address if there is one.
pub fn account_link_url(app: &App, origin: &Origin, link: &Secret) -> String {
    let public = app.config.public_urls.iter().find_map(PublicUrl::origin);
    format!("{}{}", public.as_ref().unwrap_or(origin), PATH.replace("{link}", link.as_str()))
}

#[derive(Template)]
#[template(path = "welcome.html")]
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

pub async fn show(
    State(app): State<App>,
    _: Passwords,
    page: Page,
    Path(secret): Path<String>,
) -> Result {
    let link = app.access.account_link(&secret).await?;
    Ok(Page::render(&WelcomePage { page, link, error: None }))
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Fields {
    password: String,
}

pub async fn accept(
    State(app): State<App>,
    _: Passwords,
    page: Page,
    Path(secret): Path<String>,
    Form(fields): Form<Fields>,
) -> Result {
    match app.access.accept_link(&secret, &fields.password).await {
        Ok(account) => {
            Ok(sign_in::enter(&page.origin, &app.access.start_sign_in(&account).await?, "/"))
        }
        Err(error @ Error::PasswordLength) => {
            let (refusal, link) = (Refusal::from(error), app.access.account_link(&secret).await?);
            let error = Some(page.explain(&refusal));
            Ok(refusal.with_body(Page::render(&WelcomePage { page, link, error })))
        }
        Err(error) => Err(error.into()),
    }
}
