//! Changing a document in place.

use serde::Deserialize;
use serde_json::{Value, json};
use tp_access::Writer;
use tp_library::parts::{Patch, Replacement, Splice, clip};
use tp_library::{Comparison, Edit, Hunk, Intent, PieceKind};

use super::describe::introduce;
use super::fields;
use super::reply::{Failure, Reply};
use super::tool::{Call, Tool, confirm_parameter, parameter};
use crate::mcp::cards::Card;

const DIFF_ROOM: usize = 2000;
const CONTEXT_BYTES: usize = 40;
const PIECE_BYTES: usize = 200;
const SAME_TEXT: &str = "The text is as it was.";

#[derive(Deserialize)]
pub struct Update {
    id: String,
    edits: Option<Vec<Replacement>>,
    append: Option<String>,
    markdown: Option<String>,
    restore: Option<i64>,
    section: Option<String>,
    name: Option<String>,
    revision: Option<i64>,
    #[serde(default)]
    confirm: bool,
}

impl Tool for Update {
    type Who = Writer;
    const NAME: &str = "tp_update_document";
    const TITLE: &str = "Update a document";
    const DESCRIPTION: &str = "Changes a saved document in place and answers with a short diff. Its id and link \
        stay, and the old text is kept. Give one of edits, append, markdown and restore; prefer edits.";
    const REQUIRED: &[&str] = &["id"];
    const ANSWERS: &[&[&str]] = &[fields::MESSAGE, fields::DOCUMENT, &["changed"]];
    const CARD: Option<Card> = Some(Card::Document);
    const DESTRUCTIVE: bool = true;
    const IDEMPOTENT: bool = false;
    const OPEN_WORLD: bool = true;

    fn parameters() -> Value {
        let edit = json!({
            "type": "object",
            "properties": {
                "find": parameter("string", "Exactly as stored, with its Markdown marks. Must match once."),
                "replace": { "type": "string" },
                "occurrence": parameter("integer", "Which of several matches, from 1."),
            },
            "required": ["find", "replace"],
        });
        json!({
            "id": { "type": "string" },
            "edits": { "type": "array", "items": edit, "description": "All apply to the text as it is now, or none does." },
            "append": parameter("string", "Markdown to add at the end."),
            "markdown": parameter("string", "The whole new text, or with `section` that section's, subsections included."),
            "restore": parameter("integer", "An earlier revision to bring back."),
            "section": parameter("string", "Keeps the change to this heading's text or number in the outline."),
            "name": parameter("string", "A new name."),
            "revision": parameter("integer", "The revision you read. Refuses the change if there is a newer one."),
            "confirm": confirm_parameter(),
        })
    }

    async fn run(self, call: &Call, writer: Writer) -> Result<Reply, Failure> {
        let Self { id, edits, append, markdown, restore, section, name, revision, confirm } = self;
        let (library, intent) = (&call.library, Intent::confirmed(confirm));
        let section = section.filter(|section| !section.trim().is_empty());
        // Models fill in what they do not use with something empty, which must not blank a document.
        let (edits, append) = (
            edits.filter(|edits| !edits.is_empty()),
            append.filter(|text| !text.trim().is_empty()),
        );
        let is_other = edits.is_some() || append.is_some();
        let markdown =
            markdown.filter(|text| !text.trim().is_empty() || (section.is_some() && !is_other));
        let mut splices = (edits.map(Splice::Replace).into_iter())
            .chain(append.map(Splice::Append))
            .chain(markdown.map(Splice::Text));
        let restore = restore.filter(|number| *number > 0);
        let (updated, diff) = match (splices.next(), splices.next(), restore) {
            (Some(splice), None, None) => {
                let patch = Patch { splice, section, name, revision };
                let patched = library.patch(&writer, &id, patch, &intent).await?;
                (patched.updated, short_diff(&patched.comparison))
            }
            (None, _, Some(number)) if section.is_none() && name.is_none() => {
                let number = number.to_string();
                let restored = library.restore_revision(&writer, &id, &number, revision, &intent);
                (restored.await?, format!("It has the text of revision {number} again."))
            }
            (None, _, None) if section.is_none() && name.is_some() => {
                let edit = Edit { content: None, name, revision };
                (library.update(&writer, &id, edit, &intent).await?, SAME_TEXT.into())
            }
            _ => {
                return Err(
                    "Give exactly one of edits, append, markdown and restore, or only a name. \
                    restore takes no section or name."
                        .into(),
                );
            }
        };
        let verb = if updated.changed { "Updated " } else { "Nothing was new in " };
        let reply = introduce(call, &writer, verb, &updated.document).await?;
        Ok(reply.say(diff).with("changed", updated.changed))
    }
}

/// A line for each place, as `git diff --word-diff` writes it.
fn short_diff(comparison: &Comparison) -> String {
    let (mut text, mut hunks) = (String::new(), comparison.hunks.iter());
    while text.len() < DIFF_ROOM
        && let Some(hunk) = hunks.next()
    {
        text += &format!("Near line {}: {}\n", hunk.line, clip(&marked(hunk), DIFF_ROOM));
    }
    match hunks.len() {
        0 if text.is_empty() => SAME_TEXT.into(),
        0 => text.trim_end().into(),
        more => format!("{text}And {more} more places."),
    }
}

fn marked(hunk: &Hunk) -> String {
    let last = hunk.pieces.len().saturating_sub(1);
    let pieces = hunk.pieces.iter().enumerate().map(|(index, piece)| {
        let text = piece.text.as_str();
        let tail = &text[text.ceil_char_boundary(text.len().saturating_sub(CONTEXT_BYTES))..];
        match piece.kind {
            PieceKind::Removed => format!("[-{}-]", clip(text, PIECE_BYTES)),
            PieceKind::Added => format!("{{+{}+}}", clip(text, PIECE_BYTES)),
            PieceKind::Same if text.len() <= 2 * CONTEXT_BYTES => text.into(),
            PieceKind::Same if index == 0 => format!("…{tail}"),
            PieceKind::Same if index == last => clip(text, CONTEXT_BYTES),
            PieceKind::Same => clip(text, CONTEXT_BYTES) + tail,
        }
    });
    pieces.collect::<String>().trim().replace(['\r', '\n'], " ")
}
