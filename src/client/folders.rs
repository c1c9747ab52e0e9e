//! `tp folders`, `mkdir`, `mv` and `rmdir`.

use std::collections::HashMap;

use anyhow::{Context as _, bail};
use reqwest::Method;
use serde_json::{Value, json};
use tp_library::{Branch, FolderTree};

use super::Api;
use super::output::{Output, text};
use crate::WrongUsage;

/// An account's folders, named as the server names them.
pub struct Tree {
    names: FolderTree,
    folders: HashMap<String, Value>,
}

impl Tree {
    pub async fn load(api: &Api) -> anyhow::Result<Self> {
        let folders = api.all(api.get(&["folders"]), "folders", None).await?;
        let branches: Vec<Branch> = serde_json::from_value(folders.clone().into())?;
        let folders = branches.iter().map(|branch| branch.id.clone()).zip(folders).collect();
        Ok(Self { names: branches.into(), folders })
    }

    /// The id of the folder that a person typed, or `None` for the top level.
    pub fn find(&self, typed: &str) -> anyhow::Result<Option<String>> {
        if is_top(typed) {
            return Ok(None);
        }
        let found = self.names.find(typed)?;
        Ok(Some(found.with_context(|| format!("there is no folder {typed}"))?.id.clone()))
    }

    pub fn find_folder(&self, typed: &str) -> anyhow::Result<String> {
        self.find(typed)?.context("the top level is not a folder")
    }

    fn with_path(&self, id: &str) -> Value {
        let mut folder = self.folders.get(id).cloned().unwrap_or_default();
        folder["path"] = self.names.path(id).join("/").into();
        folder
    }
}

pub fn is_top(typed: &str) -> bool {
    matches!(typed.trim(), "" | "-" | "/" | "none")
}

#[derive(clap::Args)]
pub struct Show {
    /// Only this folder and those below it
    folder: Option<String>,
}

pub async fn show(args: Show, api: &Api, output: Output) -> anyhow::Result<()> {
    let tree = Tree::load(api).await?;
    let top = tree.find(&args.folder.unwrap_or_default())?;
    let walked = tree.names.walk(top.as_deref());
    let folders: Vec<_> = walked.iter().map(|(_, folder)| tree.with_path(&folder.id)).collect();
    let depths: HashMap<_, _> = walked.iter().map(|(depth, folder)| (&folder.id, *depth)).collect();
    output.list(&folders, "No folders. `tp mkdir NAME` makes one.", |folder| {
        let (id, mode) = (text(&folder["id"]), text(&folder["share_mode"]));
        let indent = "  ".repeat(depths.get(&id).copied().unwrap_or(0));
        let shared = if mode == "private" { String::new() } else { format!(", shared: {mode}") };
        format!("{id}  {indent}{} ({}{shared})", text(&folder["name"]), folder["documents"])
    })
}

#[derive(clap::Args)]
pub struct Make {
    /// Names joined by /
    #[arg(required = true)]
    paths: Vec<String>,
}

pub async fn make(args: Make, api: &Api, output: Output) -> anyhow::Result<()> {
    let (mut tree, mut folders) = (Tree::load(api).await?, Vec::new());
    for path in &args.paths {
        let (mut id, mut created) = (None::<String>, false);
        for name in FolderTree::names_in(path) {
            id = Some(match tree.names.child(id.as_deref(), name)? {
                Some(existing) => existing.id.clone(),
                None => {
                    let new = json!({ "name": name, "parent_id": id });
                    let made = api.json(api.request(Method::POST, &["folders"]).json(&new)).await?;
                    created = true;
                    text(&made["folder"]["id"])
                }
            });
        }
        let id = id.ok_or_else(|| WrongUsage("a folder needs a name".into()))?;
        if created {
            tree = Tree::load(api).await?;
        }
        let mut folder = tree.with_path(&id);
        folder["created"] = created.into();
        folders.push(folder);
    }
    output
        .list(&folders, "", |folder| format!("{}  {}", text(&folder["id"]), text(&folder["path"])))
}

#[derive(clap::Args)]
pub struct Move {
    /// Documents' ids and folders, then the folder that they go to; / is the top level
    #[arg(required = true, value_name = "ITEM")]
    items: Vec<String>,
    /// The folder that they go to, instead of the last argument
    #[arg(long, value_name = "FOLDER")]
    to: Option<String>,
}

pub async fn move_into(mut args: Move, api: &Api, output: Output) -> anyhow::Result<()> {
    let to = args.to.or_else(|| args.items.pop()).filter(|_| !args.items.is_empty());
    let to = to.ok_or_else(|| WrongUsage("name what to move, then the folder".into()))?;
    let tree = Tree::load(api).await?;
    let to = tree.find(&to)?;
    let (mut documents, mut folders) = (Vec::new(), Vec::new());
    for item in args.items {
        match uuid::Uuid::try_parse(&item).map(String::from) {
            Ok(id) if tree.names.get(&id).is_none() => documents.push(id),
            _ => folders.push(tree.find_folder(&item)?),
        }
    }
    for id in &folders {
        let change = json!({ "parent_id": to });
        api.send(api.request(Method::PATCH, &["folders", id]).json(&change)).await?;
    }
    documents.sort();
    documents.dedup();
    if !documents.is_empty() {
        let change = json!({ "ids": documents, "folder_id": to });
        let answer =
            api.json(api.request(Method::PATCH, &["documents", "move"]).json(&change)).await?;
        if answer["moved"] != documents.len() {
            bail!(
                "only {} of the {} documents were found and moved",
                answer["moved"],
                documents.len()
            );
        }
    }
    output.one(
        &json!({ "to": to, "folders": folders.len(), "documents": documents.len() }),
        |moved| {
            format!("Documents moved: {}. Folders moved: {}.", moved["documents"], moved["folders"])
        },
    )
}

#[derive(clap::Args)]
pub struct Remove {
    #[arg(required = true)]
    folders: Vec<String>,
    /// Move every document below them to the trash instead
    #[arg(long)]
    with_documents: bool,
}

pub async fn remove(args: Remove, api: &Api, output: Output) -> anyhow::Result<()> {
    let tree = Tree::load(api).await?;
    let ids = args.folders.iter().map(|typed| tree.find_folder(typed));
    let mut ids = ids.collect::<anyhow::Result<Vec<_>>>()?;
    // The deepest first, as deleting a folder can take those below it along.
    ids.sort_by_cached_key(|id| (std::cmp::Reverse(tree.names.upwards(id).count()), id.clone()));
    ids.dedup();
    let contents = [("contents", if args.with_documents { "delete" } else { "keep" })];
    let mut removed = Vec::new();
    for id in ids {
        let answer =
            api.json(api.request(Method::DELETE, &["folders", &id]).query(&contents)).await?;
        removed.push(
            json!({ "id": id, "path": tree.with_path(&id)["path"], "deleted": answer["deleted"] }),
        );
    }
    output.list(&removed, "", |one| {
        format!("Deleted {}. Documents moved to the trash: {}.", text(&one["path"]), one["deleted"])
    })
}
