//! Takes back what an assistant did.

use serde::{Deserialize, Serialize};
use tp_access::Owner;
use tp_store::sql;

use crate::documents::{Rewrite, revision_of, text_of};
use crate::shares::{FolderShare, Settings};
use crate::statement::column;
use crate::work::Work;
use crate::{Branch, Error, Intent, Library, Result, Subject};

/// Folders, each with the documents that were in it.
type Places = Vec<(Option<String>, Vec<String>)>;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Undo {
    Trash {
        ids: Vec<String>,
    },
    Restore {
        ids: Vec<String>,
    },
    Revert {
        id: String,
        revision: i64,
    },
    Refile {
        places: Places,
    },
    Reshare {
        subject: Subject,
        before: Settings,
        after: Settings,
    },
    RemoveFolders {
        ids: Vec<String>,
    },
    PlaceFolder {
        id: String,
        name: String,
        parent_id: Option<String>,
    },
    /// The first of `folders` is the deleted one, and `children` had moved up out of it.
    RebuildFolders {
        folders: Vec<Branch>,
        children: Vec<String>,
        places: Places,
        trashed: Vec<String>,
        shares: Vec<FolderShare>,
    },
}

impl Library {
    /// A link that went private stays ended, and sharing again gives a new one.
    pub async fn undo(&self, owner: &Owner, change_id: &str) -> Result<()> {
        let mut work = self.begin(owner, &Intent::default()).await?;
        let find = sql("SELECT undo, undone_at FROM changes WHERE id = $1 AND account_id = $2");
        let row = find.bind(change_id).bind(owner.account_id()).optional(&mut work.tx).await?;
        let row = row.ok_or(Error::NotFound("change"))?;
        if row.optional::<i64>("undone_at")?.is_some() {
            return Err(Error::Conflict("This change has already been undone."));
        }
        work.undo(serde_json::from_str(&row.get::<String>("undo")?)?).await?;
        sql("UPDATE changes SET undone_at = $2 WHERE id = $1")
            .bind(change_id)
            .bind(work.now)
            .run(&mut work.tx)
            .await?;
        work.commit().await
    }

    /// Undoes all that a connection did, newest first. Returns how many changes were undone, and how many had to
    /// stay because of what happened since.
    pub async fn undo_all(&self, owner: &Owner, credential_id: &str) -> Result<(usize, usize)> {
        let query = sql(
            "SELECT id FROM changes WHERE account_id = $1 AND credential_id = $2 AND undone_at IS NULL ORDER BY seq DESC",
        );
        let ids: Vec<String> =
            column(&query.bind(owner.account_id()).bind(credential_id).all(&self.store).await?)?;
        let mut undone = 0;
        for id in &ids {
            match self.undo(owner, id).await {
                Ok(()) => undone += 1,
                Err(
                    Error::Conflict(_)
                    | Error::NotFound(_)
                    | Error::Invalid(_)
                    | Error::Full { .. },
                ) => {}
                Err(error) => return Err(error),
            }
        }
        Ok((undone, ids.len() - undone))
    }
}

impl Work {
    async fn undo(&mut self, undo: Undo) -> Result<()> {
        match undo {
            Undo::Trash { ids } => self.set_trashed(&ids, true).await.map(drop),
            Undo::Restore { ids } => {
                self.set_trashed(&ids, false).await?;
                let is_erased = self.documents(&ids).await?.is_empty();
                if is_erased {
                    Err(Error::Conflict("It has since been deleted for good."))
                } else {
                    Ok(())
                }
            }
            Undo::Revert { id, revision } => self.revert(&id, revision).await,
            Undo::Refile { places } => self.refile(places).await,
            Undo::Reshare { subject, before, after } => {
                self.reshare(&subject, &before, &after).await
            }
            Undo::RemoveFolders { ids } => {
                let tree = self.folder_tree().await?;
                for id in ids.iter().rev().filter(|id| tree.get(id).is_some()) {
                    self.dissolve_folder(id).await?;
                }
                Ok(())
            }
            Undo::PlaceFolder { id, name, parent_id } => {
                self.place_folder(&id, &name, parent_id.as_deref()).await
            }
            Undo::RebuildFolders { folders, children, places, trashed, shares } => {
                self.rebuild(folders, children).await?;
                self.revive_shares(shares).await?;
                self.set_trashed(&trashed, false).await?;
                self.refile(places).await
            }
        }
    }

    /// Refuses to bury what someone has written since.
    async fn revert(&mut self, id: &str, revision: i64) -> Result<()> {
        let stored = self.document(id).await?;
        if stored.document.revision != revision + 1 {
            let written =
                revision_of((&mut self.tx).into(), stored.seq, &(revision + 1).to_string()).await?;
            if written.revision.name != stored.document.name
                || written.markdown != text_of((&mut self.tx).into(), stored.seq).await?
            {
                return Err(Error::Conflict(
                    "The document has been edited since. Restore a revision from its history.",
                ));
            }
        }
        let old = revision_of((&mut self.tx).into(), stored.seq, &revision.to_string()).await?;
        let rewrite = Rewrite::back_to(old).await?;
        self.rewrite(stored, rewrite).await.map(drop)
    }

    /// Documents whose folder is gone become unfiled.
    async fn refile(&mut self, places: Places) -> Result<()> {
        let tree = self.folder_tree().await?;
        for (folder_id, ids) in places {
            self.file(&ids, folder_id.as_deref().filter(|id| tree.get(id).is_some())).await?;
        }
        Ok(())
    }

    async fn rebuild(&mut self, mut folders: Vec<Branch>, children: Vec<String>) -> Result<()> {
        let tree = self.folder_tree().await?;
        let Some(top) = folders.first_mut() else { return Ok(()) };
        top.parent_id.take_if(|id| tree.get(id).is_none());
        let top_id = top.id.clone();
        self.insert_folders(&folders).await?;
        for child in children.iter().filter_map(|id| tree.get(id)) {
            self.place_folder(&child.id, &child.name, Some(&top_id)).await?;
        }
        Ok(())
    }
}
