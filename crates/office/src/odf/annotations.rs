//! Reads tracked changes and comments.

use rustc_hash::FxHashMap;
use tp_package::{Element, Xml};
use tp_tree::{Block, NoteKind, Result, Text};

use super::{Body, Context, Reader};
use crate::comments;

#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Insertion,
    Deletion,
}

#[derive(Default)]
pub struct Changes {
    /// By id, with the text that a deletion took away.
    regions: FxHashMap<Text, (Change, Vec<Block>)>,
    /// The change that the cursor is in.
    pub open: Option<Change>,
}

impl Changes {
    /// Follows the `change-start` or `change-end` just reached.
    pub fn mark(&mut self, xml: &Xml) {
        if let Some((change, _)) = xml.raw_attr("change-id").and_then(|id| self.regions.get(id)) {
            self.open = (xml.name() == "change-start").then_some(*change);
        }
    }

    /// What was deleted at the `change` just reached, struck out. Nothing unless it is reviewed.
    pub fn take_deleted(&mut self, xml: &Xml) -> Vec<Block> {
        let region = xml.raw_attr("change-id").and_then(|id| self.regions.get_mut(id));
        region.map(|(_, blocks)| std::mem::take(blocks)).unwrap_or_default()
    }
}

impl Reader<'_> {
    pub(super) fn read_changes(&mut self, xml: &mut Xml, element: Element) -> Result<()> {
        while let Some(region) = xml.child(element)? {
            let id = Text::from(xml.raw_attr("id").unwrap_or_default());
            let Some(kind) = xml.child(region)? else { continue };
            let change = match xml.name() {
                "insertion" => Change::Insertion,
                "deletion" => Change::Deletion,
                _ => continue,
            };
            let mut deleted = Vec::new();
            if !self.options.review {
                self.note(NoteKind::Hidden, "tracked changes, read as accepted");
            } else if change == Change::Deletion {
                self.changes.open = Some(change);
                deleted = self.blocks(xml, kind)?;
                self.changes.open = None;
            }
            self.changes.regions.insert(id, (change, deleted));
        }
        Ok(())
    }

    /// Whether a comment is to be read. One that is not is counted.
    pub fn admits_comment(&mut self) -> bool {
        if !self.options.review {
            self.note(NoteKind::Hidden, comments::LEFT_OUT);
        }
        self.options.review
    }

    /// A comment as the body of a footnote.
    pub fn annotation(&mut self, xml: &mut Xml, element: Element) -> Result<Vec<Block>> {
        let (mut author, mut date, mut body) = (Text::default(), Text::default(), Body::default());
        let around = self.changes.open.take();
        while let Some(child) = xml.child(element)? {
            match xml.name() {
                "creator" => author = xml.text(child)?.into(),
                "date" => date = xml.text(child)?.into(),
                _ => self.read_block(xml, child, Context::default(), &mut body)?,
            }
        }
        self.changes.open = around;
        Ok(comments::signed(&author, &date, body.flow.finish()))
    }
}
