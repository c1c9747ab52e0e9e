//! Reading one document, a picture of it, or a result that was too long for its answer.

use serde::Deserialize;
use serde_json::{Value, json};
use tp_access::Caller;
use tp_convert::OutputFormat;
use tp_library::{Error, HeldFile, Output};
use tp_tree::Receipt;

use super::deliver::Delivery;
use super::describe::introduce;
use super::reading::{Reading, Text};
use super::reply::{Failure, Reply};
use super::tool::{Call, Tool, joined, parameter};
use super::{fields, upload};
use crate::mcp::cards::Card;

/// What models take as a picture. Its base64 must stay under 5 MB.
const PICTURE_TYPES: [&str; 4] = ["image/png", "image/jpeg", "image/gif", "image/webp"];
const MAX_PICTURE_BYTES: usize = 3_500_000;

#[derive(Deserialize)]
pub struct Get {
    id: String,
    #[serde(rename = "as", default)]
    form: Form,
    picture: Option<String>,
    #[serde(flatten)]
    reading: Reading,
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
    const DESCRIPTION: &str = "Gives a short document whole, and says who can read it. For a long one it gives \
        warnings, an outline and the start; find, section, pages and cursor reach the rest. To answer a question, \
        start with find.";
    const REQUIRED: &[&str] = &["id"];
    const ANSWERS: &[&[&str]] = &[fields::MESSAGE, fields::DOCUMENT, fields::READING, fields::FILE];
    const CARD: Option<Card> = Some(Card::Document);

    fn parameters() -> Value {
        let own = json!({
            "id": { "type": "string" },
            "picture": parameter("string", "A picture to look at, as the text names it: images/…"),
            "as": { "type": "string", "enum": ["markdown", "html"], "default": "markdown" },
        });
        joined(own, Reading::parameters())
    }

    async fn run(self, call: &Call, caller: Caller) -> Result<Reply, Failure> {
        let Self { id, form, picture, reading } = self;
        // The rare ways are boxed, to keep the future of the common one small.
        if let Some(target) = picture.filter(|target| !target.is_empty()) {
            return Box::pin(show_picture(call, &caller, id, &target)).await;
        }
        if let Form::Html = form {
            let page = Box::pin(call.library.render(&caller, &id, Output::to(OutputFormat::Html)));
            return Box::pin(Delivery::of(page.await?, Some(id)).send(call, &caller)).await;
        }
        let full = match call.library.read(&caller, &id).await {
            Err(Error::NotFound(_)) => return Box::pin(unsaved(call, &caller, &id, reading)).await,
            found => found?,
        };
        let reply = introduce(call, &caller, "", &full.document).await?;
        let (text, revision) = (full.markdown, full.document.revision);
        reading
            .answer(reply, Text { text, receipt: full.receipt, revision, is_markdown: true })
            .await
    }
}

/// An id may also be that of a long conversion, or of an upload.
async fn unsaved(
    call: &Call,
    caller: &Caller,
    id: &str,
    reading: Reading,
) -> Result<Reply, Failure> {
    let Some(HeldFile { file, receipt, .. }) = call.library.held_file(caller, id).await? else {
        return upload::progress(call, caller, id).await;
    };
    let is_markdown = file.media_type == OutputFormat::Markdown.media_type();
    let text = String::from_utf8(file.bytes).map_err(|_| "That file is not text.")?;
    let reply = Reply::default().with("id", id).with("name", file.name);
    reading.answer(reply, Text { text, receipt, revision: 0, is_markdown }).await
}

async fn show_picture(
    call: &Call,
    caller: &Caller,
    id: String,
    target: &str,
) -> Result<Reply, Failure> {
    let file = call.library.picture(caller, &id, target.trim()).await?;
    if PICTURE_TYPES.contains(&file.media_type.as_str()) && file.bytes.len() <= MAX_PICTURE_BYTES {
        return Ok(Reply::default().say(format!("This is {target}.")).with_picture(file));
    }
    let is_text = file.media_type == "image/svg+xml";
    let held = HeldFile { file, receipt: Receipt::default(), document_id: Some(id) };
    let reply = Delivery { held, is_text, path: None }.send(call, caller).await?;
    Ok(reply.say("Its type or size keeps it from being shown as a picture."))
}
