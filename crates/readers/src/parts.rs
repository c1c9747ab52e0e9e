//! Joins documents that were read apart, such as a notebook's cells and a mail's bodies.

use tp_tree::{Block, Document, Inline};

/// Moves the footnotes and pictures of `part` into `whole`, and returns its blocks.
pub fn absorb(whole: &mut Document, mut part: Document) -> Vec<Block> {
    let offset = whole.footnotes.len();
    part.for_each_inline_mut(|inline| {
        if let Inline::FootnoteRef(index) = inline {
            *index += offset;
        }
    });
    whole.footnotes.append(&mut part.footnotes);
    whole.assets.extend(part.assets);
    part.blocks
}
