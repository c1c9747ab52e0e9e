//! Reads, moves and deletes documents.

use axum::Json;
use axum::extract::State;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use tp_access::Caller;
use tp_library::{FullDocument, Moved, TRASH_DAYS};
use utoipa::ToSchema;

use super::extract::{Body, Confirm, IfMatch, Params, Path, Writing, etag};
use super::formats::Layout;
use super::upload::Binary;
use super::{Result, Routes, invalid, rendered_response};
use crate::{App, Authenticated};

const MAX_MOVED: usize = 5000;

pub fn routes() -> Routes {
    routes![get_document, delete_document, move_documents]
}

#[derive(Serialize, ToSchema)]
struct OneDocument {
    document: FullDocument,
}

/// Read a document
#[utoipa::path(get, path = "/documents/{id}", tag = "Documents",
    responses((status = 200, body = OneDocument, headers(("ETag" = String, description = "Its revision")))))]
async fn get_document(
    State(app): State<App>,
    Authenticated(caller): Authenticated,
    Path(id): Path<String>,
    Params(layout): Params<Layout>,
) -> Result<Response> {
    // The router cannot split one part of a path.
    if let Some((id, format)) = id.split_once('.') {
        return download_document(&app, &caller, id, format, layout).await;
    }
    let document = app.library.read(&caller, &id).await?;
    Ok((etag(document.document.revision), Json(OneDocument { document })).into_response())
}

/// Download a document in any format
#[utoipa::path(get, path = "/api/v1/documents/{id}.{format}", tag = "Documents",
    params(("format" = String, Path, description = "Any that `/convert` takes as `to`", example = "docx"), Layout),
    responses((status = 200, body = Binary, content_type = "*/*")))]
pub(super) async fn download_document(
    app: &App,
    caller: &Caller,
    id: &str,
    format: &str,
    layout: Layout,
) -> Result<Response> {
    Ok(rendered_response(app.library.render(caller, id, layout.output(Some(format))?).await?))
}

#[derive(Serialize, ToSchema)]
struct InTrash {
    ok: bool,
    trashed: bool,
    /// How long it can be restored.
    days: u64,
}

/// Move a document to the trash
#[utoipa::path(delete, path = "/documents/{id}", tag = "Documents", params(IfMatch, Confirm), responses((status = 200, body = InTrash)))]
async fn delete_document(
    State(app): State<App>,
    Writing(writer, intent): Writing,
    Path(id): Path<String>,
    expected: IfMatch,
) -> Result<Json<InTrash>> {
    app.library.delete_unless_changed(&writer, &id, expected.revision, &intent).await?;
    Ok(Json(InTrash { ok: true, trashed: true, days: TRASH_DAYS }))
}

#[derive(Deserialize, ToSchema)]
struct Move {
    #[schema(min_items = 1, max_items = 5000)]
    ids: Vec<String>,
    /// Null takes them out of their folders.
    #[serde(deserialize_with = "Option::deserialize")]
    #[schema(required)]
    folder_id: Option<String>,
}

/// Move documents to a folder
///
/// Ids that are not the account's are passed over.
#[utoipa::path(patch, path = "/documents/move", tag = "Documents", params(Confirm), request_body = Move, responses((status = 200, body = Moved)))]
async fn move_documents(
    State(app): State<App>,
    Writing(writer, intent): Writing,
    Body(request): Body<Move>,
) -> Result<Json<Moved>> {
    if !(1..=MAX_MOVED).contains(&request.ids.len()) {
        return Err(invalid(format!("Give between 1 and {MAX_MOVED} ids.")));
    }
    Ok(Json(
        app.library
            .move_documents(&writer, &request.ids, &request.folder_id.into(), &intent)
            .await?,
    ))
}
