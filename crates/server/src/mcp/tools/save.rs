//! Saving a new document.

use serde::Deserialize;
use serde_json::{Value, json};
use tp_access::Writer;
use tp_convert::InputFormat;
use tp_library::{Destination, Intent, Mode, NewDocument, Plan, ShareChange};

use super::describe::introduce;
use super::fields;
use super::reply::{Failure, Reply};
use super::shares::mode_parameter;
use super::source::Source;
use super::tool::{Call, Tool, confirm_parameter, joined, parameter, strings};
use crate::mcp::cards::Card;

pub fn new_folder_parameter() -> Value {
    parameter("string", "An id, or a path such as Work/Reports. Missing folders are made.")
}

#[derive(Deserialize)]
pub struct Save {
    markdown: Option<String>,
    #[serde(flatten)]
    source: Source,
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
    const DESCRIPTION: &str = "Saves a new document as Markdown, converting any other format first and keeping its \
        pictures. Can share it in the same call. To change a saved one, use tp_update_document.";
    const ANSWERS: &[&[&str]] = &[fields::MESSAGE, fields::DOCUMENT];
    const CARD: Option<Card> = Some(Card::Document);
    const IDEMPOTENT: bool = false;
    const OPEN_WORLD: bool = true;

    fn parameters() -> Value {
        let text = parameter("string", "Markdown, or text in the format that `from` names.");
        let placing = json!({
            "folder": new_folder_parameter(),
            "share": mode_parameter(),
            "emails": strings("The readers, for `people`."),
            "replaces": parameter("string", "The id of the document that this is a new version of."),
            "confirm": confirm_parameter(),
        });
        joined(joined(json!({ "markdown": text }), Source::parameters()), placing)
    }

    async fn run(self, call: &Call, writer: Writer) -> Result<Reply, Failure> {
        let text = ("markdown", self.markdown);
        let input = self.source.input(call, text, Some(InputFormat::Markdown)).await?;
        let folder = self.folder.filter(|folder| !folder.trim().is_empty());
        let folder = folder.map_or(Destination::Top, Destination::Path);
        let share = self.share.map(|mode| ShareChange {
            emails: self.emails.filter(|_| mode == Mode::People),
            ..ShareChange::to(mode)
        });
        let intent = Intent::confirmed(self.confirm);
        let plan = Plan::Save { folder: &folder, share: share.as_ref() };
        let ingested = call.library.ingest(&writer, input, plan, &intent).await?;
        let receipt = ingested.content.receipt.clone();
        let replaces = self.replaces.filter(|id| !id.is_empty());
        let document = NewDocument { folder, replaces, ..ingested.into() };
        let saved = call.library.save(&writer, document, share, &intent).await?;
        let reply = introduce(call, &writer, "Saved ", &saved.document).await?;
        Ok(reply.with_approvals(&saved.approvals).with_receipt(&receipt))
    }
}
