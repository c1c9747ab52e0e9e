//! What a tool answers.
//!
//! Some clients show a model only the text and some only the structured answer, so each holds all of it.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use rmcp::model::{CallToolResult, ContentBlock, JsonObject};
use serde_json::Value;
use tp_access::Denied;
use tp_library::parts::clip;
use tp_library::{Approval, Error, File};
use tp_tree::Receipt;

use crate::Refusal;

/// The room for a document's text or a list. With the rest, an answer stays under 24,000 characters.
pub const ROOM: usize = 18_000;
const RECEIPT_ROOM: usize = 2000;
const NOTE_ROOM: usize = 400;
const USUAL_FIELDS: usize = 12;
const LONGEST_ESCAPE: usize = r"\u0000".len();

/// The longest start of `text` that takes at most `room` bytes as JSON. It ends at a line's end if one is near.
pub fn fitting(text: &str, room: usize) -> &str {
    if text.len() * LONGEST_ESCAPE <= room {
        return text;
    }
    let mut size = 0;
    let over = text.bytes().position(|byte| {
        size += match byte {
            b'"' | b'\\' | b'\n' | b'\r' | b'\t' => 2,
            0..0x20 => LONGEST_ESCAPE,
            _ => 1,
        };
        size > room
    });
    let Some(over) = over else { return text };
    let start = &text[..text.floor_char_boundary(over)];
    let cut = |mark: &str| Some(start.rfind(mark)? + mark.len()).filter(|end| *end > over * 3 / 4);
    &start[..["\n\n", "\n", " "].into_iter().find_map(cut).unwrap_or(start.len())]
}

pub struct Reply {
    message: String,
    fields: JsonObject,
    /// Lists among `fields`, in words.
    lists: String,
    /// A block of its own, so that nothing of ours becomes part of a document.
    text: Option<String>,
    picture: Option<File>,
    /// The fields are the whole answer, and the text is their JSON.
    is_json: bool,
}

impl Default for Reply {
    fn default() -> Self {
        let (message, lists) = (String::new(), String::new());
        let fields = JsonObject::with_capacity(USUAL_FIELDS);
        Self { message, fields, lists, text: None, picture: None, is_json: false }
    }
}

impl Reply {
    pub fn json(fields: Value) -> Self {
        Self { fields: rmcp::model::object(fields), is_json: true, ..Self::default() }
    }

    /// One more line of the message. End it with its link, so that no full stop gets stuck to that.
    pub fn say(mut self, line: impl AsRef<str>) -> Self {
        if !self.message.is_empty() {
            self.message.push('\n');
        }
        self.message.push_str(line.as_ref());
        self
    }

    /// `None` is left out.
    pub fn with(mut self, field: &str, value: impl Into<Value>) -> Self {
        let value = value.into();
        if !value.is_null() {
            self.fields.insert(field.into(), value);
        }
        self
    }

    pub fn with_text(self, text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..self }
    }

    pub fn with_picture(self, picture: File) -> Self {
        Self { picture: Some(picture), ..self }
    }

    /// Each item in words and as a value.
    pub fn with_list(mut self, field: &str, items: Vec<(String, Value)>) -> Self {
        items.iter().for_each(|(line, _)| self.lists.extend(["\n- ", line]));
        self.with(field, items.into_iter().map(|(_, value)| value).collect::<Vec<_>>())
    }

    pub fn with_approvals(self, approvals: &[Approval]) -> Self {
        let urls: Vec<_> = approvals.iter().map(|approval| approval.url.as_str()).collect();
        let reply = approvals.iter().fold(self, |reply, Approval { wish, url, .. }| {
            let wish = clip(&wish.to_string(), NOTE_ROOM);
            reply.say(format!("Not done yet: {wish}. The user must approve that at {url}"))
        });
        reply.with("approvals", (!urls.is_empty()).then_some(urls))
    }

    /// The gravest notes come first, so those that do not fit matter least.
    pub fn with_receipt(mut self, receipt: &Receipt) -> Self {
        if receipt.is_empty() {
            return self;
        }
        let mut size = 0;
        let notes = receipt.notes.iter().map(|note| clip(&note.to_string(), NOTE_ROOM));
        let fits = |note: &String| {
            size += note.len();
            size <= RECEIPT_ROOM
        };
        let mut notes: Vec<_> = notes.take_while(fits).collect();
        if notes.len() < receipt.notes.len() {
            notes.push(format!("and {} more notes", receipt.notes.len() - notes.len()));
        }
        self.lists += "\nReceipt of the conversion:";
        self.with_list(
            "receipt",
            notes.into_iter().map(|note| (note.clone(), note.into())).collect(),
        )
    }

    /// The message with its lists, the text, and the cursor to the rest.
    pub fn into_parts(mut self) -> (String, String, Option<Value>) {
        (self.message + &self.lists, self.text.unwrap_or_default(), self.fields.remove("cursor"))
    }
}

impl From<Reply> for CallToolResult {
    fn from(reply: Reply) -> Self {
        let Reply { message, mut fields, lists, text, picture, is_json } = reply;
        if is_json {
            return Self::structured(fields.into());
        }
        let words = format!("{message}{lists}");
        let words = Some(words.trim_start()).filter(|words| !words.is_empty());
        let picture = picture
            .map(|file| ContentBlock::image(BASE64_STANDARD.encode(file.bytes), file.media_type));
        let blocks = words.into_iter().chain(text.as_deref()).map(ContentBlock::text);
        let mut result = Self::success(blocks.chain(picture).collect());
        fields.shift_insert(0, "message".into(), message.into());
        fields.extend(text.map(|text| ("text".into(), text.into())));
        result.structured_content = Some(fields.into());
        result
    }
}

pub enum Failure {
    /// What went wrong, and what to do next.
    Said(String),
    /// Nothing has changed. The clause continues "it would".
    Unconfirmed(String),
}

impl From<Failure> for CallToolResult {
    fn from(failure: Failure) -> Self {
        let text = match failure {
            Failure::Said(text) => clip(&text, ROOM),
            Failure::Unconfirmed(effect) => format!(
                "This would {effect}. Nothing has changed. If the user wants that, call again with confirm: true."
            ),
        };
        Self::error(vec![ContentBlock::text(text)])
    }
}

impl From<String> for Failure {
    fn from(text: String) -> Self {
        Self::Said(text)
    }
}

impl From<&str> for Failure {
    fn from(text: &str) -> Self {
        Self::Said(text.into())
    }
}

impl From<Denied> for Failure {
    fn from(denied: Denied) -> Self {
        format!("{denied} The user can connect again without choosing read-only.").into()
    }
}

impl From<tokio::task::JoinError> for Failure {
    fn from(cause: tokio::task::JoinError) -> Self {
        Error::from(cause).into()
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let advice = match error {
            Error::NeedsConfirmation(effect) => return Self::Unconfirmed(effect),
            Error::NeedsApproval(approval) => {
                let Approval { wish, url, .. } = *approval;
                return format!("To {wish}, ask the user to approve it, then call again: {url}")
                    .into();
            }
            Error::Stale { .. } => {
                " Nothing was written. Read the passage again, then repeat the change with that revision."
            }
            Error::NotFound("document") => " tp_list_documents gives the ids.",
            Error::NotFound("folder") => " tp_list_folders lists them.",
            Error::NotFound("revision") => " tp_document_versions lists them.",
            Error::NotFound("picture") => " Name it as the text does: images/….",
            _ => "",
        };
        (Refusal::from(error).message + advice).into()
    }
}
