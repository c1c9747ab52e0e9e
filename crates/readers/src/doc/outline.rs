//! What office_oxide leaves out of each paragraph of the body.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use tp_office::docx::Role;
use tp_office::flow::{Marker, Position};
use tp_tree::{Inline, Marks, Text};

use super::key::Key;

/// How far ahead a paragraph is looked for.
const LOOKAHEAD: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum NoteSort {
    Footnote,
    Endnote,
    Comment,
}

pub enum Insert {
    /// `number` is its place among the notes of its sort.
    Note {
        sort: NoteSort,
        number: usize,
        is_shown: bool,
    },
    /// A picture or an equation, and whether a space stands before it.
    Graphic(Inline, bool),
    /// One that follows a graphic.
    Space,
    Anchor(Text),
    /// What character styles and tracked changes add to the text from here on.
    Marks(Marks),
    /// Whether the text from here on is hidden, though office_oxide gives it.
    Hidden(bool),
}

/// Each after so many counted characters.
pub type Inserts = Vec<(usize, Insert)>;

impl Insert {
    /// Whether it stands straight after the word before, and not before the next.
    pub fn clings(&self) -> bool {
        matches!(
            self,
            Self::Note { .. }
                | Self::Marks(Marks::NONE)
                | Self::Graphic(_, false)
                | Self::Hidden(false)
        )
    }
}

#[derive(Default)]
pub struct Entry {
    pub key: Key,
    /// Of its counted characters.
    pub count: usize,
    pub role: Role,
    pub marker: Option<Marker>,
    pub position: Position,
    pub inserts: Inserts,
    /// The pictures and equations that are anchored in it.
    pub floating: Vec<Inline>,
    pub in_table: bool,
    pub ends_cell: bool,
}

#[derive(Default)]
pub struct Outline(pub VecDeque<Entry>);

/// The marks and hidden text in the paragraphs of notes, headers and text boxes, by their keys and lengths.
/// Those are met in no fixed order, but each kind's paragraphs in theirs.
#[derive(Default)]
pub struct Asides(pub FxHashMap<(Key, usize), VecDeque<Inserts>>);

impl Outline {
    /// How many entries stand before that of the paragraph with `key`.
    pub fn find(&self, key: &Key) -> Option<usize> {
        self.0.iter().take(LOOKAHEAD).position(|entry| entry.key == *key)
    }

    /// The next entry with no text, such as a picture's, if it stands in a table or not as `in_table` says.
    pub fn take_wordless(&mut self, in_table: bool) -> Option<Entry> {
        self.0.pop_front_if(|entry| !entry.key.has_text && entry.in_table == in_table)
    }
}
