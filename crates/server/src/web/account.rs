use askama::Template;
use axum::response::Response;

use super::{Page, SignedIn};

#[derive(Template)]
#[template(path = "account.html")]
struct AccountPage<'a> {
    page: Page,
    email: &'a str,
}

pub async fn show(SignedIn { page, owner }: SignedIn) -> Response {
    Page::render(&AccountPage { page, email: owner.email() })
}
