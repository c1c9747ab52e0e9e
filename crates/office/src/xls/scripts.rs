//! Finds the raised and lowered parts of shared strings, without which 10³ would read as 103.

use rustc_hash::FxHashMap;
use tp_tree::{Cell, Mark, Marks};

use super::records::word;
use crate::sheet::formatted_cell;

/// Where each run begins, in UTF-16 units, and its marks.
pub type Runs = std::rc::Rc<[(u16, Marks)]>;

/// Of a FONT record.
pub fn font_marks(font: &[u8]) -> Marks {
    let mut marks = Marks::NONE;
    marks.set(Mark::Superscript, word(font, 8) == Some(1));
    marks.set(Mark::Subscript, word(font, 8) == Some(2));
    marks
}

/// By string. `records` are the table's first record and those that continue it.
pub fn find<'a>(records: impl Iterator<Item = &'a [u8]>, fonts: &[Marks]) -> FxHashMap<u32, Runs> {
    let mut found = FxHashMap::default();
    let mut table = Table { rest: &[], records };
    table.number(8);
    for (runs, index) in std::iter::from_fn(|| table.next_runs(fonts)).zip(0..) {
        if runs.iter().any(|(_, marks)| *marks != Marks::NONE) {
            found.insert(index, runs.into());
        }
    }
    found
}

pub fn cell(text: &str, runs: &Runs) -> Cell {
    let (mut ends, mut marks) = (Vec::new(), Marks::NONE);
    let (mut runs, mut units) = (runs.iter().peekable(), 0);
    for (offset, sign) in text.char_indices() {
        while let Some((_, next)) = runs.next_if(|(start, _)| usize::from(*start) <= units) {
            ends.push((offset, std::mem::replace(&mut marks, *next)));
        }
        units += sign.len_utf16();
    }
    ends.push((text.len(), marks));
    formatted_cell(text, 0, ends)
}

struct Table<'a, I> {
    rest: &'a [u8],
    records: I,
}

impl<'a, I: Iterator<Item = &'a [u8]>> Table<'a, I> {
    fn next_runs(&mut self, fonts: &[Marks]) -> Option<Vec<(u16, Marks)>> {
        let (mut length, mut flags) = (self.number(2)?, self.number(1)?);
        let runs = if flags & 8 != 0 { self.number(2)? } else { 0 };
        let phonetics = if flags & 4 != 0 { self.number(4)? } else { 0 };
        // Where a record ends among the characters, the next says anew how wide they are.
        loop {
            let width = 1 + (flags & 1);
            let here = length.min(self.rest.len() / width);
            (self.rest, length) = (&self.rest[here * width..], length - here);
            if length == 0 {
                break;
            }
            self.rest = &[];
            flags = self.number(1)?;
        }
        let run = |_| {
            let (start, font) = (self.number(2)?, self.number(2)?);
            // No font has the number 4.
            let marks = fonts.get(font - usize::from(font > 4)).copied().unwrap_or_default();
            Some((start as u16, marks))
        };
        let runs = (0..runs).map(run).collect();
        (0..phonetics).try_for_each(|_| self.number(1).map(drop))?;
        runs
    }

    /// Little-endian.
    fn number(&mut self, bytes: u32) -> Option<usize> {
        (0..bytes).try_fold(0, |number, place| {
            while self.rest.is_empty() {
                self.rest = self.records.next()?;
            }
            Some(number | usize::from(*self.rest.split_off_first()?).unbounded_shl(8 * place))
        })
    }
}
