//! Deleted documents. They keep everything, count for no quota and are reached by no link.

use serde::Serialize;
use tp_access::{Caller, Owner, Writer, days};
use tp_store::{Row, sql};
use utoipa::ToSchema;

use super::Named;
use crate::assistants::{Action, Undo};
use crate::statement::{OWN_DOCUMENTS, column, over_list, row};
use crate::webhooks::Event;
use crate::work::Work;
use crate::{Approval, Error, Intent, Library, Page, Paging, Result, Time};

/// How long a document stays in the trash.
pub const TRASH_DAYS: u64 = 30;
pub(super) const IN_TRASH: &str = "document in the trash";

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Trashed {
    pub id: String,
    pub name: String,
    pub kind: String,
    pub size: i64,
    /// The folders that it returns to, joined by ` / `.
    pub folder_path: Option<String>,
    pub deleted_at: Time,
    pub purge_at: Time,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Restored {
    pub id: String,
    pub name: String,
    /// Set if the document is still in the trash, because named readers would get it back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approval: Option<Approval>,
}

/// Documents that went to the trash together.
#[derive(Clone, Debug)]
pub struct Deletion {
    pub documents: Vec<Named>,
    /// What [`Library::undo_deletion`] takes.
    pub at: Time,
}

impl Library {
    /// Moves a document to the trash.
    pub async fn delete(&self, writer: &Writer, id: &str, intent: &Intent) -> Result<Named> {
        self.delete_unless_changed(writer, id, None, intent).await
    }

    /// As `delete`, but a document that is no longer at `revision` is refused as [`Error::Stale`].
    pub async fn delete_unless_changed(
        &self,
        writer: &Writer,
        id: &str,
        revision: Option<i64>,
        intent: &Intent,
    ) -> Result<Named> {
        let mut work = self.begin(writer, intent).await?;
        work.document(id).await?.check_revision(revision)?;
        work.delete(&[id.into()]).await?.documents.pop().ok_or(Error::NotFound("document"))
    }

    /// Moves to the trash those of `ids` that the account holds.
    pub async fn delete_many(
        &self,
        writer: &Writer,
        ids: &[String],
        intent: &Intent,
    ) -> Result<Deletion> {
        self.begin(writer, intent).await?.delete(ids).await
    }

    /// Returns how many documents came back.
    pub async fn undo_deletion(&self, owner: &Owner, at: Time) -> Result<usize> {
        let mut work = self.begin(owner, &Intent::default()).await?;
        let find = sql("SELECT id FROM documents WHERE account_id = $1 AND deleted_at = $2");
        let rows = find.bind(owner.account_id()).bind(at).all(&mut work.tx).await?;
        let restored = work.set_trashed(&column(&rows)?, false).await?;
        work.commit().await?;
        Ok(restored.len())
    }

    /// The last deleted first.
    pub async fn trash(&self, caller: &Caller, paging: &Paging) -> Result<Page<Trashed>> {
        let (time, seq) = paging.after()?.unwrap_or((i64::MAX, 0_i64));
        let rows = sql(format!(
            "SELECT seq, id, name, kind, size, folder_id, deleted_at FROM documents \
             WHERE account_id = $1 AND deleted_at IS NOT NULL AND (deleted_at, seq) < ($2, $3) \
             ORDER BY deleted_at DESC, seq DESC LIMIT {}",
            paging.rows()?
        ));
        let rows = rows.bind(caller.account_id()).bind(time).bind(seq).all(&self.store).await?;
        let folders = self.folder_tree(caller).await?;
        let trashed = |row: Row| {
            let deleted_at = Time::read(&row, "deleted_at")?;
            let folder_id: Option<String> = row.optional("folder_id")?;
            Ok(Trashed {
                id: row.get("id")?,
                name: row.get("name")?,
                kind: row.get("kind")?,
                size: row.get("size")?,
                folder_path: folder_id.map(|id| folders.path(&id).join(" / ")),
                deleted_at,
                purge_at: deleted_at.plus(days(TRASH_DAYS)),
            })
        };
        paging.page(
            rows,
            |row| Ok((row.get::<i64>("deleted_at")?, row.get::<i64>("seq")?)),
            trashed,
        )
    }

    /// Brings a document back with its id, link, readers, revisions and folder.
    pub async fn restore(&self, writer: &Writer, id: &str, intent: &Intent) -> Result<Restored> {
        let mut work = self.begin(writer, intent).await?;
        let find = sql("SELECT name, folder_id FROM documents \
             WHERE id = $1 AND account_id = $2 AND deleted_at IS NOT NULL");
        let row = find.bind(id).bind(writer.account_id()).optional(&mut work.tx).await?;
        let row = row.ok_or(Error::NotFound(IN_TRASH))?;
        let document = Named { id: id.into(), name: row.get("name")? };
        let approval = work.guard_restore(&document, row.optional("folder_id")?).await?;
        if approval.is_none() {
            let restored = work.set_trashed(&[id.into()], false).await?;
            work.record_documents(Action::Restored, &restored, |ids| Undo::Trash { ids }).await?;
        }
        work.commit().await?;
        Ok(Restored { id: document.id, name: document.name, approval })
    }
}

impl Work {
    async fn delete(mut self, ids: &[String]) -> Result<Deletion> {
        let deleted = self.set_trashed(ids, true).await?;
        if !deleted.is_empty() {
            self.confirm(format!("move {} to the trash", crate::assistants::quoted(&deleted)))?;
        }
        self.record_documents(Action::Deleted, &deleted, |ids| Undo::Restore { ids }).await?;
        let at = self.now;
        self.commit().await?;
        Ok(Deletion { documents: deleted, at })
    }

    /// Moves documents into or out of the trash. Those that are already there are passed over.
    pub async fn set_trashed(&mut self, ids: &[String], trashed: bool) -> Result<Vec<Named>> {
        let (mut moved, mut bytes) = (Vec::new(), 0);
        let was = if trashed { "NULL" } else { "NOT NULL" };
        let text = format!(
            "UPDATE documents AS d SET deleted_at = $2 WHERE {OWN_DOCUMENTS} AND deleted_at IS {was} \
             RETURNING id, name, bytes"
        );
        let fixed = row![&self.account_id, trashed.then_some(self.now.millis())];
        for row in over_list(&text, fixed, ids).all(&mut self.tx).await? {
            bytes += row.get::<i64>("bytes")?;
            moved.push(Named { id: row.get("id")?, name: row.get("name")? });
        }
        let sign = if trashed { -1 } else { 1 };
        self.usage.trash_bytes -= sign * bytes;
        self.usage.grow(sign * moved.len() as i64, sign * bytes)?;
        self.events.extend(moved.iter().map(if trashed {
            Event::deleted
        } else {
            Event::restored
        }));
        Ok(moved)
    }
}
