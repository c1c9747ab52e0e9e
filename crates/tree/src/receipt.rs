//! What a conversion dropped, hid, guessed or approximated.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

/// Notes with the same kind and subject are one note, so a receipt stays short for any input.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Receipt {
    /// Grouped by kind, the gravest first.
    pub notes: Vec<Note>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub kind: NoteKind,
    /// A phrase that reads well after the kind: "embedded videos", "the separator is a semicolon".
    pub what: String,
    pub count: u64,
    /// The first distinct places: "page 14", "sheet Costs".
    pub places: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum NoteKind {
    /// In the source, and not in the result.
    Dropped,
    /// Not visible in the source, and so left out.
    Hidden,
    /// The source does not say, so we chose.
    Guessed,
    /// In the result, in a lesser form.
    Approximated,
}

impl NoteKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Dropped => "dropped",
            Self::Hidden => "hidden",
            Self::Guessed => "guessed",
            Self::Approximated => "approximated",
        }
    }
}

impl Receipt {
    const MAX_PLACES: usize = 200;
    const MAX_NOTES: usize = 200;

    /// Records one occurrence. An empty `place` means the whole document.
    pub fn note(&mut self, kind: NoteKind, what: &str, place: impl Display) {
        self.count(kind, what, place, 1);
    }

    /// Records `count` occurrences at one place. Zero records nothing.
    pub fn count(&mut self, kind: NoteKind, what: &str, place: impl Display, count: u64) {
        if count > 0 {
            let note = self.entry(kind, what);
            note.count += count;
            note.add_place(place);
        }
    }

    pub fn merge(&mut self, other: Self) {
        for theirs in other.notes {
            let note = self.entry(theirs.kind, &theirs.what);
            note.count += theirs.count;
            theirs.places.iter().for_each(|place| note.add_place(place));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.notes.is_empty()
    }

    fn entry(&mut self, kind: NoteKind, what: &str) -> &mut Note {
        let position = |notes: &[Note], what| {
            notes.iter().position(|note| note.kind == kind && note.what == what)
        };
        let full = self.notes.len() >= Self::MAX_NOTES && position(&self.notes, what).is_none();
        let what = if full { "other things" } else { what };
        let index = position(&self.notes, what).unwrap_or_else(|| {
            let index = self.notes.partition_point(|note| note.kind <= kind);
            self.notes
                .insert(index, Note { kind, what: what.into(), count: 0, places: Vec::new() });
            index
        });
        &mut self.notes[index]
    }
}

impl Note {
    fn add_place(&mut self, place: impl Display) {
        if self.places.len() < Receipt::MAX_PLACES {
            let place = place.to_string();
            if !place.is_empty() && !self.places.iter().rev().any(|known| *known == place) {
                self.places.push(place);
            }
        }
    }
}

/// The short form: "hidden: rows (12; sheet Costs, sheet Staff)".
impl Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 5;
        write!(f, "{}: {}", self.kind.name(), self.what)?;
        let mut places = self.places[..self.places.len().min(SHOWN)].join(", ");
        if self.places.len() > SHOWN {
            places.push_str(" and more");
        }
        match (self.count, places.is_empty()) {
            (1, true) => Ok(()),
            (1, false) => write!(f, " ({places})"),
            (count, true) => write!(f, " ({count})"),
            (count, false) => write!(f, " ({count}; {places})"),
        }
    }
}
