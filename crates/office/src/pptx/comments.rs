//! Comments on a slide, in the old form and in the threaded one.

use rustc_hash::FxHashMap;
use tp_package::{Element, Package, Relationships, Xml};
use tp_tree::{Block, NoteKind, Result, Text, one_line};

use super::Reader;
use crate::comments::{LEFT_OUT, signed};

/// Names by id. `parts` are the main part's relationships.
pub fn authors(package: &Package, parts: &Relationships) -> Result<FxHashMap<Text, Text>> {
    let mut names = FxHashMap::default();
    for part in parts.parts_of_kind("commentAuthors").chain(parts.parts_of_kind("authors")) {
        let Some(mut xml) = package.optional_xml(part)? else { continue };
        let root = xml.root()?;
        while xml.child(root)?.is_some() {
            let attribute = |name| Text::from(xml.attr(name).unwrap_or_default());
            names.insert(attribute("id"), attribute("name"));
        }
    }
    Ok(names)
}

impl Reader<'_, '_> {
    /// A quote for each thread.
    pub fn comments(&mut self) -> Result<Vec<Block>> {
        let mut threads = Vec::new();
        let parts: Vec<_> = self.relationships.parts_of_kind("comments").map(Text::from).collect();
        for part in parts {
            let Some(mut xml) = self.package.optional_xml(&part)? else { continue };
            let root = xml.root()?;
            while let Some(comment) = xml.child_named(root, "cm")? {
                if self.options.review {
                    threads.push(Block::Quote(self.thread(&mut xml, comment)?));
                } else {
                    self.note(NoteKind::Hidden, LEFT_OUT);
                }
            }
        }
        Ok(threads)
    }

    fn thread(&mut self, xml: &mut Xml, element: Element) -> Result<Vec<Block>> {
        let author = xml.raw_attr("authorId").and_then(|id| self.authors.get(id)).cloned();
        let date = Text::from(xml.raw_attr("dt").or(xml.raw_attr("created")).unwrap_or_default());
        let (mut blocks, mut replies) = (Vec::new(), Vec::new());
        while let Some(child) = xml.child(element)? {
            match xml.name() {
                "text" => blocks.push(Block::paragraph(one_line(&xml.text(child)?))),
                "txBody" => blocks = self.text_body(xml, child, None, None)?.0,
                "replyLst" => {
                    while let Some(reply) = xml.child(child)? {
                        replies.append(&mut self.thread(xml, reply)?);
                    }
                }
                _ => {}
            }
        }
        let mut blocks = signed(&author.unwrap_or_default(), &date, blocks);
        blocks.append(&mut replies);
        Ok(blocks)
    }
}
