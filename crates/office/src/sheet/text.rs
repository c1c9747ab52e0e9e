//! Cells and comments from their text.

use tp_tree::{Block, Cell, Marks};

use crate::line::Line;

/// A cell of text, without the padding around it.
#[inline]
pub fn text_cell(text: &str) -> Cell {
    Cell::text(text.trim())
}

/// A comment as the body of a footnote.
pub fn comment(author: &str, date: &str, text: &str) -> Vec<Block> {
    // Excel begins a note with its author's name.
    let signed = text.strip_prefix(author).and_then(|rest| rest.strip_prefix(':'));
    crate::comments::signed(author, date, text_cell(signed.unwrap_or(text)).blocks().into_owned())
}

/// Each run is where it ends in `text`, and its marks.
pub fn formatted_cell(text: &str, mut start: usize, runs: Vec<(usize, Marks)>) -> Cell {
    let mut line = Line::default();
    for (end, marks) in runs.into_iter().chain([(text.len(), Marks::NONE)]) {
        for (number, piece) in text[start..end].split('\n').enumerate() {
            if number > 0 {
                line.line_break();
            }
            line.text(piece.trim_end_matches('\r'), marks);
        }
        start = end;
    }
    vec![Block::Paragraph(line.finish())].into()
}
