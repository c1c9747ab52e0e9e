//! Finds the headings of a document whose author made them with large type instead of styles.

use std::collections::{BTreeMap, BTreeSet};

use tp_tree::{Block, Inline, Mark, NoteKind, Receipt, plain_text};

use crate::line::unwrap_mark;

/// In bytes.
const LONGEST: usize = 160;

/// How a paragraph's text is set.
#[derive(Clone, Copy)]
pub struct Type {
    /// Of the smallest text, in half points.
    pub size: u8,
    pub is_bold: bool,
    /// In bytes.
    pub length: usize,
}

impl Default for Type {
    fn default() -> Self {
        Self { size: u8::MAX, is_bold: true, length: 0 }
    }
}

#[derive(Default)]
pub struct Headings {
    pub are_styled: bool,
    pub has_title: bool,
    length_by_size: BTreeMap<u8, usize>,
    /// Short paragraphs, by their index in the body.
    candidates: Vec<(usize, Type)>,
}

impl Headings {
    pub fn count(&mut self, set: Type) {
        if !self.are_styled {
            *self.length_by_size.entry(set.size).or_default() += set.length;
        }
    }

    pub fn consider(&mut self, index: usize, set: Type) {
        if !self.are_styled && (1..=LONGEST).contains(&set.length) {
            self.candidates.push((index, set));
        }
    }

    /// The largest type makes the highest level.
    pub fn promote(&mut self, blocks: &mut [Block], receipt: &mut Receipt) {
        let commonest = self.length_by_size.iter().max_by_key(|(_, length)| **length);
        let Some((&body, _)) = commonest.filter(|_| !self.are_styled) else { return };
        self.candidates.retain(|(index, set)| {
            let least_percent = if set.is_bold { 115 } else { 135 };
            u32::from(set.size) * 100 >= u32::from(body) * least_percent
                && matches!(&blocks[*index], Block::Paragraph(line) if reads_as_heading(line))
        });
        let sizes: BTreeSet<u8> = self.candidates.iter().map(|(_, set)| set.size).collect();
        for (index, set) in &self.candidates {
            let Block::Paragraph(line) = &mut blocks[*index] else { continue };
            let mut content = std::mem::take(line);
            unwrap_mark(&mut content, Mark::Strong);
            let level = sizes.range(set.size..).count() + usize::from(self.has_title);
            blocks[*index] = Block::Heading { level: level.min(6) as u8, content };
            receipt.note(NoteKind::Guessed, "short lines in large type are headings", "");
        }
    }
}

fn reads_as_heading(line: &[Inline]) -> bool {
    let text = plain_text(line);
    text.contains(char::is_alphabetic)
        && !text.ends_with(['.', ',', ';', '。'])
        && !line.iter().any(|inline| matches!(inline, Inline::Image(_)))
}
