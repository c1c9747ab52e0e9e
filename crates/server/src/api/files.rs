//! A document's pictures and original.

use axum::Json;
use axum::extract::State;
use axum::response::Response;
use serde::Serialize;
use tp_library::Picture;
use tp_tree::Assets;
use utoipa::ToSchema;

use super::extract::Path;
use super::upload::Binary;
use super::{Result, Routes, attachment, picture_response};
use crate::{App, Authenticated};

pub fn routes() -> Routes {
    routes![list_pictures, get_picture, get_original]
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
