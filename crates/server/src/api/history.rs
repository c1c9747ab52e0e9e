//! A document's revisions, and the versions that `replaces` connects it to.

use axum::Json;
use axum::extract::State;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use tp_library::{Comparison, FullRevision, Paging, Revision, Updated, Version};
use utoipa::{IntoParams, ToSchema};

use super::extract::{Confirm, IfMatch, Params, Path, Retry, Writing, etag};
use super::{DONE, Done, Result, Routes};
use crate::{App, Authenticated};

pub fn routes() -> Routes {
    routes![
        list_revisions,
        get_revision,
        delete_revision,
        compare_revision,
        restore_revision,
        list_versions
    ]
}

#[derive(Serialize, ToSchema)]
struct RevisionList {
    revisions: Vec<Revision>,
    next: Option<String>,
}

/// List a document's earlier texts, newest first
#[utoipa::path(get, path = "/documents/{id}/revisions", tag = "History", params(Paging), responses((status = 200, body = RevisionList)))]
async fn list_revisions(
    State(app): State<App>,
    Authenticated(caller): Authenticated,
    Path(id): Path<String>,
    Params(paging): Params<Paging>,
) -> Result<Json<RevisionList>> {
    let page = app.library.revisions(&caller, &id, &paging).await?;
    Ok(Json(RevisionList { revisions: page.items, next: page.next }))
}

#[derive(Serialize, ToSchema)]
struct OneRevision {
    revision: FullRevision,
}

/// Read a revision
///
/// A revision can be named by its id or by its number.
#[utoipa::path(get, path = "/documents/{id}/revisions/{revision}", tag = "History", responses((status = 200, body = OneRevision)))]
async fn get_revision(
    State(app): State<App>,
    Authenticated(caller): Authenticated,
    Path((id, revision)): Path<(String, String)>,
) -> Result<Json<OneRevision>> {
    Ok(Json(OneRevision { revision: app.library.revision(&caller, &id, &revision).await? }))
}

/// Erase a revision for good
#[utoipa::path(delete, path = "/documents/{id}/revisions/{revision}", tag = "History", responses((status = 200, body = Done)))]
async fn delete_revision(
    State(app): State<App>,
    Writing(writer, _): Writing,
    Path((id, revision)): Path<(String, String)>,
) -> Result<Json<Done>> {
    app.library.delete_revision(&writer, &id, &revision).await?;
    Ok(DONE)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Against {
    /// Another revision. Without it, the current text.
    to: Option<String>,
}

/// See what changed since a revision
#[utoipa::path(get, path = "/documents/{id}/revisions/{revision}/diff", tag = "History", params(Against), responses((status = 200, body = Comparison)))]
async fn compare_revision(
    State(app): State<App>,
    Authenticated(caller): Authenticated,
    Path((id, revision)): Path<(String, String)>,
    Params(against): Params<Against>,
) -> Result<Json<Comparison>> {
    Ok(Json(app.library.compare(&caller, &id, &revision, against.to.as_deref()).await?))
}

/// Restore a revision
///
/// Its text, name and original become the current ones, as one more edit.
#[utoipa::path(post, path = "/documents/{id}/revisions/{revision}/restore", tag = "History", params(IfMatch, Confirm, Retry), responses((status = 200, body = Updated)))]
async fn restore_revision(
    State(app): State<App>,
    Writing(writer, intent): Writing,
    Path((id, revision)): Path<(String, String)>,
    expected: IfMatch,
) -> Result<Response> {
    let updated =
        app.library.restore_revision(&writer, &id, &revision, expected.revision, &intent).await?;
    Ok((etag(updated.document.revision), Json(updated)).into_response())
}

#[derive(Serialize, ToSchema)]
struct VersionList {
    versions: Vec<Version>,
    next: Option<String>,
}

/// List the documents that `replaces` connects, oldest first
#[utoipa::path(get, path = "/documents/{id}/versions", tag = "History", params(Paging), responses((status = 200, body = VersionList)))]
async fn list_versions(
    State(app): State<App>,
    Authenticated(caller): Authenticated,
    Path(id): Path<String>,
    Params(paging): Params<Paging>,
) -> Result<Json<VersionList>> {
    let page = app.library.versions(&caller, &id, &paging.or_most()).await?;
    Ok(Json(VersionList { versions: page.items, next: page.next }))
}
