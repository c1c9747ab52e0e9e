//! The password, the sign-ins, and leaving.

use askama::Template;
use axum::Form;
use axum::extract::{Path, State};
use axum::response::IntoResponse;
use serde::Deserialize;
use tp_access::{SignIn, normal_email};
use tp_library::{Error, Usage};

use crate::App;
use crate::credentials::sign_in_cookie;
use crate::entry::Passwords;
use crate::web::{Page, Result, SignedIn, done};

#[derive(Template)]
#[template(path = "account/settings.html")]
struct SettingsPage<'a> {
    page: Page,
    email: &'a str,
    has_password: bool,
    is_verified: bool,
    has_mail: bool,
    sign_ins: Vec<SignIn>,
    usage: Usage,
}

#[derive(Template)]
#[template(path = "account/delete.html")]
struct DeletePage {
    page: Page,
    has_password: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Fields {
    email: String,
    password: String,
    new_password: String,
}

pub async fn show(State(app): State<App>, SignedIn { page, owner }: SignedIn) -> Result {
    Ok(Page::render(&SettingsPage {
        page,
        email: owner.email(),
        has_password: !app.config.entry.no_passwords && app.access.has_password(&owner).await?,
        is_verified: owner.is_verified(),
        has_mail: app.config.entry.mailer.is_some(),
        sign_ins: app.access.sign_ins(&owner).await?,
        usage: app.library.usage(&owner).await?,
    }))
}

pub async fn change_password(
    State(app): State<App>,
    _: Passwords,
    SignedIn { owner, .. }: SignedIn,
    Form(fields): Form<Fields>,
) -> Result {
    app.access.change_password(&owner, &fields.password, &fields.new_password).await?;
    Ok(done("/account", "password"))
}

pub async fn end_sign_in(
    State(app): State<App>,
    SignedIn { owner, .. }: SignedIn,
    Path(id): Path<String>,
) -> Result {
    app.access.end_sign_in(&owner, &id).await?;
    Ok(done("/account", "signed-out"))
}

pub async fn ask_to_delete(State(app): State<App>, SignedIn { page, owner }: SignedIn) -> Result {
    Ok(Page::render(&DeletePage { page, has_password: app.access.has_password(&owner).await? }))
}

pub async fn delete(
    State(app): State<App>,
    SignedIn { page, owner }: SignedIn,
    Form(fields): Form<Fields>,
) -> Result {
    if normal_email(&fields.email).as_deref() != Some(owner.email()) {
        return Err(Error::invalid(page.t("delete-account-mismatch")).into());
    }
    let leaving = app.access.confirm_leaving(&owner, &fields.password).await?;
    app.library.delete_account(leaving).await?;
    Ok((sign_in_cookie(&page.origin, "", 0), done("/sign-in", "account-deleted")).into_response())
}
