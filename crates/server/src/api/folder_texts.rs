//! Everything below a folder, with its Markdown, in pages.

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use tp_library::{Document, Error, Filter, Paging, Scope, Sort};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::extract::{Params, Path};
use super::{Result, Routes};
use crate::{App, Authenticated};

const PAGE_DOCUMENTS: usize = 400;
const PAGE_BYTES: i64 = 3 << 20;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(folder_texts))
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
    let filter = Filter { scope: Scope::Below(id.clone()), kind: None };
    let mut paging = Paging { limit: Some(PAGE_DOCUMENTS), cursor: after };
    let mut page = app.library.list(&caller, &filter, Sort::Oldest, &paging).await?;
    let mut bytes = 0;
    let is_full = |document: &Document| {
        bytes += document.size;
        bytes > PAGE_BYTES
    };
    if let Some(last) = page.items.iter().position(is_full) {
        paging.limit = Some(last + 1);
        page = app.library.list(&caller, &filter, Sort::Oldest, &paging).await?;
    }
    let mut documents = Vec::new();
    for Document { id, name, folder_id, position, .. } in page.items {
        match app.library.read(&caller, &id).await {
            Ok(full) => {
                documents.push(FiledText { id, name, folder_id, position, markdown: full.markdown })
            }
            Err(Error::NotFound(_)) => {}
            Err(error) => return Err(error.into()),
        }
    }
    let mut folders = None;
    if paging.cursor.is_none_or(|cursor| cursor.is_empty()) {
        let tree = app.library.folder_tree(&caller).await?;
        let below = tree
            .branches()
            .iter()
            .filter(|branch| tree.upwards(&branch.id).any(|above| above.id == id))
            .cloned();
        folders = Some(
            below
                .map(|branch| FolderName {
                    id: branch.id,
                    parent_id: branch.parent_id,
                    name: branch.name,
                })
                .collect(),
        );
    }
    Ok(Json(FolderTexts { folders, documents, next: page.next }))
}
