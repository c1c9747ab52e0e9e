//! What a slide shows besides its shapes, the same for PPTX, PPT and ODP.

use tp_tree::{Block, Callout, CalloutKind, Inline, Mark};

/// Follows the title of a hidden slide that was asked for.
pub fn hidden_label() -> Block {
    Block::Paragraph(vec![Inline::Styled(Mark::Emphasis, vec![Inline::text("Hidden slide")])])
}

pub fn speaker_notes(blocks: Vec<Block>) -> Option<Block> {
    let notes = Callout { kind: CalloutKind::SpeakerNotes, title: Vec::new(), blocks };
    (!notes.blocks.is_empty()).then(|| Block::Callout(Box::new(notes)))
}

/// A line between two shapes, by their words. `heads` says whether it points at each.
pub fn connection(start: &str, end: &str, heads: [bool; 2]) -> String {
    match heads {
        [false, false] => format!("{start} — {end}"),
        [false, true] => format!("{start} → {end}"),
        [true, false] => format!("{end} → {start}"),
        [true, true] => format!("{start} ↔ {end}"),
    }
}
