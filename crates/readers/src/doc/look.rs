//! Whether a run of characters is seen, and how.

use tp_tree::{Mark, NoteKind, ReadOptions, Receipt};

use super::binary::File;
use super::properties::{HIDDEN, OPPOSITE_OF_STYLE, changes};
use super::styles::Styles;
use crate::word;

const DELETED: usize = 0x0800;
const INSERTED: usize = 0x0801;
const SCRIPT: usize = 0x2A48;
const STYLE: usize = 0x4A30;

#[derive(Clone, Copy, Default)]
pub struct Look {
    hidden: bool,
    /// Without regard to its styles, which is the only hiding that office_oxide follows.
    hidden_outright: bool,
    pub change: Option<Mark>,
    /// Raised or lowered.
    pub script: Option<Mark>,
    /// The number of its character style.
    pub style: Option<usize>,
}

impl Look {
    /// Of the character at `place`, whose run has `properties`.
    pub fn at(place: usize, properties: &[u8], file: &File, styles: &Styles) -> Self {
        let (mut hiding, mut style, mut deleted, mut inserted) = (None, None, false, false);
        let mut script = None;
        for (code, value) in changes(properties) {
            let is_on = matches!(value, Some(1 | OPPOSITE_OF_STYLE));
            match code {
                DELETED => deleted = is_on,
                INSERTED => inserted = is_on,
                HIDDEN => hiding = value,
                SCRIPT if value == Some(1) => script = Some(Mark::Superscript),
                SCRIPT => script = (value == Some(2)).then_some(Mark::Subscript),
                STYLE => style = value,
                _ => {}
            }
        }
        let by_style = || {
            styles.any_hides
                && styles.hides(file.paragraph(place).1)
                    != style.is_some_and(|style| styles.hides(&style.to_le_bytes()))
        };
        let hidden = match hiding {
            Some(outright @ (0 | 1)) => outright == 1,
            _ => by_style() != (hiding == Some(OPPOSITE_OF_STYLE)),
        };
        let change = if deleted { Some(Mark::Strike) } else { inserted.then_some(Mark::Inserted) };
        Self { hidden, hidden_outright: hiding == Some(1), change, script, style }
    }

    /// Whether its text is among what office_oxide gives.
    pub fn is_given(self, options: &ReadOptions) -> bool {
        (!self.hidden_outright || options.hidden)
            && (self.change != Some(Mark::Strike) || options.review)
    }

    pub fn is_shown(self, options: &ReadOptions) -> bool {
        self.is_given(options) && (!self.hidden || options.hidden)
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
