//! The record of what assistants did.

use serde::{Deserialize, Serialize};
use tp_access::Owner;
use tp_store::{Row, sql};

use super::Undo;
use crate::statement::{from_word, word};
use crate::work::Work;
use crate::{Library, Named, Page, Paging, Result, Time, new_id};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Saved,
    Updated,
    Moved,
    Deleted,
    Restored,
    /// Changed who can read a document or a folder, in either direction.
    Shared,
    CreatedFolder,
    UpdatedFolder,
    DeletedFolder,
}

#[derive(Clone, Debug, Serialize)]
pub struct Change {
    pub id: String,
    /// The `Caller::credential_id` of the connection.
    pub credential_id: String,
    /// The connection's name.
    pub assistant: String,
    pub action: Action,
    /// Of the first of the `count` documents or folders.
    pub name: String,
    pub count: i64,
    pub document_id: Option<String>,
    pub at: Time,
    pub undone_at: Option<Time>,
}

impl Library {
    /// What one connection did, or all of them. Newest first.
    pub async fn changes(
        &self,
        owner: &Owner,
        credential_id: Option<&str>,
        paging: &Paging,
    ) -> Result<Page<Change>> {
        let query = sql(format!(
            "SELECT seq, id, credential_id, assistant, action, name, count, document_id, at, undone_at FROM changes \
             WHERE account_id = $1 AND seq < $2 AND credential_id = COALESCE($3, credential_id) ORDER BY seq DESC LIMIT {}",
            paging.rows()?
        ));
        let query = query
            .bind(owner.account_id())
            .bind(paging.after()?.unwrap_or(i64::MAX))
            .bind(credential_id);
        let change = |row: Row| {
            Ok(Change {
                id: row.get("id")?,
                credential_id: row.get("credential_id")?,
                assistant: row.get("assistant")?,
                action: from_word(row.get("action")?)?,
                name: row.get("name")?,
                count: row.get("count")?,
                document_id: row.optional("document_id")?,
                at: Time::read(&row, "at")?,
                undone_at: Time::read_optional(&row, "undone_at")?,
            })
        };
        paging.page(query.all(&self.store).await?, |row| Ok(row.get::<i64>("seq")?), change)
    }
}

/// These record nothing unless an assistant is acting.
impl Work {
    pub async fn record(
        &mut self,
        action: Action,
        name: &str,
        count: usize,
        document_id: Option<&str>,
        undo: Undo,
    ) -> Result<()> {
        let Some(assistant) = self.assistant.clone() else { return Ok(()) };
        let seq = self.next_seq();
        sql("INSERT INTO changes (id, account_id, seq, credential_id, assistant, action, name, count, document_id, at, undo) \
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)")
        .bind(new_id())
        .bind(&self.account_id)
        .bind(seq)
        .bind(assistant.credential_id())
        .bind(assistant.credential_name())
        .bind(word(action)?)
        .bind(name)
        .bind(count as i64)
        .bind(document_id)
        .bind(self.now)
        .bind(serde_json::to_string(&undo)?)
        .run(&mut self.tx)
        .await?;
        Ok(())
    }

    /// `undo` gets the documents' ids.
    pub async fn record_documents(
        &mut self,
        action: Action,
        documents: &[Named],
        undo: impl FnOnce(Vec<String>) -> Undo,
    ) -> Result<()> {
        let Some(first) = documents.first().filter(|_| self.assistant.is_some()) else {
            return Ok(());
        };
        let undo = undo(documents.iter().map(|document| document.id.clone()).collect());
        self.record(action, &first.name, documents.len(), Some(&first.id), undo).await
    }
}
