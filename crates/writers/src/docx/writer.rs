//! The state of one conversion, and the course it takes through the document.

use std::collections::BTreeMap;

use tp_tree::{Block, Document, Receipt};

use super::drawings::Media;
use super::numbering::Numbering;
use super::package::Relationships;
use super::paragraph::{Marker, Scope};
use super::scripts::Scripts;
use super::styles::Styles;
use super::template::Template;
use crate::highlight::Highlighter;
use crate::losses::Losses;
use crate::outline::Outline;
use crate::script::Letters;
use crate::xml::put;

/// The body or the footnotes. Each is a part with relationships of its own.
#[derive(Default)]
pub struct Story {
    pub xml: String,
    pub relationships: Relationships,
}

pub struct Writer<'a> {
    pub document: &'a Document,
    pub outline: &'a Outline,
    pub template: &'a Template,
    pub losses: Losses<'a>,
    pub out: String,
    pub relationships: Relationships,
    pub styles: Styles<'a>,
    pub numbering: Numbering,
    pub highlighter: Highlighter,
    /// By target, the pictures met so far; `None` for one that cannot be shown.
    pub media: BTreeMap<&'a str, Option<Media<'a>>>,
    pub scripts: Scripts,
    pub letters: Letters,
    /// What the next paragraph begins with.
    pub marker: Marker,
    pub after_table: bool,
    /// The direction of the open paragraph.
    pub right_to_left: bool,
    /// The width that the open paragraph leaves for a picture.
    pub room: u32,
    /// By number less one, whether the footnote has its place in the body.
    pub referenced: Vec<bool>,
    pub in_footnote: bool,
    pub has_contents: bool,
    last_id: usize,
}

impl<'a> Writer<'a> {
    pub fn new(
        document: &'a Document,
        outline: &'a Outline,
        template: &'a Template,
        receipt: &'a mut Receipt,
    ) -> Self {
        let mut losses = Losses::new(receipt);
        losses.properties(&document.meta);
        Self {
            document,
            outline,
            template,
            losses,
            out: String::new(),
            relationships: Relationships::default(),
            styles: Styles::new(template.styles.as_ref()),
            numbering: Numbering::after(template.numbering.as_ref()),
            highlighter: Highlighter::default(),
            media: BTreeMap::new(),
            scripts: Scripts::default(),
            letters: Letters::in_blocks(&document.blocks),
            marker: Marker::default(),
            after_table: false,
            right_to_left: false,
            room: 0,
            referenced: vec![false; outline.footnotes.len()],
            in_footnote: false,
            has_contents: false,
            // Clear of the drawings and bookmarks in a template's headers.
            last_id: 100_000,
        }
    }

    pub fn body(&mut self, contents: bool) -> Story {
        let (page, blocks) = (&self.template.page, &self.document.blocks);
        let mut scope = self.page_scope(false);
        self.has_contents = contents;
        self.out.push_str("<w:body>");
        let title_blocks = self.title(scope);
        if contents {
            self.contents(scope);
        }
        // A heading stays in the section of what follows it.
        let leads_on = |block: &Block| matches!(block, Block::Heading { .. } | Block::Boundary(_));
        let (mut is_turned, mut is_first_section) = (false, true);
        for (index, group) in blocks[title_blocks..].split_inclusive(|b| !leads_on(b)).enumerate() {
            let turn = matches!(group.last(), Some(Block::Table(table))
                if page.is_upright() && super::columns::overflows(table, page.text_width(false)));
            // A title alone would make a nearly empty page.
            if turn != is_turned && (index > 0 || contents) {
                let section = page.section(is_turned, is_first_section);
                put!(self.out, "<w:p><w:pPr>{section}</w:pPr></w:p>");
                (is_first_section, self.after_table) = (false, false);
            }
            (is_turned, scope) = (turn, self.page_scope(turn));
            self.blocks(group, scope);
        }
        self.remaining_references(scope);
        if self.after_table || blocks.is_empty() {
            self.out.push_str("<w:p/>");
        }
        put!(self.out, "{}</w:body>", page.section(is_turned, is_first_section));
        self.take_story()
    }

    pub fn page_scope(&self, is_turned: bool) -> Scope {
        let right_to_left = self.letters.run_right_to_left() == Some(true);
        Scope::new(self.template.page.text_width(is_turned), right_to_left)
    }

    pub fn take_story(&mut self) -> Story {
        let relationships = std::mem::take(&mut self.relationships);
        Story { xml: std::mem::take(&mut self.out), relationships }
    }

    /// For a bookmark or a drawing.
    pub fn next_id(&mut self) -> usize {
        self.last_id += 1;
        self.last_id
    }

    /// Whether text runs from right to left. Text with no letters follows its surroundings.
    pub fn direction(&self, scope: Scope, letters: impl FnOnce() -> Letters) -> bool {
        (self.letters.right_to_left > 0 || self.in_footnote)
            && letters().run_right_to_left().unwrap_or(scope.right_to_left)
    }
}
