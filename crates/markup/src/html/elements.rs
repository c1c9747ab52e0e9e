//! Decides what each element is.

use html5ever::local_name as name;
use tp_tree::{Block, Details, Mark, Marks, Result};

use super::dom::Node;
use super::flow::Wrapper;
use super::reader::{Common, Reader, take_line};
use super::style::Style;
use super::{HELD, Held};

impl<'a> Reader<'a, '_> {
    pub fn open_marks(&mut self, node: Node, style: &Style) -> usize {
        let own = mark_of(node).map_or(Marks::NONE, |mark| Marks::NONE.with(mark));
        let is_heading = heading_level(node).is_some();
        let marks = own.union(style.marks).without(style.unmarks);
        if marks == Marks::NONE || is_heading {
            return 0;
        }
        let mut opened = 0;
        for mark in marks.iter() {
            let stacks = self.flow.verbatim || matches!(mark, Mark::Superscript | Mark::Subscript);
            let is_note_mark =
                mark == Mark::Superscript && self.targets.holds_only_a_note_mark(node);
            if (stacks || !self.flow.has_mark(mark)) && !is_note_mark {
                self.flow.open(Wrapper::Mark(mark));
                opened += 1;
            }
        }
        opened
    }

    pub fn element(&mut self, node: Node<'a>, common: &Common) -> Result<()> {
        match *node.name() {
            name!("a") => return self.link(node),
            name!("br") => self.flow.line_break(),
            name!("hr") | name!("wbr") => self.rule_or_held(node),
            name!("ul") | name!("ol") | name!("menu") | name!("dir") => return self.list(node),
            name!("li") => return self.stray_item(node),
            name!("dl") => return self.definitions(node),
            name!("table") => return self.table(node),
            name!("details") => return self.details(node),
            name!("pre") | name!("listing") | name!("xmp") | name!("plaintext") => {
                return self.code_block(node);
            }
            name!("code") | name!("kbd") | name!("samp") | name!("tt") => return self.code(node),
            name!("img") => self.picture(node),
            name!("svg") => self.drawing(node),
            name!("iframe")
            | name!("frame")
            | name!("video")
            | name!("audio")
            | name!("embed")
            | name!("object") => {
                return self.player(node);
            }
            name!("input") | name!("select") => self.field(node),
            name!("q") => return self.between("“", node, "”"),
            name!("rt") => return self.between("(", node, ")"),
            name!("button") | name!("label") | name!("textarea") => {
                return self.between(" ", node, " ");
            }
            _ if let Some(level) = heading_level(node) => return self.heading(node, level),
            _ if is_block(node) || common.style.is_block => return self.container(node, common),
            _ => return self.children(node),
        }
        Ok(())
    }

    fn container(&mut self, node: Node<'a>, common: &Common) -> Result<()> {
        if self.callout(node, common.class)? || self.word_item(node, common.style.word_level)? {
            return Ok(());
        }
        if *node.name() != name!("blockquote") {
            return self.as_block(node);
        }
        let blocks = self.collect(|reader| reader.children(node))?;
        self.flow.blocks.extend((!blocks.is_empty()).then_some(Block::Quote(blocks)));
        Ok(())
    }

    fn between(&mut self, before: &str, node: Node<'a>, after: &str) -> Result<()> {
        self.flow.text(before);
        self.children(node)?;
        self.flow.text(after);
        Ok(())
    }

    fn rule_or_held(&mut self, node: Node) {
        let index = node.attribute(HELD).and_then(|index| index.parse::<usize>().ok());
        match index.and_then(|index| self.held.get_mut(index)?.take()) {
            Some(Held::Inline(inline)) => self.flow.push(inline),
            Some(Held::Block(block)) => {
                self.flow.end_block();
                self.flow.block(block);
            }
            // It sets the notes apart, and they have a place of their own.
            None if node.parent().is_some_and(|parent| parent.has_class("footnotes")) => {}
            None if node.is("hr") => self.flow.block(Block::Rule),
            None => {}
        }
    }

    fn heading(&mut self, node: Node<'a>, level: u8) -> Result<()> {
        let mut blocks = self.collect(|reader| reader.children(node))?;
        let content = take_line(&mut blocks);
        self.flow.blocks.extend((!content.is_empty()).then_some(Block::Heading { level, content }));
        self.flow.blocks.append(&mut blocks);
        Ok(())
    }

    fn details(&mut self, node: Node<'a>) -> Result<()> {
        let title = node.elements().find(|child| child.is("summary"));
        let (summary, blocks) = self.titled(node, title)?;
        self.flow.blocks.push(Block::Details(Box::new(Details { summary, blocks })));
        Ok(())
    }
}

/// Menus and key caps touch in the source, and are parted by their style.
pub fn is_set_apart(node: Node) -> bool {
    let is_twin = |before: Node| {
        before.name() == node.name()
            && (node.is("kbd") || before.value("href") != node.value("href"))
    };
    matches!(*node.name(), name!("a") | name!("kbd"))
        && node.earlier_siblings().next().is_some_and(|before| is_twin(before) && before.has_text())
        && node.texts().next().is_some_and(|text| text.starts_with(|c: char| c.is_uppercase()))
}

fn mark_of(node: Node) -> Option<Mark> {
    Some(match *node.name() {
        name!("b") | name!("strong") => Mark::Strong,
        name!("i") | name!("em") | name!("cite") | name!("dfn") | name!("var") => Mark::Emphasis,
        name!("s") | name!("del") | name!("strike") => Mark::Strike,
        name!("u") => Mark::Underline,
        name!("ins") => Mark::Inserted,
        name!("mark") => Mark::Highlight,
        name!("sup") => Mark::Superscript,
        name!("sub") => Mark::Subscript,
        _ => return None,
    })
}

pub fn heading_level(node: Node) -> Option<u8> {
    match node.name().as_bytes() {
        [b'h', digit @ b'1'..=b'6'] => Some(digit - b'0'),
        _ => None,
    }
}

#[rustfmt::skip]
pub fn is_block(node: Node) -> bool {
    matches!(
        *node.name(),
        name!("address") | name!("article") | name!("aside") | name!("blockquote") | name!("body")
            | name!("caption") | name!("center") | name!("dd") | name!("dialog") | name!("div")
            | name!("dt") | name!("fieldset") | name!("figcaption") | name!("figure")
            | name!("footer") | name!("form") | name!("header") | name!("hgroup") | name!("legend")
            | name!("li") | name!("main") | name!("nav") | name!("p") | name!("section")
            | name!("summary") | name!("td") | name!("th") | name!("tr")
    )
}
