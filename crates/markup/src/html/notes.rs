//! Footnotes: which links are their marks, and their text.

use tp_tree::{Block, Inline, NoteKind, Result};

use super::dom::Node;
use super::elements::{heading_level, is_block};
use super::reader::Reader;
use super::targets::has_role;

impl Reader<'_, '_> {
    /// Reads the notes whose marks have been read. Call it after the last page.
    pub fn footnotes(&mut self) -> Result<Vec<Vec<Block>>> {
        let mut footnotes = Vec::new();
        self.flow.place_anchors();
        self.left_out.clear();
        // Reading one note can cite another.
        while let Some(&(node, page)) = self.targets.cited.get(footnotes.len()) {
            (self.note, self.page) = (Some(node.id), Some(page));
            let mut blocks = self.part(node)?;
            if let Some(Block::Paragraph(content)) = blocks.first_mut()
                && let Some(Inline::Text(text)) =
                    content.iter_mut().find(|inline| !matches!(inline, Inline::Anchor(_)))
            {
                *text = without_number(text, footnotes.len() + 1).into();
            }
            footnotes.push(blocks);
        }
        let uncited = self.targets.uncited() as u64;
        self.receipt.count(
            NoteKind::Dropped,
            "notes whose marks are in parts left out",
            "",
            uncited,
        );
        Ok(footnotes)
    }
}

/// A note opens with its own number, or with what was left when the link around that went.
fn without_number(text: &str, number: usize) -> &str {
    let rest = text.strip_prefix(&number.to_string()).unwrap_or(text);
    [". ", ") ", ": "].iter().find_map(|end| rest.strip_prefix(end)).unwrap_or(text).trim_start()
}

/// The element that holds the note, if `link` is a note's mark.
pub fn note_at<'a>(link: Node, target: Node<'a>) -> Option<Node<'a>> {
    const LONGEST_MARK: usize = 12;
    const NEAR: usize = 3;
    let is_note =
        |node: &Node| has_role(*node, &["footnote", "endnote", "rearnote"]) && !node.is("a");
    let around = || std::iter::once(target).chain(target.ancestors().take(NEAR));
    let is_classed =
        |node: Node, classes: &[&str]| node.classes().any(|class| classes.contains(&class));
    let mark_classes =
        ["footnote-ref", "footnoteRef", "footnote-reference", "sdfootnoteanc", "sdendnoteanc"];
    let is_mark = || {
        let id = link.value("href").trim_start_matches('#');
        let is_numbered =
            |stem| id.strip_prefix(stem).is_some_and(|rest: &str| rest.parse::<u32>().is_ok());
        has_role(link, &["noteref"])
            || link.attribute("data-footnote-ref").is_some()
            || is_classed(link, &mark_classes)
            || link.parent().is_some_and(|parent| is_classed(parent, &mark_classes))
            // As Word and Google Docs name them.
            || ["_ftn", "_edn", "ftnt"].into_iter().any(is_numbered)
            || target.is("li") && around().any(|outer| outer.has_class("footnotes"))
    };
    if link.is_longer_than(LONGEST_MARK) || has_role(link, &["backlink", "referrer"]) {
        return None;
    }
    let note = match around().find(is_note) {
        Some(note) if note.id == target.id || is_mark() => note,
        None if is_mark() => {
            let block = around().find(|node| is_block(*node) || heading_level(*node).is_some())?;
            // Word puts all of a note's paragraphs into a division named after it.
            let is_own = |outer: &Node| {
                ["ftn", "edn", "sdfootnote", "sdendnote"]
                    .iter()
                    .any(|stem| outer.value("id").starts_with(stem))
            };
            Some(block.parent().filter(is_own).unwrap_or(block))
                .filter(|note| matches!(&**note.name(), "p" | "li" | "aside" | "div" | "dd"))?
        }
        _ => return None,
    };
    link.ancestors().all(|outer| outer.id != note.id).then_some(note)
}
