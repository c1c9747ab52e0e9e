//! Imports of whole exports, and their progress.

use axum::Json;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use tp_access::{Caller, Writer};
use tp_library::{Destination, Document, Import, ImportState, Intent, NewImport, Paging};
use utoipa::ToSchema;

use super::extract::{Params, Path};
use super::formats::Reading;
use super::upload::Upload;
use super::{Result, Routes};
use crate::{App, Authenticated};

pub fn routes() -> Routes {
    routes![list_imports, get_import]
}

#[derive(Serialize, ToSchema)]
pub struct Imported {
    import: Import,
    /// The first page, once it is saved.
    document: Option<Document>,
}

impl Imported {
    async fn of(app: &App, caller: &Caller, import: Import) -> Result<Self> {
        let id = import.document_id.as_deref().unwrap_or_default();
        match app.library.document(caller, id).await {
            Ok(document) => Ok(Self { import, document: Some(document) }),
            Err(tp_library::Error::NotFound(_)) => Ok(Self { import, document: None }),
            Err(cause) => Err(cause.into()),
        }
    }
}

/// For an upload that turned out to be an export.
pub async fn start(
    app: &App,
    (writer, intent): (&Writer, &Intent),
    file: std::fs::File,
    upload: Upload,
    folder: Destination,
) -> Result<Response> {
    let reading: Reading = upload.params()?;
    let (read, name) = (reading.options(), reading.name.or(upload.file_name).unwrap_or_default());
    let import = app.library.import(writer, NewImport { file, name, folder, read }, intent).await?;
    let is_job = import.state == ImportState::Running;
    let status = if is_job { StatusCode::ACCEPTED } else { StatusCode::CREATED };
    let location = [(header::LOCATION, format!("/api/v1/imports/{}", import.id))];
    Ok((status, location, Json(Imported::of(app, writer, import).await?)).into_response())
}

#[derive(Serialize, ToSchema)]
struct ImportList {
    imports: Vec<Import>,
    next: Option<String>,
}

/// List the imports of the last 30 days, the newest first
#[utoipa::path(get, path = "/imports", tag = "Documents", params(Paging), responses((status = 200, body = ImportList)))]
async fn list_imports(
    State(app): State<App>,
    Authenticated(caller): Authenticated,
    Params(paging): Params<Paging>,
) -> Result<Json<ImportList>> {
    let page = app.library.imports(&caller, &paging).await?;
    Ok(Json(ImportList { imports: page.items, next: page.next }))
}

/// Get an import's progress and receipt
#[utoipa::path(get, path = "/imports/{id}", tag = "Documents", responses((status = 200, body = Imported)))]
async fn get_import(
    State(app): State<App>,
    Authenticated(caller): Authenticated,
    Path(id): Path<String>,
) -> Result<Json<Imported>> {
    let import = app.library.import_status(&caller, &id).await?;
    Ok(Json(Imported::of(&app, &caller, import).await?))
}
