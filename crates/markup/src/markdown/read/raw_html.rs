//! HTML typed in Markdown, which may open in one block and close many blocks later.
//!
//! The Markdown between the tags is read first and held back, with an empty element in its place.
//! The HTML reader then sees one whole fragment, and puts each held node where its stand-in ends up.

use std::fmt::Write;

use comrak::Node;
use comrak::nodes::NodeValue;
use tp_tree::limits::check_nesting;
use tp_tree::{Block, Inline, Result};

use super::inlines::Piece;
use super::{Reader, tags};
use crate::html::{self, HELD, Held};
use crate::markdown::boundary;

struct Fragment {
    html: String,
    held: Vec<Held>,
}

impl Fragment {
    fn new() -> Self {
        Self { html: "<!doctype html><body>".into(), held: Vec::new() }
    }

    fn hold(&mut self, node: Held) {
        let tag = if matches!(node, Held::Block(_)) { "hr" } else { "wbr" };
        let _ = write!(self.html, "<{tag} {HELD}={}>", self.held.len());
        self.held.push(node);
    }

    fn line(&mut self, pieces: Vec<Piece>) {
        for piece in pieces {
            match piece {
                Piece::Tag(tag) => self.html.push_str(&tag),
                Piece::Open(text) | Piece::Done(Inline::Text(text)) => {
                    html::push_escaped(&text, true, &mut self.html)
                }
                Piece::Done(inline) => self.hold(Held::Inline(inline)),
                Piece::Display(latex) => self.hold(Held::Block(Block::Math(latex))),
            }
        }
    }
}

/// Boundaries and the comment that parts two lists need no HTML reader.
pub(super) fn is_html_block(node: Node) -> bool {
    matches!(&node.data().value, NodeValue::HtmlBlock(block)
        if block.literal.trim() != "<!-- -->" && boundary::from_comment(&block.literal).is_none())
}

/// Whether a paragraph's tags belong to the structure around it, as in "last words</td>".
fn joins_blocks(node: Node) -> bool {
    const STRUCTURE: [&str; 11] =
        ["details", "summary", "div", "table", "tr", "td", "th", "li", "ul", "ol", "blockquote"];
    let is_structure = |child: Node| match &child.data().value {
        NodeValue::HtmlInline(html) => tags::Tag::at(html)
            .is_some_and(|tag| tag.is_end && STRUCTURE.contains(&tag.name.as_str())),
        _ => false,
    };
    matches!(node.data().value, NodeValue::Paragraph) && node.children().any(is_structure)
}

impl Reader<'_> {
    pub(super) fn blocks_among_html(&mut self, parent: Node) -> Result<Vec<Block>> {
        let mut fragment = Fragment::new();
        let mut first_line = None;
        for node in parent.children() {
            match &node.data().value {
                NodeValue::HtmlBlock(block) if is_html_block(node) => {
                    first_line.get_or_insert(node.data().sourcepos.start.line);
                    tags::push_block(&block.literal, &mut fragment.html);
                    close_what_swallows(&block.literal, &mut fragment.html);
                }
                _ if joins_blocks(node) => {
                    fragment.html.push_str("<p>");
                    fragment.line(self.pieces(node, true)?);
                }
                _ => {
                    let mut blocks = Vec::new();
                    self.block(node, &mut blocks)?;
                    blocks.into_iter().for_each(|block| fragment.hold(Held::Block(block)));
                }
            }
        }
        self.line = first_line.unwrap_or(self.line);
        self.read_fragment(fragment)
    }

    pub(super) fn line_among_html(&mut self, pieces: Vec<Piece>) -> Result<Vec<Block>> {
        let mut fragment = Fragment::new();
        fragment.line(pieces);
        self.read_fragment(fragment)
    }

    fn read_fragment(&mut self, fragment: Fragment) -> Result<Vec<Block>> {
        let place = self.place();
        let blocks =
            html::read_typed(&fragment.html, fragment.held, &place, self.options, self.receipt)?;
        // Each reader keeps the limit for its own levels, but they add up.
        check_nesting(self.depth + tp_tree::depth(&blocks))?;
        Ok(blocks)
    }
}

/// An element left open that shows none of its content would take the rest of the document with it.
fn close_what_swallows(block: &str, html: &mut String) {
    let lower = block.to_ascii_lowercase();
    for name in ["script", "style", "iframe", "select", "video", "audio", "svg"] {
        if lower.rfind(&format!("<{name}")) > lower.rfind(&format!("</{name}")) {
            let _ = write!(html, "</{name}>");
        }
    }
}
