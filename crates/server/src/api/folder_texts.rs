//! Everything below a folder, with its Markdown, in pages.

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use tp_library::{Branch, Document};
use utoipa::{IntoParams, ToSchema};

use super::extract::{Params, Path};
use super::{Result, Routes};
use crate::{App, Authenticated};

pub fn routes() -> Routes {
    routes![folder_texts]
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct After {
    /// The `next` of the page before.
    after: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct FolderTexts {
    /// On the first page only.
    #[serde(skip_serializing_if = "Option::is_none")]
    folders: Option<Vec<FolderName>>,
    documents: Vec<FiledText>,
    next: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct FolderName {
    id: String,
    parent_id: Option<String>,
    name: String,
}

#[derive(Serialize, ToSchema)]
struct FiledText {
    id: String,
    name: String,
    folder_id: Option<String>,
    position: Option<i64>,
    markdown: String,
}

/// Read all the Markdown below a folder
#[utoipa::path(get, path = "/folders/{id}/export", tag = "Folders", params(After), responses((status = 200, body = FolderTexts)))]
async fn folder_texts(
    State(app): State<App>,
    Authenticated(caller): Authenticated,
    Path(id): Path<String>,
    Params(After { after }): Params<After>,
) -> Result<Json<FolderTexts>> {
    let mut folders = None;
    if after.as_deref().is_none_or(str::is_empty) {
        let tree = app.library.folder_tree(&caller).await?;
        let below = tree.walk(Some(&id)).into_iter().map(|(_, branch)| branch.clone());
        let name = |Branch { id, parent_id, name, .. }| FolderName { id, parent_id, name };
        folders = Some(below.map(name).collect());
    }
    let page = app.library.texts_below(&caller, &id, after).await?;
    let filed = |(Document { id, name, folder_id, position, .. }, markdown)| FiledText {
        id,
        name,
        folder_id,
        position,
        markdown,
    };
    let documents = page.items.into_iter().map(filed).collect();
    Ok(Json(FolderTexts { folders, documents, next: page.next }))
}
