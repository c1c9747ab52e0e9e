//! Asking for a file by link, and what became of it.

use serde::Deserialize;
use serde_json::{Value, json};
use tp_access::{Caller, Writer};
use tp_library::{Error, ImportState, LINK_MINUTES, NewUpload, UploadState};

use super::fields;
use super::reply::{Failure, Reply};
use super::save::new_folder_parameter;
use super::source::Options;
use super::tool::{Call, Tool, confirm_parameter, joined, parameter};
use crate::mcp::cards::Card;

pub const NAME: &str = "tp_request_upload";

#[derive(Deserialize)]
pub struct RequestUpload {
    #[serde(default)]
    name: String,
    folder: Option<String>,
    #[serde(flatten)]
    options: Options,
    #[serde(default)]
    confirm: bool,
}

impl Tool for RequestUpload {
    type Who = Writer;
    const NAME: &str = NAME;
    const TITLE: &str = "Ask for a file";
    const DESCRIPTION: &str = "Gives a link that takes one file of any format, or a zipped export, and saves it as \
        Markdown. PUT the file there from your sandbox, or have the user open the link. Then read it with \
        tp_get_document and the id given here.";
    const ANSWERS: &[&[&str]] = &[fields::MESSAGE, &["id", "name", "upload_url"]];
    const CARD: Option<Card> = Some(Card::Picker);
    const IDEMPOTENT: bool = false;

    fn parameters() -> Value {
        let own = json!({
            "name": parameter("string", "The file's name, with its extension."),
            "folder": new_folder_parameter(),
            "confirm": confirm_parameter(),
        });
        joined(own, Options::parameters())
    }

    async fn run(self, call: &Call, writer: Writer) -> Result<Reply, Failure> {
        let Self { name, folder, options, confirm } = self;
        let reply = Reply::default().with("name", tp_library::parts::clip(&name, 200));
        let folder = folder.filter(|folder| !folder.trim().is_empty());
        let upload = NewUpload { name, folder, read: options.read(), confirm };
        let link = call.library.request_upload(&writer, upload).await?;
        let reply = reply
            .say(format!("This link takes one file within {LINK_MINUTES} minutes: {}", link.url))
            .say("If you have the file and can reach the link, run curl -T FILE LINK. Otherwise give the user the link.")
            .say(format!("Then call tp_get_document with id {}", link.id));
        Ok(reply.with("id", link.id).with("upload_url", link.url))
    }
}

/// For an id that no document has.
pub async fn progress(call: &Call, caller: &Caller, id: &str) -> Result<Reply, Failure> {
    let import = match call.library.upload_state(caller, id).await? {
        Some(UploadState::Imported(id)) => call.library.import_status(caller, &id).await?,
        Some(UploadState::Waiting) => {
            return Err("The file has not arrived. Ask the user to say when it is uploaded.".into());
        }
        Some(UploadState::Converting) => {
            return Err(format!("The file is being converted. Call again in a few seconds. If that lasts for minutes, use {NAME} again.").into());
        }
        Some(UploadState::Refused(why)) => {
            return Err(format!("The file was refused, and the link takes another. {why}").into());
        }
        Some(UploadState::Lapsed) => {
            return Err(format!("The link ran out unused. {NAME} gives a new one.").into());
        }
        Some(UploadState::Saved { .. }) | None => return Err(Error::NotFound("document").into()),
    };
    let state = match (import.state, &import.error) {
        (ImportState::Running, _) => "Call again to follow the rest.",
        (_, Some(error)) => error,
        (_, None) => "tp_list_documents lists them.",
    };
    let (pages, folder) = (import.pages, import.folder_id.as_deref().unwrap_or_default());
    let line = format!(
        "The file was an export. {} of its {} pages are in the folder with id {folder}; {} could not be converted. {state}",
        pages.done, pages.total, pages.failed
    );
    Ok(Reply::default().say(line).with_approvals(&import.approvals).with_receipt(&import.receipt))
}
