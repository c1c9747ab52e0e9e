//! Into the trash and out of it. No tool empties it.

use serde::Deserialize;
use serde_json::{Value, json};
use tp_access::Writer;
use tp_library::{Intent, Paging, TRASH_DAYS, Trashed};

use super::describe::{date, introduce};
use super::reply::{Failure, Reply};
use super::tool::{Call, Tool, confirm_parameter, cursor_parameter};
use super::{fields, rows};

#[derive(Deserialize)]
pub struct Delete {
    id: String,
    #[serde(default)]
    confirm: bool,
}

impl Tool for Delete {
    type Who = Writer;
    const NAME: &str = "tp_delete_document";
    const TITLE: &str = "Delete a document";
    const DESCRIPTION: &str =
        "Moves a document to the trash, from where it can be restored. Its link stops working.";
    const REQUIRED: &[&str] = &["id", "confirm"];
    const ANSWERS: &[&[&str]] = &[fields::MESSAGE, &["id", "name"]];
    const DESTRUCTIVE: bool = true;

    fn parameters() -> Value {
        json!({ "id": { "type": "string" }, "confirm": confirm_parameter() })
    }

    async fn run(self, call: &Call, writer: Writer) -> Result<Reply, Failure> {
        let deleted =
            call.library.delete(&writer, &self.id, &Intent::confirmed(self.confirm)).await?;
        let line = format!(
            "Moved \"{}\" to the trash, where it stays for {TRASH_DAYS} days.",
            deleted.name
        );
        Ok(Reply::default().say(line).with("id", deleted.id).with("name", deleted.name))
    }
}

#[derive(Deserialize)]
pub struct Restore {
    id: Option<String>,
    cursor: Option<String>,
    #[serde(default)]
    confirm: bool,
}

impl Tool for Restore {
    type Who = Writer;
    const NAME: &str = "tp_restore_document";
    const TITLE: &str = "Restore a deleted document";
    const DESCRIPTION: &str = "Brings a document back from the trash, with its folder and link. Without an id, lists the trash.";
    const ANSWERS: &[&[&str]] = &[fields::MESSAGE, fields::DOCUMENT, &["documents", "cursor"]];

    fn parameters() -> Value {
        json!({ "id": { "type": "string" }, "confirm": confirm_parameter(), "cursor": cursor_parameter() })
    }

    async fn run(self, call: &Call, writer: Writer) -> Result<Reply, Failure> {
        let (library, writer) = (&call.library, &writer);
        if let Some(id) = self.id.filter(|id| !id.is_empty()) {
            let intent = Intent::confirmed(self.confirm);
            if let Some(approval) = library.restore(writer, &id, &intent).await?.approval {
                return Ok(Reply::default().with_approvals(&[approval]));
            }
            return introduce(call, writer, "Restored ", &library.document(writer, &id).await?)
                .await;
        }
        let load = |paging| async move { library.trash(writer, &paging).await };
        let row = |Trashed { id, name, deleted_at, .. }: &Trashed| {
            let date = date(*deleted_at);
            (
                format!("\"{name}\" (id {id}, deleted {date})"),
                json!({ "id": id, "name": name, "date": date }),
            )
        };
        let paging = Paging { limit: Some(50), cursor: self.cursor };
        rows::add(
            Reply::default().say("In the trash, last deleted first:"),
            "documents",
            paging,
            load,
            row,
        )
        .await
    }
}
