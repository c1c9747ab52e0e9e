//! Footnotes, endnotes and comments. All three become footnotes.

use rustc_hash::FxHashMap;
use tp_package::{Relationships, Xml};
use tp_tree::{Block, Inline, NoteKind, Result, Text};

use super::paragraph::Paragraph;
use super::reader::{Place, Reader};
use crate::comments;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Footnote,
    Endnote,
    Comment,
}

#[derive(Default)]
pub struct Notes {
    /// The index of each note that the text refers to.
    indices: FxHashMap<(Kind, Text), usize>,
    /// By index. `None` until it has been read.
    bodies: Vec<Option<Vec<Block>>>,
    /// The bookmarks since the last mark. A cross-reference to a note names one of them.
    bookmarks: Vec<Text>,
    by_bookmark: FxHashMap<Text, usize>,
}

impl Notes {
    pub fn count(&self) -> usize {
        self.bodies.len()
    }

    pub fn adopt(&mut self, bodies: Vec<Vec<Block>>) {
        self.bodies.extend(bodies.into_iter().map(Some));
    }

    pub fn bookmark(&mut self, name: &str) {
        self.bookmarks.push(name.into());
    }

    pub fn at_bookmark(&self, name: &str) -> Option<usize> {
        self.by_bookmark.get(name).copied()
    }
}

impl Reader<'_, '_> {
    pub fn note_mark(&mut self, kind: Kind, xml: &Xml, paragraph: &mut Paragraph) {
        let Notes { indices, bodies, bookmarks, by_bookmark } = &mut self.notes;
        let id = xml.raw_attr("id").unwrap_or_default().into();
        let index = *indices.entry((kind, id)).or_insert_with(|| {
            bodies.push(None);
            bodies.len() - 1
        });
        if kind != Kind::Comment {
            by_bookmark.extend(bookmarks.drain(..).map(|name| (name, index)));
        }
        self.add_between(Inline::FootnoteRef(index), paragraph);
    }

    /// `parts` are the main part's relationships.
    pub fn read_notes(&mut self, parts: &Relationships) -> Result<Vec<Vec<Block>>> {
        let kinds = [
            (Kind::Footnote, "footnotes"),
            (Kind::Endnote, "endnotes"),
            (Kind::Comment, "comments"),
        ];
        for (kind, name) in kinds {
            let is_needed = self.notes.indices.keys().any(|key| key.0 == kind);
            let Some(part) = parts.parts_of_kind(name).next().filter(|_| is_needed) else {
                continue;
            };
            let Some(mut xml) = self.package.optional_xml(part)? else { continue };
            (self.relationships, self.place) =
                (self.package.relationships(part)?, Place::Part(name));
            let root = xml.root()?;
            while let Some(note) = xml.child(root)? {
                let attribute = |name| Text::from(xml.attr(name).unwrap_or_default());
                let Some(&index) = self.notes.indices.get(&(kind, attribute("id"))) else {
                    continue;
                };
                let (author, date) = (attribute("author"), attribute("date"));
                let mut blocks = self.aside(&mut xml, note)?;
                if kind == Kind::Comment {
                    blocks = comments::signed(&author, &date, blocks);
                }
                self.notes.bodies[index] = Some(blocks);
            }
        }
        let bodies = std::mem::take(&mut self.notes.bodies);
        let missing = bodies.iter().filter(|body| body.is_none()).count() as u64;
        self.receipt.count(
            NoteKind::Dropped,
            "notes that the file names but does not hold",
            "",
            missing,
        );
        Ok(bodies.into_iter().map(Option::unwrap_or_default).collect())
    }
}
