//! Imports and their progress. The upload itself goes to REST, which spools it to disk.

use askama::Template;
use axum::extract::State;
use tp_library::{Import, ImportState, Paging};

use crate::App;
use crate::web::{Page, Result, SignedIn};

#[derive(Template)]
#[template(path = "library/imports.html")]
struct ImportsPage {
    page: Page,
    imports: Vec<Import>,
}

pub async fn show(State(app): State<App>, SignedIn { page, owner }: SignedIn) -> Result {
    let imports = app.library.imports(&owner, &Paging::first(20)).await?.items;
    Ok(Page::render(&ImportsPage { page, imports }))
}
