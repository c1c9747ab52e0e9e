//! Folders, and filing documents in them.

use serde::Deserialize;
use serde_json::{Value, json};
use tp_access::{Caller, Writer};
use tp_library::{Destination, Error, Folder, FolderChange, Intent, Paging};

use super::listing::shared;
use super::reply::{Failure, Reply};
use super::tool::{Call, Tool, confirm_parameter, cursor_parameter, parameter, strings};
use super::{fields, rows};

pub fn folder_parameter() -> Value {
    parameter("string", "An id, or a path such as Work/Reports.")
}

/// The id of a folder that must exist.
pub async fn existing(call: &Call, caller: &Caller, typed: &str) -> Result<String, Failure> {
    let tree = call.library.folder_tree(caller).await?;
    Ok(tree.find(typed)?.ok_or(Error::NotFound("folder"))?.id.clone())
}

/// Nothing typed is the top level.
async fn destination(call: &Call, caller: &Caller, typed: &str) -> Result<Destination, Failure> {
    match typed.trim() {
        "" => Ok(Destination::Top),
        typed => existing(call, caller, typed).await.map(Destination::Id),
    }
}

/// `words` start the message.
pub async fn introduce(
    call: &Call,
    caller: &Caller,
    words: &str,
    id: &str,
) -> Result<Reply, Failure> {
    let path = rows::folder_path(&call.library.folder_tree(caller).await?, id);
    let reply = Reply::default().say(format!("{words} {path} (id {id})."));
    Ok(reply.with("id", id).with("folder", path))
}

#[derive(Deserialize)]
pub struct ListFolders {
    cursor: Option<String>,
}

impl Tool for ListFolders {
    type Who = Caller;
    const NAME: &str = "tp_list_folders";
    const TITLE: &str = "List folders";
    const DESCRIPTION: &str =
        "Lists the folders with their paths, how many documents each holds, and which are shared.";
    const ANSWERS: &[&[&str]] = &[fields::MESSAGE, &["folders", "cursor"]];

    fn parameters() -> Value {
        json!({ "cursor": cursor_parameter() })
    }

    async fn run(self, call: &Call, caller: Caller) -> Result<Reply, Failure> {
        let (library, caller) = (&call.library, &caller);
        let (tree, usage) = (library.folder_tree(caller).await?, library.usage(caller).await?);
        let totals =
            format!("{} documents and {} folders.", usage.documents, tree.branches().len());
        let load = |paging| async move { library.folders(caller, &paging).await };
        let row = |Folder { id, documents, share_mode, .. }: &Folder| {
            let path = rows::folder_path(&tree, id);
            let line = format!("{path} (id {id}, {documents} documents{})", shared(*share_mode));
            (
                line,
                json!({ "id": id, "folder": path, "count": documents, "share_mode": share_mode }),
            )
        };
        let paging = Paging { limit: None, cursor: self.cursor };
        rows::add(Reply::default().say(totals), "folders", paging, load, row).await
    }
}

#[derive(Deserialize)]
pub struct CreateFolder {
    name: String,
    parent: Option<String>,
    #[serde(default)]
    confirm: bool,
}

impl Tool for CreateFolder {
    type Who = Writer;
    const NAME: &str = "tp_create_folder";
    const TITLE: &str = "Create a folder";
    const DESCRIPTION: &str =
        "Makes a folder, and whatever is missing of its path. One that exists stays as it is.";
    const REQUIRED: &[&str] = &["name"];
    const ANSWERS: &[&[&str]] = &[fields::MESSAGE, fields::FOLDER];

    fn parameters() -> Value {
        json!({
            "name": parameter("string", "A name or a path."),
            "parent": folder_parameter(),
            "confirm": confirm_parameter(),
        })
    }

    async fn run(self, call: &Call, writer: Writer) -> Result<Reply, Failure> {
        let parent = self.parent.filter(|parent| !parent.trim().is_empty());
        let parent = parent.map_or(Destination::Top, Destination::Path);
        let intent = Intent::confirmed(self.confirm);
        let folder = call.library.ensure_folder(&writer, &parent, &self.name, &intent).await?;
        introduce(call, &writer, "The folder is", &folder.id).await
    }
}

#[derive(Deserialize)]
pub struct MoveDocuments {
    ids: Vec<String>,
    folder: String,
    #[serde(default)]
    confirm: bool,
}

impl Tool for MoveDocuments {
    type Who = Writer;
    const NAME: &str = "tp_move_documents";
    const TITLE: &str = "Move documents to a folder";
    const DESCRIPTION: &str = "Moves documents into a folder that exists, or out of any.";
    const REQUIRED: &[&str] = &["ids", "folder"];
    const ANSWERS: &[&[&str]] = &[fields::MESSAGE, &["count"]];
    const OPEN_WORLD: bool = true;
    const NULL_IS_TOP: &str = "folder";

    fn parameters() -> Value {
        json!({
            "ids": strings("The documents."),
            "folder": parameter("string", "An id or a path. Empty for no folder."),
            "confirm": confirm_parameter(),
        })
    }

    async fn run(self, call: &Call, writer: Writer) -> Result<Reply, Failure> {
        let to = destination(call, &writer, &self.folder).await?;
        let intent = Intent::confirmed(self.confirm);
        let moved = call.library.move_documents(&writer, &self.ids, &to, &intent).await?;
        if moved.moved == 0 && moved.approval.is_none() {
            return Err(Error::NotFound("document").into());
        }
        let reply =
            Reply::default().say(format!("Moved {} of {} documents.", moved.moved, self.ids.len()));
        Ok(reply.with("count", moved.moved).with_approvals(moved.approval.as_slice()))
    }
}

#[derive(Deserialize)]
pub struct UpdateFolder {
    folder: String,
    name: Option<String>,
    parent: Option<String>,
    #[serde(default)]
    confirm: bool,
}

impl Tool for UpdateFolder {
    type Who = Writer;
    const NAME: &str = "tp_update_folder";
    const TITLE: &str = "Rename or move a folder";
    const DESCRIPTION: &str = "Renames a folder, moves it with all that it holds, or both.";
    const REQUIRED: &[&str] = &["folder"];
    const ANSWERS: &[&[&str]] = &[fields::MESSAGE, fields::FOLDER];
    const OPEN_WORLD: bool = true;
    const NULL_IS_TOP: &str = "parent";

    fn parameters() -> Value {
        json!({
            "folder": folder_parameter(),
            "name": parameter("string", "The new name, not a path."),
            "parent": parameter("string", "Where it goes. Empty for the top level; leave it out to stay."),
            "confirm": confirm_parameter(),
        })
    }

    async fn run(self, call: &Call, writer: Writer) -> Result<Reply, Failure> {
        let name = self.name.filter(|name| !name.is_empty());
        if name.as_ref().is_some_and(|name| name.contains(['/', '›'])) {
            return Err("A name cannot hold / or ›. To move the folder, give parent.".into());
        }
        let id = existing(call, &writer, &self.folder).await?;
        let parent = match self.parent {
            Some(parent) => Some(destination(call, &writer, &parent).await?),
            None => None,
        };
        let (change, intent) = (FolderChange { name, parent }, Intent::confirmed(self.confirm));
        let updated = call.library.update_folder(&writer, &id, change, &intent).await?;
        let reply = introduce(call, &writer, "The folder is now", &id).await?;
        Ok(reply.with_approvals(updated.approval.as_slice()))
    }
}

#[derive(Deserialize)]
pub struct DeleteFolder {
    folder: String,
    #[serde(default)]
    with_documents: bool,
    #[serde(default)]
    confirm: bool,
}

impl Tool for DeleteFolder {
    type Who = Writer;
    const NAME: &str = "tp_delete_folder";
    const TITLE: &str = "Delete a folder";
    const DESCRIPTION: &str =
        "Deletes a folder. What it holds moves up one level, unless with_documents is true.";
    const REQUIRED: &[&str] = &["folder", "confirm"];
    const ANSWERS: &[&[&str]] = &[fields::MESSAGE, &["count"]];
    const DESTRUCTIVE: bool = true;

    fn parameters() -> Value {
        json!({
            "folder": folder_parameter(),
            "with_documents": parameter("boolean", "Delete the folders in it too, and move all their documents to the trash."),
            "confirm": confirm_parameter(),
        })
    }

    async fn run(self, call: &Call, writer: Writer) -> Result<Reply, Failure> {
        let id = existing(call, &writer, &self.folder).await?;
        let intent = Intent::confirmed(self.confirm);
        let trashed =
            call.library.delete_folder(&writer, &id, self.with_documents, &intent).await?;
        let line = match self.with_documents {
            true => format!("Deleted the folder, and moved {trashed} documents to the trash."),
            false => "Deleted the folder. What it held moved up one level.".into(),
        };
        Ok(Reply::default().say(line).with("count", trashed))
    }
}
