//! The link that `tp serve` prints while nobody can sign in.

use askama::Template;
use axum::Form;
use axum::extract::{Path, State};
use axum::response::Response;
use tp_access::Error;
use tp_access::secret::Secret;

use super::{Fields, enter_as};
use crate::web::Page;
use crate::{App, Refusal};

pub const PATH: &str = "/first-account/{link}";

pub fn first_account_url(origin: &str, link: &Secret) -> String {
    format!("{origin}{}", PATH.replace("{link}", link.as_str()))
}

#[derive(Template)]
#[template(path = "entry/first_account.html")]
struct FirstAccountPage {
    page: Page,
    email: String,
    error: Option<String>,
}

pub(super) async fn show(
    State(app): State<App>,
    page: Page,
    Path(link): Path<String>,
) -> Result<Response, Refusal> {
    app.access.check_first_account_link(&link).await?;
    Ok(Page::render(&FirstAccountPage { page, email: String::new(), error: None }))
}

pub(super) async fn create(
    State(app): State<App>,
    page: Page,
    Path(link): Path<String>,
    Form(Fields { email, password, .. }): Form<Fields>,
) -> Result<Response, Refusal> {
    match app.access.add_first_account(&link, &email, &password).await {
        Ok(account) => enter_as(&app, &page.origin, &account, "/account/connector").await,
        Err(error @ (Error::BadEmail | Error::PasswordLength)) => {
            let refusal = Refusal::from(error);
            let error = Some(page.explain(&refusal));
            Ok(refusal.with_body(Page::render(&FirstAccountPage { page, email, error })))
        }
        Err(error) => Err(error.into()),
    }
}
