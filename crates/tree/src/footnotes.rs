//! The order of footnotes.

use crate::{Block, Document, Inline, walk_blocks_mut, walk_inlines_mut};

impl Document {
    /// Numbers the footnotes as a reader meets their marks. Those with no mark come last.
    pub fn order_footnotes(&mut self) {
        if self.footnotes.is_empty() {
            return;
        }
        let mut waiting = std::mem::take(&mut self.footnotes);
        let mut order = Order { new_indices: vec![None; waiting.len()], old_indices: Vec::new() };
        order.renumber(&mut self.blocks);
        let mut unmarked = 0..waiting.len();
        while self.footnotes.len() < waiting.len() {
            let Some(&old) = order.old_indices.get(self.footnotes.len()) else {
                unmarked.next().and_then(|old| order.new_index(old));
                continue;
            };
            let mut blocks = std::mem::take(&mut waiting[old]);
            order.renumber(&mut blocks);
            self.footnotes.push(blocks);
        }
    }
}

struct Order {
    new_indices: Vec<Option<usize>>,
    old_indices: Vec<usize>,
}

impl Order {
    fn new_index(&mut self, old: usize) -> Option<usize> {
        Some(*self.new_indices.get_mut(old)?.get_or_insert_with(|| {
            self.old_indices.push(old);
            self.old_indices.len() - 1
        }))
    }

    fn renumber(&mut self, blocks: &mut [Block]) {
        let mut visit = |inline: &mut Inline| {
            if let Inline::FootnoteRef(index) = inline {
                *index = self.new_index(*index).unwrap_or(*index);
            }
        };
        walk_blocks_mut(blocks, &mut |block| {
            block.for_each_line_mut(&mut |line| walk_inlines_mut(line, &mut visit))
        });
    }
}
