//! What only an owner does, to many documents at once.

use tp_access::{Leaving, Owner};
use tp_store::sql;

use crate::statement::{LIST_LENGTH, column};
use crate::{Intent, Library, Result, Time};

impl Library {
    /// Undoes one deletion: the documents that it trashed all have the same `deleted_at`.
    pub async fn restore_deleted_at(&self, owner: &Owner, deleted_at: Time) -> Result<usize> {
        let mut work = self.begin(owner, &Intent::default()).await?;
        let find = sql("SELECT id FROM documents WHERE account_id = $1 AND deleted_at = $2");
        let rows = find.bind(owner.account_id()).bind(deleted_at).all(&mut work.tx).await?;
        let restored = work.set_trashed(&column(&rows)?, false).await?;
        work.commit().await?;
        Ok(restored.len())
    }

    /// Comes before the account is deleted. Short transactions let other accounts write meanwhile.
    pub async fn erase_documents(&self, leaving: &Leaving) -> Result<()> {
        let account_id = leaving.owner().account_id();
        loop {
            let mut work = self.begin_for(account_id).await?;
            let find = sql(format!(
                "SELECT seq, bytes, deleted_at FROM documents WHERE account_id = $1 LIMIT {LIST_LENGTH}"
            ));
            let rows = find.bind(account_id).all(&mut work.tx).await?;
            if rows.is_empty() {
                return Ok(());
            }
            for row in &rows {
                let bytes: i64 = row.get("bytes")?;
                if row.optional::<i64>("deleted_at")?.is_some() {
                    work.usage.trash_bytes -= bytes;
                } else {
                    work.usage.documents -= 1;
                    work.usage.bytes -= bytes;
                }
            }
            work.erase(&column(&rows)?).await?;
            work.commit().await?;
        }
    }
}
