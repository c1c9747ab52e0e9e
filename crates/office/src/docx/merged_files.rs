//! Whole files that a program put into a document, for Word to merge in when it opens it.
//!
//! Many "export to Word" buttons make a document that holds nothing but one such HTML file.

use tp_package::Xml;
use tp_tree::{Document, Error, NoteKind, Result};

use super::read_package;
use super::reader::{Reader, Story};

impl Reader<'_, '_> {
    /// For the `altChunk` just reached.
    pub fn merged_file(&mut self, xml: &Xml, story: &mut Story) -> Result<()> {
        let part =
            xml.relationship_id().and_then(|id| self.relationships.part(id)).unwrap_or_default();
        let (options, receipt) = (&self.options, &mut *self.receipt);
        let read = match (self.package.bytes(part)?, self.read_other) {
            (Some(bytes), Some(_)) if bytes.starts_with(b"PK\x03\x04") => Some(
                self.package
                    .with_inner(&bytes, |inner| read_package(inner, options, receipt, None)),
            ),
            (Some(bytes), Some(read_other)) => Some(read_other(&bytes, part, options, receipt)),
            _ => None,
        };
        match read {
            Some(Ok(document)) => self.merge(document, story),
            Some(Err(over @ Error::OverLimit(_))) => return Err(over),
            _ => self.note(NoteKind::Dropped, "files inside the document that cannot be read"),
        }
        Ok(())
    }

    fn merge(&mut self, mut document: Document, story: &mut Story) {
        document.shift_footnote_marks(self.notes.count());
        self.flush_line(story);
        self.has_nested_stories = true;
        self.notes.adopt(document.footnotes);
        self.pictures.adopt(document.assets);
        for block in document.blocks {
            story.flow.push(block);
        }
    }
}
