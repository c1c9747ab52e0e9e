//! Folders.

use std::collections::BTreeMap;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use tp_library::{Error, Folder, FolderChange, NewFolder, Paging, UpdatedFolder};
use utoipa::{IntoParams, ToSchema};

use super::extract::{Body, Confirm, Params, Path, Retry, Writing, present};
use super::{Deleted, Result, Routes, invalid};
use crate::{App, Authenticated};

const MAX_TREE: usize = 2000;

pub fn routes() -> Routes {
    routes![list_folders, create_folder, create_tree, get_folder, update_folder, delete_folder]
}

#[derive(Serialize, ToSchema)]
struct FolderList {
    folders: Vec<Folder>,
    next: Option<String>,
}

/// List folders, flat and by name
#[utoipa::path(get, path = "/folders", tag = "Folders", params(Paging), responses((status = 200, body = FolderList)))]
async fn list_folders(
    State(app): State<App>,
    Authenticated(caller): Authenticated,
    Params(paging): Params<Paging>,
) -> Result<Json<FolderList>> {
    let page = app.library.folders(&caller, &paging).await?;
    Ok(Json(FolderList { folders: page.items, next: page.next }))
}

#[derive(Serialize, ToSchema)]
struct OneFolder {
    folder: Folder,
}

#[derive(Deserialize, ToSchema)]
struct FolderToMake {
    #[schema(min_length = 1)]
    name: String,
    parent_id: Option<String>,
}

/// Make a folder
#[utoipa::path(post, path = "/folders", tag = "Folders", params(Confirm, Retry), request_body = FolderToMake, responses((status = 201, body = OneFolder)))]
async fn create_folder(
    State(app): State<App>,
    Writing(writer, intent): Writing,
    Body(new): Body<FolderToMake>,
) -> Result<(StatusCode, Json<OneFolder>)> {
    let new = NewFolder { name: new.name, parent_id: new.parent_id, ..NewFolder::default() };
    Ok((
        StatusCode::CREATED,
        Json(OneFolder { folder: app.library.create_folder(&writer, new, &intent).await? }),
    ))
}

#[derive(Deserialize, ToSchema)]
struct Tree {
    parent_id: Option<String>,
    /// Parents come before their children.
    #[schema(max_items = 2000)]
    folders: Vec<TreeFolder>,
}

#[derive(Deserialize, ToSchema)]
struct TreeFolder {
    /// Your own name for it in this request.
    #[serde(rename = "ref")]
    reference: String,
    /// The `ref` of an earlier one.
    parent: Option<String>,
    #[schema(min_length = 1)]
    name: String,
    source: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct TreeIds {
    /// Each `ref`, and its folder's id.
    ids: BTreeMap<String, String>,
}

/// Make many folders at once
#[utoipa::path(post, path = "/folders/tree", tag = "Folders", params(Confirm, Retry), request_body = Tree, responses((status = 201, body = TreeIds)))]
async fn create_tree(
    State(app): State<App>,
    Writing(writer, intent): Writing,
    Body(tree): Body<Tree>,
) -> Result<(StatusCode, Json<TreeIds>)> {
    if tree.folders.len() > MAX_TREE {
        return Err(Error::TooLarge(format!("One request may make {MAX_TREE} folders.")).into());
    }
    let (mut ids, mut references, mut folders) =
        (BTreeMap::<String, String>::new(), Vec::new(), Vec::new());
    for TreeFolder { reference, parent, name, source } in tree.folders {
        let parent_id = match parent {
            Some(parent) => Some(
                ids.get(&parent)
                    .ok_or_else(|| invalid("A parent must come before its children."))?
                    .clone(),
            ),
            None => tree.parent_id.clone(),
        };
        let id = tp_library::new_id();
        if ids.insert(reference.clone(), id.clone()).is_some() {
            return Err(invalid("Each folder needs a ref of its own."));
        }
        references.push(reference);
        folders.push(NewFolder { id: Some(id), parent_id, name, source });
    }
    let made = app.library.create_folders(&writer, folders, &intent).await?;
    Ok((StatusCode::CREATED, Json(TreeIds { ids: references.into_iter().zip(made).collect() })))
}

/// Get a folder
#[utoipa::path(get, path = "/folders/{id}", tag = "Folders", responses((status = 200, body = OneFolder)))]
async fn get_folder(
    State(app): State<App>,
    Authenticated(caller): Authenticated,
    Path(id): Path<String>,
) -> Result<Json<OneFolder>> {
    Ok(Json(OneFolder { folder: app.library.folder(&caller, &id).await? }))
}

/// What is absent stays.
#[derive(Deserialize, ToSchema)]
struct FolderPatch {
    name: Option<String>,
    /// Null moves it to the top.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<String>)]
    parent_id: Option<Option<String>>,
}

/// Rename or move a folder
#[utoipa::path(patch, path = "/folders/{id}", tag = "Folders", params(Confirm), request_body = FolderPatch, responses((status = 200, body = UpdatedFolder)))]
async fn update_folder(
    State(app): State<App>,
    Writing(writer, intent): Writing,
    Path(id): Path<String>,
    Body(patch): Body<FolderPatch>,
) -> Result<Json<UpdatedFolder>> {
    let change = FolderChange { name: patch.name, parent: patch.parent_id.map(Into::into) };
    Ok(Json(app.library.update_folder(&writer, &id, change, &intent).await?))
}

#[derive(Deserialize, PartialEq, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Contents {
    Keep,
    Delete,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Removal {
    /// `keep`, the default, moves what it holds up one level. `delete` moves every document below it to the trash.
    #[param(inline)]
    contents: Option<Contents>,
}

/// Delete a folder
#[utoipa::path(delete, path = "/folders/{id}", tag = "Folders", params(Removal, Confirm), responses((status = 200, body = Deleted)))]
async fn delete_folder(
    State(app): State<App>,
    Writing(writer, intent): Writing,
    Path(id): Path<String>,
    Params(removal): Params<Removal>,
) -> Result<Json<Deleted>> {
    let with_documents = removal.contents == Some(Contents::Delete);
    Ok(Json(Deleted {
        ok: true,
        deleted: app.library.delete_folder(&writer, &id, with_documents, &intent).await?,
    }))
}
