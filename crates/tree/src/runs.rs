//! Turns flat runs of formatted text into nested inlines.
//!
//! Office formats give each run its own flags, and editors split runs at will. Mapping each run
//! to its own node would write `**a****b**`, so neighbours share the marks they have in common.

use crate::{Inline, Mark};

/// A set of marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks(u8);

impl Marks {
    pub const NONE: Self = Self(0);

    pub fn has(self, mark: Mark) -> bool {
        self.0 & (1 << mark as u8) != 0
    }

    pub fn set(&mut self, mark: Mark, on: bool) {
        self.0 = self.0 & !(1 << mark as u8) | u8::from(on) << mark as u8;
    }

    pub fn with(mut self, mark: Mark) -> Self {
        self.set(mark, true);
        self
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Mark> {
        Mark::ALL.into_iter().filter(move |mark| self.has(*mark))
    }
}

/// Collects one paragraph's runs. Reusable: `finish` keeps the buffer.
#[derive(Debug, Default)]
pub struct Runs {
    runs: Vec<(Marks, Inline)>,
}

impl Runs {
    pub fn push_text(&mut self, text: &str, marks: Marks) {
        match self.runs.last_mut() {
            Some((last, Inline::Text(before))) if *last == marks => before.push_str(text),
            _ if text.is_empty() => {}
            _ => self.runs.push((marks, Inline::text(text))),
        }
    }

    pub fn push(&mut self, inline: Inline, marks: Marks) {
        match (self.runs.last_mut(), &inline) {
            (Some((last, Inline::Text(before))), Inline::Text(text))
            | (Some((last, Inline::Code(before))), Inline::Code(text))
                if *last == marks =>
            {
                before.push_str(text)
            }
            _ => self.runs.push((marks, inline)),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    pub fn finish(&mut self) -> Vec<Inline> {
        let inlines = nest(&mut self.runs, Marks::NONE);
        self.runs.clear();
        inlines
    }
}

/// At each run, opens the mark that reaches furthest.
fn nest(mut runs: &mut [(Marks, Inline)], open: Marks) -> Vec<Inline> {
    let mut inlines = Vec::with_capacity(runs.len());
    while let Some((marks, _)) = runs.first() {
        let reach = |mark| runs.iter().take_while(|(marks, _)| marks.has(mark)).count();
        let widest =
            marks.without(open).iter().map(|mark| (reach(mark), std::cmp::Reverse(mark))).max();
        let (covered, rest) = runs.split_at_mut(widest.map_or(1, |(count, _)| count));
        inlines.push(match widest {
            Some((_, std::cmp::Reverse(mark))) => {
                Inline::Styled(mark, nest(covered, open.with(mark)))
            }
            None => std::mem::replace(&mut covered[0].1, Inline::SoftBreak),
        });
        runs = rest;
    }
    inlines
}
