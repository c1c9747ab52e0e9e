//! The state of one rendering. Its markup is HTML and XHTML at once, so books share it.

use std::collections::BTreeMap;

use tp_tree::{Document, Error, Receipt, Result};

use crate::highlight::Highlighter;
use crate::losses::Losses;
use crate::outline::Outline;
use crate::pictures::Picture;
use crate::script::Letters;
use crate::xml::{push_escaped, put};

/// A page repeats a picture's bytes wherever it shows it, so a small document can ask for any size.
pub(super) const MAX_PAGE_BYTES: usize = 1 << 30;

#[derive(Clone, Copy)]
pub enum Medium<'a> {
    Page {
        picture_base: Option<&'a str>,
        hosted: bool,
    },
    /// `chapters` holds the index of each chapter's first block.
    Book {
        chapters: &'a [usize],
    },
}

pub struct Renderer<'a> {
    pub out: String,
    /// By target, the pictures met so far; `None` for one that cannot be shown.
    pub pictures: BTreeMap<&'a str, Option<(usize, Picture<'a>)>>,
    /// The first top-level block of the chapter being written.
    pub chapter_start: usize,
    pub(super) document: &'a Document,
    pub(super) outline: &'a Outline,
    pub(super) medium: Medium<'a>,
    pub(super) losses: Losses<'a>,
    pub(super) highlighter: Highlighter,
    /// By number less one, the `chapter_start` at the first reference to each footnote.
    pub(super) referenced: Vec<Option<usize>>,
    pub(super) in_link: bool,
    letters: Letters,
    pub(super) right_to_left: bool,
}

impl<'a> Renderer<'a> {
    pub fn new(
        document: &'a Document,
        outline: &'a Outline,
        medium: Medium<'a>,
        receipt: &'a mut Receipt,
    ) -> Self {
        let mut losses = Losses::new(receipt);
        losses.properties(&document.meta);
        Self {
            out: String::new(),
            pictures: BTreeMap::new(),
            chapter_start: 0,
            document,
            outline,
            medium,
            losses,
            highlighter: Highlighter::default(),
            referenced: vec![None; outline.footnotes.len()],
            in_link: false,
            letters: Letters::in_blocks(&document.blocks),
            right_to_left: false,
        }
    }

    /// The attribute for an element around the whole document, which the caller must then write.
    pub fn root_direction(&mut self) -> &'static str {
        self.right_to_left = self.letters.run_right_to_left() == Some(true);
        if self.right_to_left { " dir=\"rtl\"" } else { "" }
    }

    /// What has been written since the last call.
    pub fn take(&mut self) -> Result<String> {
        if self.out.len() > MAX_PAGE_BYTES {
            return Err(Error::OverLimit("as HTML it would be larger than 1 GB".into()));
        }
        Ok(std::mem::take(&mut self.out))
    }

    pub(super) fn is_book(&self) -> bool {
        matches!(self.medium, Medium::Book { .. })
    }

    /// `attribute` on a hosted page, and nothing elsewhere.
    pub(super) fn if_hosted(&self, attribute: &'static str) -> &'static str {
        if matches!(self.medium, Medium::Page { hosted: true, .. }) { attribute } else { "" }
    }

    pub(super) fn text(&mut self, text: &str) {
        let forbidden = push_escaped(&mut self.out, text);
        self.losses.control_characters(forbidden);
    }

    /// Writes nothing for an empty value.
    pub(super) fn attribute(&mut self, name: &str, value: &str) {
        if !value.is_empty() {
            put!(self.out, " {name}=\"");
            self.text(value);
            self.out.push('"');
        }
    }

    /// Writes the `id` of a heading, boundary or anchor.
    pub(super) fn id<Node>(&mut self, node: &Node) {
        if let Some(place) = self.outline.place_of(node) {
            put!(self.out, " id=\"doc-{}\"", self.outline.places[place].name);
        }
    }

    /// The address of the element `id`, which goes with the top-level block `block`.
    pub(super) fn address(&self, block: usize, id: std::fmt::Arguments<'_>) -> String {
        match self.medium {
            Medium::Page { .. } => format!("#doc-{id}"),
            Medium::Book { chapters } => {
                format!("chapter-{}.xhtml#doc-{id}", chapters.partition_point(|at| *at <= block))
            }
        }
    }

    pub fn place_address(&self, place: usize) -> String {
        let place = &self.outline.places[place];
        self.address(place.block, format_args!("{}", place.name))
    }

    /// Ends an open start tag, with `dir` if the text runs against its surroundings, and writes
    /// the content and the end tag.
    pub(super) fn finish_element(
        &mut self,
        tag: &str,
        letters: impl FnOnce() -> Letters,
        content: impl FnOnce(&mut Self),
    ) {
        let around = self.right_to_left;
        if self.letters.right_to_left > 0 && letters().run_right_to_left() == Some(!around) {
            self.right_to_left = !around;
            self.out.push_str(if around { " dir=\"ltr\"" } else { " dir=\"rtl\"" });
        }
        self.out.push('>');
        content(self);
        self.right_to_left = around;
        self.out.extend(["</", tag, ">\n"]);
    }
}
