//! Walks the elements and decides what each one is.

use html5ever::local_name as name;
use rustc_hash::{FxHashMap, FxHashSet};
use tp_tree::limits::check_nesting;
use tp_tree::{
    Block, Boundary, Details, Inline, Mark, Marks, NoteKind, ReadOptions, Receipt, Result,
};

use super::dom::{Id, Node};
use super::flow::{Flow, Wrapper};
use super::style::Style;
use super::targets::{Page, Targets, has_role};
use super::{HELD, Held};

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Page,
    Book,
    /// Its author meant each tag, so no table is taken for layout and no link for a note.
    Markdown,
}

pub struct Reader<'a, 'r> {
    pub source: Source,
    pub options: &'r ReadOptions,
    pub receipt: &'r mut Receipt,
    pub place: &'a str,
    pub flow: Flow,
    pub targets: Targets<'a>,
    pub page: Option<&'a Page<'a>>,
    /// What is not part of the article.
    pub left_out: FxHashSet<Id>,
    pub held: Vec<Option<Held>>,
    pub has_data_uris: bool,
    /// LaTeX by its MathML source: books repeat their small equations.
    pub equations: FxHashMap<&'a str, String>,
    /// The note whose text is being read.
    pub note: Option<Id>,
    /// The box that makes the item being read a task.
    pub task: Option<Id>,
    /// By their source: editors repeat a few long ones thousands of times.
    styles: FxHashMap<&'a str, Style>,
    keeps_lines: bool,
    depth: usize,
    /// Boundaries that wait for a place outside all other blocks, and how many of those are open.
    pages: Vec<Block>,
    collecting: usize,
}

/// The attributes that any element may have, found in one pass.
#[derive(Default)]
pub struct Common<'a> {
    pub id: &'a str,
    pub class: &'a str,
    pub hidden: bool,
    pub style: Style,
}

impl<'a, 'r> Reader<'a, 'r> {
    pub fn new(
        source: Source,
        targets: Targets<'a>,
        options: &'r ReadOptions,
        receipt: &'r mut Receipt,
    ) -> Self {
        Self {
            source,
            options,
            receipt,
            place: "",
            flow: Flow::verbatim(source == Source::Markdown),
            targets,
            page: None,
            left_out: FxHashSet::default(),
            held: Vec::new(),
            has_data_uris: false,
            equations: FxHashMap::default(),
            note: None,
            task: None,
            styles: FxHashMap::default(),
            keeps_lines: false,
            depth: 0,
            pages: Vec::new(),
            collecting: 0,
        }
    }

    pub fn page(&mut self, page: &'a Page<'a>) -> Result<()> {
        self.page = Some(page);
        self.mark_place(page.root, "");
        self.as_block(page.root)
    }

    pub fn common(&mut self, node: Node<'a>) -> Common<'a> {
        let mut common = Common::default();
        for attribute in node.attributes() {
            match attribute.name.local {
                name!("id") => common.id = &attribute.value,
                name!("class") => common.class = &attribute.value,
                name!("hidden") => common.hidden = &*attribute.value != "until-found",
                name!("style") => {
                    common.style = *self
                        .styles
                        .entry(&attribute.value)
                        .or_insert_with_key(|source| Style::parse(source))
                }
                _ => {}
            }
        }
        if let Some(page) = self.page.filter(|_| !common.class.is_empty()) {
            common.style = common.style.over(page.cascade.style(node, common.class));
        }
        common
    }

    pub fn note(&mut self, kind: NoteKind, what: &str) {
        self.receipt.note(kind, what, self.place);
    }

    pub fn children(&mut self, node: Node<'a>) -> Result<()> {
        self.depth += 1;
        check_nesting(self.depth)?;
        for child in node.children() {
            self.node(child)?;
        }
        self.depth -= 1;
        Ok(())
    }

    pub fn as_block(&mut self, node: Node<'a>) -> Result<()> {
        self.flow.end_paragraph();
        self.place_pages();
        self.children(node)?;
        self.flow.end_block();
        self.place_pages();
        Ok(())
    }

    /// The blocks that `read` adds, taken apart from those around them.
    pub fn collect(&mut self, read: impl FnOnce(&mut Self) -> Result<()>) -> Result<Vec<Block>> {
        self.flow.end_paragraph();
        self.place_pages();
        let outer = std::mem::take(&mut self.flow.blocks);
        self.collecting += 1;
        read(self)?;
        self.collecting -= 1;
        self.flow.end_block();
        Ok(std::mem::replace(&mut self.flow.blocks, outer))
    }

    /// The content of `node`, which its parent has picked out and reads as one of its parts.
    pub fn part(&mut self, node: Node<'a>) -> Result<Vec<Block>> {
        self.collect(|reader| if reader.enters(node) { reader.children(node) } else { Ok(()) })
    }

    pub fn node(&mut self, node: Node<'a>) -> Result<()> {
        if let Some(text) = node.as_text() {
            self.text(text, node.id);
            return Ok(());
        }
        if !node.is_element() {
            return Ok(());
        }
        let common = self.common(node);
        if self.equation(node, &common) || !self.enter(node, &common) || self.page_break(node) {
            return Ok(());
        }
        if common.style.floats_right || self.source == Source::Page && is_set_apart(node) {
            self.flow.space();
        }
        let suspended = self.flow.suspend(common.style.unmarks);
        let kept_lines = self.keeps_lines;
        self.keeps_lines |= common.style.keeps_lines;
        let marks = self.open_marks(node, &common.style);
        self.element(node, &common)?;
        (0..marks).for_each(|_| self.flow.close());
        suspended.into_iter().for_each(|wrappers| self.flow.restore(wrappers));
        self.keeps_lines = kept_lines;
        Ok(())
    }

    /// Says whether `node` marks a page of the printed book. The boundary waits for the next block.
    fn page_break(&mut self, node: Node) -> bool {
        if self.source != Source::Book {
            return false;
        }
        let number = || {
            let text = node.words();
            let label = [&text, node.value("title"), node.value("aria-label")]
                .into_iter()
                .find(|label| !label.is_empty())?;
            label.trim_matches(['[', ']', '{', '}']).parse().ok()
        };
        let is_break =
            has_role(node, &["pagebreak"]) && !node.is_longer_than(8) && node.find("img").is_none();
        let number = is_break.then(number).flatten();
        self.pages.extend(number.map(|number| Block::Boundary(Boundary::Page(number))));
        number.is_some()
    }

    fn place_pages(&mut self) {
        if self.collecting == 0 && self.flow.is_between_paragraphs() {
            self.flow.blocks.append(&mut self.pages);
        }
    }

    /// Whether the element is to be read here. If so, links can now lead to it.
    fn enter(&mut self, node: Node<'a>, common: &Common) -> bool {
        let is_read = !self.is_left_out(node, common);
        if is_read {
            self.mark_place(node, common.id);
        }
        is_read
    }

    pub fn enters(&mut self, node: Node<'a>) -> bool {
        let common = self.common(node);
        self.enter(node, &common)
    }

    fn text(&mut self, text: &str, id: Id) {
        if self.left_out.contains(&id) {
            return;
        }
        self.place_pages();
        if !self.keeps_lines {
            return self.flow.text(text);
        }
        for (number, line) in text.split('\n').enumerate() {
            if number > 0 {
                self.flow.line_break();
            }
            self.flow.text(line);
        }
    }

    fn open_marks(&mut self, node: Node, style: &Style) -> usize {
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

    fn element(&mut self, node: Node<'a>, common: &Common) -> Result<()> {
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

    /// The line that the child `title` says, and the blocks of the other children.
    pub fn titled(
        &mut self,
        node: Node<'a>,
        title: Option<Node<'a>>,
    ) -> Result<(Vec<Inline>, Vec<Block>)> {
        self.depth += 1;
        check_nesting(self.depth)?;
        let mut blocks = title.map(|title| self.part(title)).transpose()?.unwrap_or_default();
        let line = take_line(&mut blocks);
        let mut others =
            node.children().filter(|child| title.is_none_or(|title| title.id != child.id));
        blocks.append(&mut self.collect(|reader| others.try_for_each(|child| reader.node(child)))?);
        self.depth -= 1;
        Ok((line, blocks))
    }
}

/// Takes the opening paragraphs out of `blocks` as one line.
pub fn take_line(blocks: &mut Vec<Block>) -> Vec<Inline> {
    let is_line = |block: &&Block| matches!(block, Block::Paragraph(_) | Block::Heading { .. });
    let count = blocks.iter().take_while(is_line).count();
    let mut line = Vec::new();
    for block in blocks.drain(..count) {
        let (Block::Paragraph(mut content) | Block::Heading { mut content, .. }) = block else {
            continue;
        };
        line.extend((!line.is_empty()).then(|| Inline::text(" ")));
        line.append(&mut content);
    }
    line
}

/// Menus and key caps touch in the source, and are parted by their style.
fn is_set_apart(node: Node) -> bool {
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
