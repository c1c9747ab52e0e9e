//! How a reviewer's comment is shown.

use tp_tree::{Block, Inline, Mark};

/// What the receipt calls comments that are left out.
pub const LEFT_OUT: &str = "comments, which the review view shows";

/// Opens `blocks` with the author and the day of the timestamp `date`. Either may be empty.
pub fn signed(author: &str, date: &str, mut blocks: Vec<Block>) -> Vec<Block> {
    let mut label = String::from("Comment");
    if !author.trim().is_empty() {
        label.extend([" by ", author.trim()]);
    }
    if let Some(day) = date.get(..10) {
        label.extend([", ", day]);
    }
    let label = Inline::Styled(Mark::Strong, vec![Inline::text(label + ":")]);
    match blocks.first_mut() {
        Some(Block::Paragraph(content)) => drop(content.splice(..0, [label, Inline::text(" ")])),
        _ => blocks.insert(0, Block::Paragraph(vec![label])),
    }
    blocks
}
