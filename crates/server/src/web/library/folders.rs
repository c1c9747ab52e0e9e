//! Making, renaming, moving and deleting a folder.

use askama::Template;
use axum::Form;
use axum::extract::{Path, Query, State};
use serde::Deserialize;
use tp_library::{FolderChange, Intent, NewFolder};

use super::{Place, folder_address, given};
use crate::App;
use crate::web::{Page, Result, SignedIn, done};

#[derive(Template)]
#[template(path = "library/folder.html")]
struct FolderPage {
    page: Page,
    place: Place,
    /// Empty for a new folder.
    id: String,
    fields: Fields,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Fields {
    name: String,
    parent: String,
    with_documents: bool,
}

pub async fn ask_name(
    State(app): State<App>,
    SignedIn { page, owner }: SignedIn,
    Query(fields): Query<Fields>,
) -> Result {
    let place = Place::load(&app, &owner, None).await?;
    Ok(Page::render(&FolderPage { page, place, id: String::new(), fields }))
}

pub async fn create(
    State(app): State<App>,
    SignedIn { owner, .. }: SignedIn,
    Form(Fields { name, parent, .. }): Form<Fields>,
) -> Result {
    let new = NewFolder { id: None, parent_id: given(parent), name, source: None };
    let folder = app.library.create_folder(&owner, new, &Intent::default()).await?;
    Ok(done(&folder_address(Some(&folder.id)), "saved"))
}

pub async fn settings(
    State(app): State<App>,
    SignedIn { page, owner }: SignedIn,
    Path(id): Path<String>,
) -> Result {
    let folder = app.library.folder(&owner, &id).await?;
    let parent = folder.parent_id.unwrap_or_default();
    let fields = Fields { name: folder.name, parent, with_documents: false };
    let place = Place::load(&app, &owner, None).await?;
    Ok(Page::render(&FolderPage { page, place, id, fields }))
}

pub async fn change(
    State(app): State<App>,
    SignedIn { owner, .. }: SignedIn,
    Path(id): Path<String>,
    Form(Fields { name, parent, .. }): Form<Fields>,
) -> Result {
    let change = FolderChange { name: Some(name), parent: Some(given(parent).into()) };
    app.library.update_folder(&owner, &id, change, &Intent::default()).await?;
    Ok(done(&folder_address(Some(&id)), "saved"))
}

pub async fn delete(
    State(app): State<App>,
    SignedIn { owner, .. }: SignedIn,
    Path(id): Path<String>,
    Form(fields): Form<Fields>,
) -> Result {
    let parent = app.library.folder(&owner, &id).await?.parent_id;
    let count =
        app.library.delete_folder(&owner, &id, fields.with_documents, &Intent::default()).await?;
    Ok(done(&folder_address(parent.as_deref()), &format!("folder-deleted&count={count}")))
}
