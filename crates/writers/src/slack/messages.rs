//! Messages for `chat.postMessage`, each one Markdown block, which Slack shows with real tables.

use serde_json::json;
use tp_markup::markdown;
use tp_tree::{Block, Cell, Document, Inline, Receipt, Table, plain_text};
use tp_tree::{walk_blocks_mut, walk_inlines_mut};

use super::{MARKS, mentions, split};
use crate::reduce::{Abilities, Numbering, joined, reduce};
use crate::txt;

/// Slack refuses a message whose Markdown blocks have more than 12,000 characters.
const MAX_LENGTH: usize = 11_900;
const PREVIEW_LENGTH: usize = 150;

const ABILITIES: Abilities =
    Abilities { marks: MARKS, links: true, numbering: Numbering::FromAny, ..txt::ABILITIES };

/// A JSON array of messages, to be posted in order.
pub fn write_messages(document: &Document, receipt: &mut Receipt) -> String {
    let mut blocks = reduce(document, &ABILITIES, receipt);
    walk_blocks_mut(&mut blocks, &mut |block| {
        if let Block::Table(table) = block {
            fit_pipes(table);
        }
    });
    let mut messages: Vec<Message> = Vec::new();
    blocks.reverse();
    while let Some(block) = blocks.pop() {
        let mut part = Document::from(vec![block]);
        let mut notes = Receipt::default();
        let text = markdown::write(&part, markdown::Pictures::Linked);
        let text = mentions::neutralised(text.trim_end(), &mut notes);
        let length = text.encode_utf16().count();
        let Some(block) = part.blocks.pop() else { continue };
        if length > MAX_LENGTH {
            blocks.extend(split::smaller(block).into_iter().rev());
            continue;
        }
        receipt.merge(notes);
        match messages.last_mut() {
            Some(last) if last.length + 2 + length <= MAX_LENGTH => {
                last.text.extend(["\n\n", &text]);
                last.length += 2 + length;
            }
            _ => messages.push(Message { preview: preview(&block), text, length }),
        }
    }
    let messages = messages.iter().map(|message| {
        json!({ "text": message.preview, "blocks": [{ "type": "markdown", "text": message.text }] })
    });
    format!("{:#}\n", messages.collect::<serde_json::Value>())
}

struct Message {
    /// What a notification shows.
    preview: String,
    text: String,
    length: usize,
}

fn preview(block: &Block) -> String {
    let words = match block {
        Block::Paragraph(line) | Block::Heading { content: line, .. } => plain_text(line),
        _ => "…".into(),
    };
    let words: String = words.chars().take(PREVIEW_LENGTH).collect();
    mentions::neutralised(&words, &mut Receipt::default())
        .replace('&', "&amp;")
        .replace('<', "&lt;")
}

/// One header row and one line in each cell, since Slack would show an HTML table as its source.
fn fit_pipes(table: &mut Table) {
    for cell in table.rows.iter_mut().flatten() {
        let mut line = joined(&cell.blocks(), &Inline::LineBreak);
        walk_inlines_mut(&mut line, &mut |inline| {
            if *inline == Inline::LineBreak {
                *inline = Inline::text(" / ");
            }
        });
        *cell = vec![Block::Paragraph(line)].into();
    }
    if table.header_rows == 0 {
        table.rows.insert(0, vec![Cell::default(); table.column_count()]);
    }
    table.header_rows = 1;
}
