//! Lists, with tasks and labels.

use std::fmt::Write;

use tp_tree::{Block, Item, List};

use super::Writer;
use super::inlines::Place;
use crate::markdown::{labels, shape};

impl Writer<'_> {
    /// `marker` is the bullet, or the delimiter after the number.
    pub(super) fn list(&mut self, list: &List, marker: char) {
        let loose = shape::is_loose(list);
        let start = labels::numbering(list).map(|(start, _)| start as usize);
        for (index, item) in list.items.iter().enumerate() {
            if index > 0 {
                self.gap(loose);
            }
            let before = self.out.len();
            if let Some(start) = start {
                let _ = write!(self.out, "{}", start + index);
            }
            self.out.extend([marker, ' ']);
            let indent = &"            "[..self.out.len() - before];
            let label = labels::label(item).filter(|_| start.is_none());
            self.indented(indent, |writer| writer.item(item, label, loose));
        }
    }

    fn item(&mut self, item: &Item, label: Option<&str>, loose: bool) {
        let mut blocks = item.blocks.as_slice();
        let mut started = false;
        if let Some(checked) = item.checked {
            self.out.push_str(if checked { "[x]" } else { "[ ]" });
            let has_words =
                label.is_some() || matches!(shape::shown(blocks).next(), Some(Block::Paragraph(_)));
            if has_words {
                self.out.push(' ');
            }
            started = !has_words;
        }
        if let Some(label) = label {
            let (line, rest) = labels::fold(label, blocks);
            self.line(&line, Place::Paragraph);
            (blocks, started) = (rest, true);
        }
        self.blocks_after(blocks, started, loose);
    }
}
