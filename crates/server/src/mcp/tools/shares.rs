//! Who can read a document.

use serde::Deserialize;
use serde_json::{Value, json};
use tp_access::Writer;
use tp_library::{Intent, Mode, ShareChange, ShareState, Subject};

use super::reply::{Failure, Reply};
use super::tool::Tool;
use crate::App;

pub fn mode_parameter() -> Value {
    json!({ "type": "string", "enum": ["private", "link", "people"] })
}

pub fn confirm_parameter() -> Value {
    json!({ "type": "boolean", "description": "True only if the user asked for this." })
}

/// Ends with the link, so that no full stop gets stuck to it.
pub fn audience(share: &ShareState) -> String {
    let url = share.url.as_deref().unwrap_or_default();
    match share.mode {
        Mode::Private => "It has no link of its own.".into(),
        Mode::Link => format!("Anyone with the link can read it: {url}"),
        Mode::People => format!("Named people can read it after signing in: {url}"),
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShareDocument {
    id: String,
    mode: Mode,
    emails: Option<Vec<String>>,
    #[serde(default)]
    add: Vec<String>,
    #[serde(default)]
    remove: Vec<String>,
    #[serde(default)]
    confirm: bool,
}

impl Tool for ShareDocument {
    type Who = Writer;
    const NAME: &str = "tp_share_document";
    const TITLE: &str = "Share a document";
    const DESCRIPTION: &str = "Sets who can read a document: anyone with the link, named people, or nobody else. Going private ends the link for good.";
    const REQUIRED: &[&str] = &["id", "mode"];
    const DESTRUCTIVE: bool = true;
    const OPEN_WORLD: bool = true;

    fn parameters() -> Value {
        let addresses =
            |what| json!({ "type": "array", "items": { "type": "string" }, "description": what });
        json!({
            "id": { "type": "string" },
            "mode": mode_parameter(),
            "emails": addresses("All the readers, for `people`."),
            "add": addresses("Readers to add."),
            "remove": addresses("Readers to remove."),
            "confirm": confirm_parameter(),
        })
    }

    async fn run(self, app: &App, writer: Writer) -> Result<Reply, Failure> {
        let Self { id, mode, emails, add, remove, confirm } = self;
        let change = ShareChange { emails, add, remove, ..ShareChange::to(mode) };
        let share = app
            .library
            .share(&writer, &Subject::document(&id), change, &Intent::confirmed(confirm))
            .await?;
        Ok(Reply::text(audience(&share.state)).with_approvals(share.approval.as_slice()))
    }
}
