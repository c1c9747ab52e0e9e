//! Saving, reading and deleting one document.

use serde::Deserialize;
use serde_json::{Value, json};
use tp_access::{Caller, Writer};
use tp_convert::OutputFormat;
use tp_library::{
    Destination, Document, Input, Intent, Mode, NewDocument, Output, ShareChange, TRASH_DAYS,
};

use super::convert::{TEXT_INPUTS, input_format};
use super::reply::{Failure, Reply};
use super::shares::{audience, confirm_parameter, mode_parameter};
use super::tool::Tool;
use crate::App;

/// One line that names a document.
pub fn describe(document: &Document) -> String {
    let Document { name, id, words, share, .. } = document;
    format!("\"{name}\" (id {id}, {words} words). {}", audience(share))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    markdown: String,
    from: Option<String>,
    name: Option<String>,
    share: Option<Mode>,
    emails: Option<Vec<String>>,
    replaces: Option<String>,
    folder: Option<String>,
    #[serde(default)]
    confirm: bool,
}

impl Tool for Save {
    type Who = Writer;
    const NAME: &str = "tp_save_document";
    const TITLE: &str = "Save a document";
    const DESCRIPTION: &str = "Saves a new document in the library, converting it first if `from` is given, and can share it in the same call.";
    const REQUIRED: &[&str] = &["markdown"];
    const IDEMPOTENT: bool = false;
    const OPEN_WORLD: bool = true;

    fn parameters() -> Value {
        json!({
            "markdown": { "type": "string", "description": "Markdown, or the source in the format that `from` names." },
            "from": { "type": "string", "enum": TEXT_INPUTS },
            "name": { "type": "string" },
            "share": mode_parameter(),
            "emails": { "type": "array", "items": { "type": "string" }, "description": "The readers, for `people`." },
            "replaces": { "type": "string", "description": "The id of the document that this is a new version of." },
            "folder": { "type": "string", "description": "An id, or a path such as Work/Reports. Missing folders are made." },
            "confirm": confirm_parameter(),
        })
    }

    async fn run(self, app: &App, writer: Writer) -> Result<Reply, Failure> {
        let from = Some(input_format(self.from.as_deref().unwrap_or("md"))?);
        let input = Input { from, ..Input::bytes(self.name.unwrap_or_default(), self.markdown) };
        let ingested = app.library.ingest(&writer, input).await?;
        let receipt = ingested.content.receipt.clone();
        let document = NewDocument {
            folder: self.folder.map_or(Destination::Top, Destination::Path),
            replaces: self.replaces,
            ..ingested.into()
        };
        let share =
            self.share.map(|mode| ShareChange { emails: self.emails, ..ShareChange::to(mode) });
        let saved =
            app.library.save(&writer, document, share, &Intent::confirmed(self.confirm)).await?;
        Ok(Reply::text(format!("Saved {}", describe(&saved.document)))
            .with_approvals(&saved.approvals)
            .with_receipt(&receipt))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Get {
    id: String,
    #[serde(rename = "as", default)]
    form: Form,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Form {
    #[default]
    Markdown,
    Html,
}

impl Tool for Get {
    type Who = Caller;
    const NAME: &str = "tp_get_document";
    const TITLE: &str = "Read a document";
    const DESCRIPTION: &str = "Returns a saved document's text, and says who can read it.";
    const REQUIRED: &[&str] = &["id"];

    fn parameters() -> Value {
        json!({
            "id": { "type": "string" },
            "as": { "type": "string", "enum": ["markdown", "html"], "default": "markdown" },
        })
    }

    async fn run(self, app: &App, caller: Caller) -> Result<Reply, Failure> {
        if let Form::Html = self.form {
            let page = app
                .library
                .render(&caller, &self.id, Output::to(OutputFormat::Html))
                .await?
                .converted;
            return Ok(Reply::text(page.text()).with_receipt(&page.receipt));
        }
        let full = app.library.read(&caller, &self.id).await?;
        Ok(Reply::text(describe(&full.document)).and(full.markdown).with_receipt(&full.receipt))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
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
    const DESTRUCTIVE: bool = true;

    fn parameters() -> Value {
        json!({ "id": { "type": "string" }, "confirm": confirm_parameter() })
    }

    async fn run(self, app: &App, writer: Writer) -> Result<Reply, Failure> {
        let deleted =
            app.library.delete(&writer, &self.id, &Intent::confirmed(self.confirm)).await?;
        Ok(Reply::text(format!(
            "Moved \"{}\" to the trash, where it stays for {TRASH_DAYS} days.",
            deleted.name
        )))
    }
}
