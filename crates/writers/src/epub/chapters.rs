//! Where a book is cut into chapters.

use std::ops::Range;

use tp_tree::{Block, Document};

use crate::outline::Outline;

/// The index of each chapter's first block, beginning with 0.
pub fn starts(document: &Document, outline: &Outline) -> Vec<usize> {
    let headings = &outline.entries[outline.opens_with_title(document).into()..];
    let top = headings.iter().map(|entry| entry.level).min();
    let mut starts = vec![0];
    for entry in headings.iter().filter(|entry| Some(entry.level) == top) {
        // The page or slide that a heading opens goes with it.
        let before = &document.blocks[..outline.places[entry.place].block];
        let last_content = before.iter().rposition(|block| !matches!(block, Block::Boundary(_)));
        starts.extend(last_content.map(|index| index + 1));
    }
    starts
}

/// The first heading among these top-level blocks.
pub fn heading(outline: &Outline, blocks: Range<usize>) -> Option<&str> {
    let block = |place: usize| outline.places[place].block;
    let first = outline.entries.partition_point(|entry| block(entry.place) < blocks.start);
    let entry = outline.entries.get(first).filter(|entry| blocks.contains(&block(entry.place)))?;
    Some(&entry.text)
}
