//! Deletes a folder. Its documents move up or go to the trash; none is lost.

use std::collections::BTreeMap;

use tp_access::Writer;
use tp_store::sql;

use super::{Branch, subtree};
use crate::assistants::{Action, Undo};
use crate::statement::column;
use crate::work::Work;
use crate::{Intent, Library, Result};

impl Library {
    /// Without `with_documents`, what it holds moves up one level. With it, the folders below go too and their
    /// documents go to the trash. Returns how many did.
    pub async fn delete_folder(
        &self,
        writer: &Writer,
        id: &str,
        with_documents: bool,
        intent: &Intent,
    ) -> Result<usize> {
        let mut work = self.begin(writer, intent).await?;
        let name = work.named_folder(id).await?.name;
        let undo = if with_documents {
            work.delete_subtree(id).await?
        } else {
            work.dissolve_folder(id).await?
        };
        let trashed =
            if let Undo::RebuildFolders { trashed, .. } = &undo { trashed.len() } else { 0 };
        work.confirm(match with_documents {
            true => format!("delete the folder \"{name}\" and those in it, and move {trashed} documents to the trash"),
            false => format!("delete the folder \"{name}\" and move what it holds up one level"),
        })?;
        work.record(Action::DeletedFolder, &name, 1, None, undo).await?;
        work.commit().await?;
        Ok(trashed)
    }
}

/// Each returns what would undo it.
impl Work {
    pub async fn dissolve_folder(&mut self, id: &str) -> Result<Undo> {
        let folder = self.folder(id).await?;
        let parent = folder.parent_id.as_deref();
        let lift = sql("UPDATE documents SET folder_id = $2 WHERE folder_id = $1 RETURNING id");
        let documents = column(&lift.bind(id).bind(parent).all(&mut self.tx).await?)?;
        let lift = sql("UPDATE folders SET parent_id = $2 WHERE parent_id = $1 RETURNING id");
        let children = column(&lift.bind(id).bind(parent).all(&mut self.tx).await?)?;
        let shares = sql("SELECT folder_id, token FROM shares WHERE folder_id = $1").bind(id);
        let shares = shares.all(&mut self.tx).await?;
        let shares = self.folder_shares(shares).await?;
        sql("DELETE FROM folders WHERE id = $1").bind(id).run(&mut self.tx).await?;
        Ok(Undo::RebuildFolders {
            places: vec![(Some(id.into()), documents)],
            folders: vec![Branch {
                id: folder.id,
                parent_id: folder.parent_id,
                name: folder.name,
                source: folder.source,
            }],
            children,
            trashed: Vec::new(),
            shares,
        })
    }

    pub async fn delete_subtree(&mut self, id: &str) -> Result<Undo> {
        let below = subtree("$1", "$2");
        let held = sql(format!(
            "{below} SELECT id, folder_id FROM documents WHERE folder_id IN (SELECT id FROM subtree) AND deleted_at IS NULL"
        ));
        let (mut trashed, mut places) = (Vec::new(), BTreeMap::<_, Vec<String>>::new());
        for row in held.bind(id).bind(&self.account_id).all(&mut self.tx).await? {
            trashed.push(row.get("id")?);
            places.entry(row.optional("folder_id")?).or_default().push(row.get("id")?);
        }
        self.set_trashed(&trashed, true).await?;
        let shares = sql(format!(
            "{below} SELECT folder_id, token FROM shares WHERE folder_id IN (SELECT id FROM subtree)"
        ));
        let shares = shares.bind(id).bind(&self.account_id).all(&mut self.tx).await?;
        let shares = self.folder_shares(shares).await?;
        let delete = sql(format!(
            "{below} DELETE FROM folders WHERE id IN (SELECT id FROM subtree) RETURNING *"
        ));
        let rows = delete.bind(id).bind(&self.account_id).all(&mut self.tx).await?;
        let mut folders = rows.iter().map(Branch::read).collect::<Result<Vec<_>>>()?;
        folders.sort_by_key(|branch| branch.id != id);
        Ok(Undo::RebuildFolders {
            folders,
            children: Vec::new(),
            places: places.into_iter().collect(),
            trashed,
            shares,
        })
    }
}
