//! Makes folders: one, a whole tree, or what a path is missing.

use std::collections::HashSet;

use serde::Serialize;
use tp_access::Writer;
use tp_store::sql;

use super::{Branch, Folder, FolderTree, checked_name, named_folder};
use crate::assistants::{Action, Undo};
use crate::names::{chosen_id, sort_key, tidy};
use crate::statement::{column, insert_rows, over_list, row};
use crate::work::Work;
use crate::{Error, Intent, Library, Named, Result, new_id};

const MAX_FOLDERS: i64 = 50_000;
/// The most names in a path that is made in one step.
const MAX_PATH_NAMES: usize = 256;

/// Where something goes.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Destination {
    /// In no folder.
    #[default]
    Top,
    /// A folder that exists.
    Id(String),
    /// Whatever [`FolderTree::find`] takes. If it finds nothing, the path is made from the top.
    Path(String),
}

impl From<Option<String>> for Destination {
    fn from(id: Option<String>) -> Self {
        id.map_or(Self::Top, Self::Id)
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct NewFolder {
    /// A UUID of the caller's choice. If the account already has that folder, it stays as it is.
    pub id: Option<String>,
    /// An existing folder, or an earlier one of the same call.
    pub parent_id: Option<String>,
    pub name: String,
    pub source: Option<String>,
}

impl Library {
    /// Makes a folder, even if another beside it has the same name.
    pub async fn create_folder(
        &self,
        writer: &Writer,
        folder: NewFolder,
        intent: &Intent,
    ) -> Result<Folder> {
        let ids = self.create_folders(writer, vec![folder], intent).await?;
        self.folder(writer, ids.first().ok_or(Error::NotFound("folder"))?).await
    }

    /// Makes all of `folders` or none. Returns their ids in the same order.
    pub async fn create_folders(
        &self,
        writer: &Writer,
        folders: Vec<NewFolder>,
        intent: &Intent,
    ) -> Result<Vec<String>> {
        let mut work = self.begin(writer, intent).await?;
        let request: Vec<_> = folders.iter().map(|folder| &folder.name).collect();
        if let Some(answer) = work
            .earlier_answer(&("folders", request, folders.first().map(|f| &f.parent_id)))
            .await?
        {
            return Ok(answer);
        }
        let mut wanted = Vec::new();
        for NewFolder { id, parent_id, name, source } in folders {
            let (id, name) = (chosen_id(id.as_deref())?, checked_name(&name)?);
            wanted.push(Branch { id, parent_id, name, source: source.as_deref().and_then(tidy) });
        }
        let named = wanted.iter().flat_map(|branch| branch.parent_id.iter().chain([&branch.id]));
        let text = "SELECT id FROM folders WHERE id IN (?) AND account_id || '' = $1";
        let find = over_list(text, row![writer.account_id()], named);
        let mut existing: HashSet<String> =
            column(&find.all(&mut work.tx).await?)?.into_iter().collect();
        let (mut ids, mut branches) = (Vec::new(), Vec::new());
        for branch in wanted {
            if branch.parent_id.as_ref().is_some_and(|parent| !existing.contains(parent)) {
                return Err(Error::NotFound("parent folder"));
            }
            ids.push(branch.id.clone());
            if existing.insert(branch.id.clone()) {
                branches.push(branch);
            }
        }
        // A parent that is new itself is not stored yet, and its own parent stands for it.
        let mut parents = HashSet::new();
        for Branch { name, parent_id, .. } in &branches {
            if parents.insert(parent_id) {
                work.guard_folder_name(name, parent_id.as_deref()).await?;
            }
        }
        work.add_folders(&branches).await?;
        work.answer(ids).await
    }

    /// The folder at `path` inside `parent`. What is missing of it is made.
    pub async fn ensure_folder(
        &self,
        writer: &Writer,
        parent: &Destination,
        path: &str,
        intent: &Intent,
    ) -> Result<Folder> {
        let mut work = self.begin(writer, intent).await?;
        let parent = work.reach(parent).await?;
        let tree = work.folder_tree().await?;
        let found = work
            .make_path(&tree, parent, path)
            .await?
            .ok_or_else(|| Error::invalid("A folder needs a name."))?;
        if tree.get(&found.id).is_none() {
            work.guard_folder_name(&found.name, Some(&found.id)).await?;
        }
        work.commit().await?;
        self.folder(writer, &found.id).await
    }
}

impl Work {
    pub async fn folder_tree(&mut self) -> Result<FolderTree> {
        FolderTree::of((&mut self.tx).into(), &self.account_id).await
    }

    pub async fn named_folder(&mut self, id: &str) -> Result<Named> {
        named_folder((&mut self.tx).into(), &self.account_id, id).await
    }

    /// The folder that `destination` means. A refusal later in the transaction unmakes any new ones.
    pub async fn reach(&mut self, destination: &Destination) -> Result<Option<Named>> {
        match destination {
            Destination::Top => Ok(None),
            Destination::Id(id) => self.named_folder(id).await.map(Some),
            Destination::Path(path) => {
                let tree = self.folder_tree().await?;
                match tree.find(path)? {
                    Some(found) => Ok(Some(named(found))),
                    None => self.make_path(&tree, None, path).await,
                }
            }
        }
    }

    async fn make_path(
        &mut self,
        tree: &FolderTree,
        mut at: Option<Named>,
        path: &str,
    ) -> Result<Option<Named>> {
        let names = FolderTree::names_in(path);
        if names.len() > MAX_PATH_NAMES {
            return Err(Error::invalid(format!("A path may have {MAX_PATH_NAMES} names.")));
        }
        let mut missing = Vec::new();
        for name in names {
            let (name, parent_id) = (checked_name(name)?, at.map(|parent| parent.id));
            at = Some(match tree.child(parent_id.as_deref(), &name)? {
                Some(found) => named(found),
                None => {
                    named(missing.push_mut(Branch { id: new_id(), parent_id, name, source: None }))
                }
            });
        }
        self.add_folders(&missing).await?;
        Ok(at)
    }

    async fn add_folders(&mut self, branches: &[Branch]) -> Result<()> {
        let Some(first) = branches.first() else { return Ok(()) };
        self.insert_folders(branches).await?;
        let ids = branches.iter().map(|branch| branch.id.clone()).collect();
        self.record(
            Action::CreatedFolder,
            &first.name,
            branches.len(),
            None,
            Undo::RemoveFolders { ids },
        )
        .await
    }

    pub async fn insert_folders(&mut self, branches: &[Branch]) -> Result<()> {
        let held = sql("SELECT COUNT(*) FROM folders WHERE account_id = $1").bind(&self.account_id);
        if held.scalar::<i64>(&mut self.tx).await? + branches.len() as i64 > MAX_FOLDERS {
            let message = format!(
                "The account is full: it may hold {MAX_FOLDERS} folders. Delete some first."
            );
            return Err(Error::Full { message, usage: self.usage });
        }
        let mut rows = Vec::new();
        for Branch { id, parent_id, name, source } in branches {
            rows.push(row![
                id,
                &self.account_id,
                parent_id.as_ref(),
                name,
                sort_key(name),
                source.as_ref(),
                self.now
            ]);
        }
        let statement = "INSERT INTO folders (id, account_id, parent_id, name, sort_name, source, created_at) \
            VALUES (?, ?, ?, ?, ?, ?, ?)";
        match insert_rows(&mut self.tx, statement, rows).await {
            Err(error) if error.is_duplicate() => Err(Error::Conflict("That id is taken.")),
            outcome => Ok(outcome?),
        }
    }
}

fn named(branch: &Branch) -> Named {
    Named { id: branch.id.clone(), name: branch.name.clone() }
}
