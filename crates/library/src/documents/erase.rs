//! Deletes documents for good.

use tp_access::{Leaving, Writer};
use tp_store::{Row, Value, sql};

use super::trash::IN_TRASH;
use crate::assistants::refuse_assistant;
use crate::search::Compaction;
use crate::statement::{LIST_LENGTH, OWN_DOCUMENTS, column, over_list, row};
use crate::work::Work;
use crate::{Error, Library, Result, Time};

const SELECT: &str = "SELECT seq, bytes, deleted_at FROM documents d";

impl Library {
    /// Erases one document of the trash.
    pub async fn purge(&self, writer: &Writer, id: &str) -> Result<()> {
        refuse_assistant(writer, "delete a document for good")?;
        let condition = "id = $2 AND deleted_at IS NOT NULL";
        let erased = self.erase_where(writer.account_id(), condition, Some(id.into())).await?;
        if erased == 0 { Err(Error::NotFound(IN_TRASH)) } else { Ok(()) }
    }

    /// Returns how many documents were erased.
    pub async fn empty_trash(&self, writer: &Writer) -> Result<usize> {
        refuse_assistant(writer, "empty the trash")?;
        self.purge_until(writer.account_id(), Time::now()).await
    }

    pub(crate) async fn purge_until(&self, account_id: &str, deleted_by: Time) -> Result<usize> {
        let condition = "deleted_at IS NOT NULL AND deleted_at <= $2";
        self.erase_where(account_id, condition, Some(deleted_by.into())).await
    }

    /// The documents go first, since they would make the account's own deletion one long transaction.
    pub async fn delete_account(&self, leaving: Leaving) -> Result<()> {
        self.erase_where(leaving.owner().account_id(), "TRUE", None).await?;
        Ok(self.access.delete_account(leaving).await?)
    }

    /// Works in short transactions, so that other writes get their turn. `value` is the condition's `$2`.
    async fn erase_where(
        &self,
        account_id: &str,
        condition: &str,
        value: Option<Value<'_>>,
    ) -> Result<usize> {
        let mut erased = 0;
        loop {
            let mut work = self.begin_for(account_id).await?;
            let text =
                format!("{SELECT} WHERE account_id = $1 AND {condition} LIMIT {LIST_LENGTH}");
            let mut find = sql(text).bind(account_id);
            if let Some(value) = &value {
                find = find.bind(value.clone());
            }
            let rows = find.all(&mut work.tx).await?;
            if rows.is_empty() {
                return Ok(erased);
            }
            let more_may_follow = rows.len() == LIST_LENGTH;
            if more_may_follow {
                work.set_compaction(Compaction::Seldom).await?;
            }
            work.erase_rows(&rows).await?;
            if more_may_follow {
                work.set_compaction(Compaction::Usual).await?;
            }
            work.commit().await?;
            erased += rows.len();
        }
    }
}

impl Work {
    pub async fn erase(&mut self, ids: &[String]) -> Result<()> {
        let find =
            over_list(&format!("{SELECT} WHERE {OWN_DOCUMENTS}"), row![&self.account_id], ids);
        let rows = find.all(&mut self.tx).await?;
        self.erase_rows(&rows).await
    }

    /// The blobs that only these documents used go with them.
    async fn erase_rows(&mut self, rows: &[Row]) -> Result<()> {
        for row in rows {
            let bytes: i64 = row.get("bytes")?;
            if row.optional::<i64>("deleted_at")?.is_some() {
                self.usage.trash_bytes -= bytes;
            } else {
                self.usage.documents -= 1;
                self.usage.bytes -= bytes;
            }
        }
        let seqs: Vec<i64> = column(rows)?;
        let used =
            over_list("SELECT DISTINCT hash FROM files WHERE document IN (?)", [], seqs.clone());
        let hashes: Vec<String> = column(&used.all(&mut self.tx).await?)?;
        over_list("DELETE FROM documents WHERE seq IN (?)", [], seqs).run(&mut self.tx).await?;
        self.release_blobs(&hashes).await
    }
}
