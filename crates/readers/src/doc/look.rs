//! Whether a run of characters is seen.

use tp_tree::{Mark, NoteKind, ReadOptions, Receipt};

use super::properties::changes;
use crate::word;

const DELETED: usize = 0x0800;
const INSERTED: usize = 0x0801;
const HIDDEN: usize = 0x083C;
const STYLE: usize = 0x4A30;

#[derive(Clone, Copy, Default)]
pub struct Look {
    hidden: bool,
    pub change: Option<Mark>,
    /// The number of its character style.
    pub style: Option<usize>,
}

impl Look {
    pub fn of(properties: &[u8]) -> Self {
        let (mut look, mut deleted, mut inserted) = (Self::default(), false, false);
        for (code, value) in changes(properties) {
            let is_on = matches!(value, Some(1 | 0x81));
            match code {
                DELETED => deleted = is_on,
                INSERTED => inserted = is_on,
                HIDDEN => look.hidden = is_on,
                STYLE => look.style = value,
                _ => {}
            }
        }
        look.change = if deleted { Some(Mark::Strike) } else { inserted.then_some(Mark::Inserted) };
        look
    }

    pub fn is_shown(self, options: &ReadOptions) -> bool {
        (!self.hidden || options.hidden) && (self.change != Some(Mark::Strike) || options.review)
    }

    pub fn report(self, before: Self, options: &ReadOptions, receipt: &mut Receipt) {
        if self.hidden && !before.hidden && !options.hidden {
            receipt.note(NoteKind::Hidden, word::HIDDEN_TEXT, "");
        }
        if self.change.is_some() && self.change != before.change && !options.review {
            receipt.note(NoteKind::Hidden, word::ACCEPTED_CHANGES, "");
        }
    }
}
