//! Walks the nodes, and keeps what is known on the way.

use html5ever::local_name as name;
use rustc_hash::{FxHashMap, FxHashSet};
use tp_tree::limits::check_nesting;
use tp_tree::{Block, Boundary, Inline, NoteKind, ReadOptions, Receipt, Result};

use super::Held;
use super::dom::{Id, Node};
use super::elements::is_set_apart;
use super::flow::Flow;
use super::style::Style;
use super::targets::{Page, Targets, has_role};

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
    pub fn enter(&mut self, node: Node<'a>, common: &Common) -> bool {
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
