//! The link that `tp serve` prints while nobody can sign in.

use askama::Template;
use axum::Form;
use axum::extract::{Path, State};
use axum::response::Response;
use serde::Deserialize;
use tp_access::secret::Secret;
use tp_access::{Error, password};

use super::{Page, sign_in};
use crate::{App, Refusal};

pub const PATH: &str = "/first-account/{link}";

pub fn first_account_url(origin: &str, link: &Secret) -> String {
    format!("{origin}{}", PATH.replace("{link}", link.as_str()))
}

#[derive(Template)]
#[template(path = "first_account.html")]
struct FirstAccountPage {
    page: Page,
    email: String,
    error: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Fields {
    email: String,
    password: String,
}

pub async fn show(
    State(app): State<App>,
    page: Page,
    Path(link): Path<String>,
) -> Result<Response, Refusal> {
    app.access.check_first_account_link(&link).await?;
    Ok(Page::render(&FirstAccountPage { page, email: String::new(), error: None }))
}

pub async fn create(
    State(app): State<App>,
    page: Page,
    Path(link): Path<String>,
    Form(Fields { email, password }): Form<Fields>,
) -> Result<Response, Refusal> {
    match app.access.add_first_account(&link, &email, &password).await {
        Ok(account) => {
            let cookie = app.access.start_sign_in(&account).await?;
            Ok(sign_in::enter(&page.origin, &cookie, "/account/connector"))
        }
        Err(error @ (Error::BadEmail | Error::PasswordLength)) => {
            let refusal = Refusal::from(error);
            let error = Some(page.explain(&refusal));
            Ok(refusal.with_body(Page::render(&FirstAccountPage { page, email, error })))
        }
        Err(error) => Err(error.into()),
    }
}
