//! The arrows of a slide, told by the words of the shapes that they join.

use rustc_hash::FxHashMap;
use tp_tree::{Block, NoteKind, Text, plain_text};

use super::Reader;
use crate::flow::{Flow, Marker, Position};
use crate::slides::connection;

#[derive(Clone, Copy, Default)]
pub struct Arrow {
    /// The ids of the shapes at its start and its end.
    pub ends: [Option<u32>; 2],
    pub heads: [bool; 2],
    pub is_block_arrow: bool,
}

/// The words of each shape, by its id, for the arrows that lead to it.
pub type Labels = FxHashMap<u32, Text>;

impl Reader<'_, '_> {
    /// A list of the arrows that join two shapes with words. The receipt has the others.
    pub fn connections(&mut self, labels: &Labels) -> Vec<Block> {
        let mut flow = Flow::default();
        for Arrow { ends, heads, .. } in std::mem::take(&mut self.arrows) {
            let [Some(start), Some(end)] =
                ends.map(|id| labels.get(&id?).filter(|label| !label.is_empty()))
            else {
                self.note(
                    NoteKind::Dropped,
                    "arrows and lines that do not join two shapes with text",
                );
                continue;
            };
            let words = connection(start, end, heads);
            flow.item(Position::level(0), Marker::Bullet, Block::paragraph(words));
        }
        flow.finish()
    }
}

/// The start of a shape's first line. Lists and tables give none.
pub fn label(blocks: &[Block]) -> Text {
    const LONGEST: usize = 60;
    let Some(Block::Paragraph(line) | Block::Heading { content: line, .. }) = blocks.first() else {
        return Text::default();
    };
    let mut text = plain_text(line);
    if text.len() > LONGEST {
        let cut = text.floor_char_boundary(LONGEST);
        text.truncate(text[..cut].rfind(' ').unwrap_or(cut));
        text.push('…');
    }
    text.into()
}
