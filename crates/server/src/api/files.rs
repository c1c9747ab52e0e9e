//! A document's pictures and original, and the headers that users' bytes are served with.
//!
//! `nosniff` and a sandboxing policy are every answer's default.

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use tp_library::{File, Picture, Rendered};
use tp_tree::Assets;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::extract::Path;
use super::upload::Binary;
use super::{Result, Routes};
use crate::{App, Authenticated};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_pictures))
        .routes(routes!(get_picture))
        .routes(routes!(get_original))
}

/// A download.
pub fn attachment(file: File) -> Response {
    download(&file.name, file.media_type, file.bytes.into())
}

pub fn download(name: &str, media_type: String, body: axum::body::Body) -> Response {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');
    let name = name.replace(['/', '\\'], "-");
    let plain = name.replace(|c: char| !c.is_ascii_alphanumeric() && !" .-_()".contains(c), "_");
    let disposition = format!(
        "attachment; filename=\"{plain}\"; filename*=UTF-8''{}",
        utf8_percent_encode(&name, ESCAPED)
    );
    ([(header::CONTENT_TYPE, media_type), (header::CONTENT_DISPOSITION, disposition)], body)
        .into_response()
}

pub fn rendered_response(Rendered { name, converted }: Rendered) -> Response {
    let notes = [("textport-notes", converted.receipt.notes.len().to_string())];
    (
        notes,
        attachment(File {
            name,
            media_type: converted.to.media_type().into(),
            bytes: converted.bytes,
        }),
    )
        .into_response()
}

pub fn picture_response(file: File) -> Response {
    if !file.media_type.starts_with("image/") {
        return attachment(file);
    }
    // A drawing needs its own styles, and must still run no script when it is opened by itself.
    let policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox".to_owned();
    (
        [(header::CONTENT_TYPE, file.media_type), (header::CONTENT_SECURITY_POLICY, policy)],
        file.bytes,
    )
        .into_response()
}

#[derive(Serialize, ToSchema)]
struct PictureList {
    pictures: Vec<Picture>,
}

/// List a document's pictures
#[utoipa::path(get, path = "/documents/{id}/images", tag = "Documents", responses((status = 200, body = PictureList)))]
async fn list_pictures(
    State(app): State<App>,
    Authenticated(caller): Authenticated,
    Path(id): Path<String>,
) -> Result<Json<PictureList>> {
    Ok(Json(PictureList { pictures: app.library.pictures(&caller, &id).await? }))
}

/// Get a picture
///
/// Its address is the document's, followed by the target that the text names it by.
#[utoipa::path(get, path = "/documents/{id}/images/{file}", tag = "Documents", responses((status = 200, body = Binary, content_type = "*/*")))]
async fn get_picture(
    State(app): State<App>,
    Authenticated(caller): Authenticated,
    Path((id, file)): Path<(String, String)>,
) -> Result<Response> {
    Ok(picture_response(
        app.library.picture(&caller, &id, &format!("{}/{file}", Assets::FOLDER)).await?,
    ))
}

/// Download the file that a document was converted from
#[utoipa::path(get, path = "/documents/{id}/original", tag = "Documents", responses((status = 200, body = Binary, content_type = "application/octet-stream")))]
async fn get_original(
    State(app): State<App>,
    Authenticated(caller): Authenticated,
    Path(id): Path<String>,
) -> Result<Response> {
    Ok(attachment(app.library.original(&caller, &id).await?))
}
