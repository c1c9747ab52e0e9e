//! The trash.

use askama::Template;
use axum::extract::{Path, Query, State};
use tp_library::{TRASH_DAYS, Trashed};

use super::Cursor;
use crate::App;
use crate::web::{Page, Result, SignedIn, done};

#[derive(Template)]
#[template(path = "library/trash.html")]
struct TrashPage {
    page: Page,
    documents: Vec<Trashed>,
    next: Option<String>,
}

pub async fn show(
    State(app): State<App>,
    SignedIn { page, owner }: SignedIn,
    Query(cursor): Query<Cursor>,
) -> Result {
    let found = app.library.trash(&owner, &cursor.paging()).await?;
    Ok(Page::render(&TrashPage { page, documents: found.items, next: found.next }))
}

pub async fn restore(
    State(app): State<App>,
    signed_in: SignedIn,
    Path(id): Path<String>,
) -> Result {
    app.library.restore(&signed_in.owner, &id, &tp_library::Intent::default()).await?;
    Ok(done("/trash", "restored&count=1"))
}

pub async fn purge(State(app): State<App>, signed_in: SignedIn, Path(id): Path<String>) -> Result {
    app.library.purge(&signed_in.owner, &id).await?;
    Ok(done("/trash", "purged&count=1"))
}

pub async fn empty(State(app): State<App>, signed_in: SignedIn) -> Result {
    let count = app.library.empty_trash(&signed_in.owner).await?;
    Ok(done("/trash", &format!("purged&count={count}")))
}
