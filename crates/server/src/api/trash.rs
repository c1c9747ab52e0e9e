//! The trash.

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use tp_library::{Paging, Restored, TRASH_DAYS, Trashed};
use utoipa::ToSchema;

use super::extract::{Confirm, Params, Path, Writing};
use super::{DONE, Deleted, Done, Result, Routes};
use crate::{App, Authenticated};

pub fn routes() -> Routes {
    routes![list_trash, empty_trash, restore_document, purge_document]
}

#[derive(Serialize, ToSchema)]
struct TrashList {
    documents: Vec<Trashed>,
    /// How long a document stays.
    days: u64,
    next: Option<String>,
}

/// List the trash, the last deleted first
#[utoipa::path(get, path = "/trash", tag = "Trash", params(Paging), responses((status = 200, body = TrashList)))]
async fn list_trash(
    State(app): State<App>,
    Authenticated(caller): Authenticated,
    Params(paging): Params<Paging>,
) -> Result<Json<TrashList>> {
    let page = app.library.trash(&caller, &paging.or_most()).await?;
    Ok(Json(TrashList { documents: page.items, days: TRASH_DAYS, next: page.next }))
}

/// Empty the trash for good
#[utoipa::path(delete, path = "/trash", tag = "Trash", responses((status = 200, body = Deleted)))]
async fn empty_trash(State(app): State<App>, Writing(writer, _): Writing) -> Result<Json<Deleted>> {
    Ok(Json(Deleted { ok: true, deleted: app.library.empty_trash(&writer).await? }))
}

#[derive(Serialize, ToSchema)]
struct Restoration {
    /// False while it waits for `approval`.
    ok: bool,
    #[serde(flatten)]
    restored: Restored,
}

/// Restore a document
///
/// It comes back with its id, link, readers, revisions and folder.
#[utoipa::path(post, path = "/trash/{id}/restore", tag = "Trash", params(Confirm), responses((status = 200, body = Restoration)))]
async fn restore_document(
    State(app): State<App>,
    Writing(writer, intent): Writing,
    Path(id): Path<String>,
) -> Result<Json<Restoration>> {
    let restored = app.library.restore(&writer, &id, &intent).await?;
    Ok(Json(Restoration { ok: restored.approval.is_none(), restored }))
}

/// Erase a document of the trash for good
#[utoipa::path(delete, path = "/trash/{id}", tag = "Trash", responses((status = 200, body = Done)))]
async fn purge_document(
    State(app): State<App>,
    Writing(writer, _): Writing,
    Path(id): Path<String>,
) -> Result<Json<Done>> {
    app.library.purge(&writer, &id).await?;
    Ok(DONE)
}
