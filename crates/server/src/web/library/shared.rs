//! What others share with the account, and what it shares.

use askama::Template;
use axum::extract::{Query, State};
use tp_library::{Mode, SharedItem, SharedWithMe, SubjectKind};

use super::Cursor;
use crate::App;
use crate::web::{Page, Result, SignedIn};

#[derive(Template)]
#[template(path = "library/shared_with_me.html")]
struct WithMePage {
    page: Page,
    items: Vec<SharedWithMe>,
    next: Option<String>,
}

#[derive(Template)]
#[template(path = "library/shared_by_me.html")]
struct ByMePage {
    page: Page,
    items: Vec<SharedItem>,
    next: Option<String>,
}

pub async fn with_me(
    State(app): State<App>,
    SignedIn { page, owner }: SignedIn,
    Query(cursor): Query<Cursor>,
) -> Result {
    let found = app.library.shared_with_me(&owner, &cursor.paging()).await?;
    Ok(Page::render(&WithMePage { page, items: found.items, next: found.next }))
}

pub async fn by_me(
    State(app): State<App>,
    SignedIn { page, owner }: SignedIn,
    Query(cursor): Query<Cursor>,
) -> Result {
    let found = app.library.shared(&owner, &cursor.paging()).await?;
    Ok(Page::render(&ByMePage { page, items: found.items, next: found.next }))
}
