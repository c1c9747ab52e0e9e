//! What webhooks are told.

use serde_json::{Value, json};
use tp_store::sql;

use crate::statement::{column, insert_rows, row};
use crate::work::Work;
use crate::{Document, Named, Result, Share, Subject, SubjectKind, new_id};

pub(crate) struct Event {
    name: &'static str,
    data: Value,
}

impl Event {
    pub fn created(id: &str, name: &str, kind: &str, size: usize) -> Self {
        Self {
            name: "document.created",
            data: json!({ "id": id, "name": name, "kind": kind, "size": size }),
        }
    }

    pub fn updated(document: &Document) -> Self {
        let Document { id, name, kind, size, revision, .. } = document;
        Self {
            name: "document.updated",
            data: json!({ "id": id, "name": name, "kind": kind, "size": size, "revision": revision }),
        }
    }

    pub fn shared(subject: &Subject, name: &str, share: &Share) -> Self {
        let data = json!({ "id": subject.id, "name": name, "mode": share.state.mode, "url": share.state.url, "notified": share.added });
        Self {
            name: if subject.kind == SubjectKind::Folder {
                "folder.shared"
            } else {
                "document.shared"
            },
            data,
        }
    }

    pub fn deleted(document: &Named) -> Self {
        Self { name: "document.deleted", data: json!(document) }
    }

    pub fn restored(document: &Named) -> Self {
        Self { name: "document.restored", data: json!(document) }
    }
}

impl Work {
    /// Returns whether there is anything to send.
    pub async fn fill_outbox(&mut self) -> Result<bool> {
        if self.events.is_empty() {
            return Ok(false);
        }
        let query = sql("SELECT id FROM webhooks WHERE account_id = $1").bind(&self.account_id);
        let webhooks: Vec<String> = column(&query.all(&mut self.tx).await?)?;
        if webhooks.is_empty() {
            return Ok(false);
        }
        let mut rows = Vec::new();
        for Event { name, data } in std::mem::take(&mut self.events) {
            let body =
                json!({ "id": new_id(), "event": name, "created_at": self.now, "data": data })
                    .to_string();
            for webhook in &webhooks {
                rows.push(row![self.next_seq(), webhook, self.now, body.clone()]);
            }
        }
        insert_rows(
            &mut self.tx,
            "INSERT INTO outbox (seq, webhook_id, due_at, body) VALUES (?, ?, ?, ?)",
            rows,
        )
        .await?;
        Ok(true)
    }
}
