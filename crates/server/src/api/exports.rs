//! A folder or the whole account as a zip.

use axum::extract::State;
use axum::response::Response;
use serde::Deserialize;
use utoipa::IntoParams;

use super::extract::Params;
use super::upload::Binary;
use super::{Result, Routes, archive_response};
use crate::{App, Authenticated};

pub fn routes() -> Routes {
    routes![export]
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Extent {
    /// A folder's id. Without it, the whole account.
    folder: Option<String>,
}

/// Download Markdown, pictures and originals as a zip
///
/// It opens as a vault in Obsidian, and posting it to `/documents` brings it back unchanged.
#[utoipa::path(get, path = "/export", tag = "Folders", params(Extent), responses((status = 200, body = Binary, content_type = "application/zip")))]
async fn export(
    State(app): State<App>,
    Authenticated(caller): Authenticated,
    Params(Extent { folder }): Params<Extent>,
) -> Result<Response> {
    Ok(archive_response(app.library.export(&caller, folder.as_deref()).await?))
}
