//! Nests a flat sequence of paragraphs into lists, quotes and callouts.
//!
//! Office formats have no list element: each paragraph only says how it is numbered and indented.

use std::cmp::Ordering;

use tp_tree::{Block, Callout, CalloutKind, Definition, Inline, Item, List, Text};

/// Deeper lists continue at this depth.
const MAX_LIST_DEPTH: usize = 12;
/// Indents closer than this, in twentieths of a point, look the same.
pub const SAME_INDENT: u32 = 100;

#[derive(Clone, Debug, PartialEq)]
pub enum Marker {
    Bullet,
    Task(bool),
    /// Plain counting, as in "3." and "3)".
    Number(u32),
    Label(Text),
}

/// Where a list item stands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position {
    /// Items of one list nest by level, and items of different lists by indent.
    pub list: usize,
    pub level: u8,
    /// Of the item's text, in twentieths of a point.
    pub indent: i32,
}

impl Position {
    pub fn level(level: u8) -> Self {
        Self { level, ..Self::default() }
    }

    fn depth_against(self, other: Self) -> Ordering {
        if self.list != other.list && self.indent.abs_diff(other.indent) > SAME_INDENT {
            self.indent.cmp(&other.indent)
        } else {
            self.level.cmp(&other.level)
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Container {
    Quote,
    Callout(CalloutKind),
}

struct Inset {
    container: Container,
    title: Vec<Inline>,
    /// The indent of the text around it.
    outer: i32,
    flow: Flow,
}

#[derive(Default)]
pub struct Flow {
    blocks: Vec<Block>,
    lists: Vec<(Position, List)>,
    /// An open quote or callout, which stands in the innermost open list.
    inset: Option<Box<Inset>>,
}

impl Flow {
    /// Ends any list, and adds `block` at the top level. Returns its index there.
    pub fn push(&mut self, block: Block) -> usize {
        self.close_lists_to(0);
        self.blocks.push(block);
        self.blocks.len() - 1
    }

    /// Ends the lists whose text is indented further than `indent`, so that what follows belongs
    /// to the item that it lines up with. Returns whether there is one.
    pub fn align(&mut self, indent: i32) -> bool {
        let reach = indent.saturating_add_unsigned(SAME_INDENT);
        let kept = self
            .lists
            .iter()
            .take_while(|(position, _)| indent > 0 && position.indent <= reach)
            .count();
        if kept < self.lists.len() {
            self.close_lists_to(kept);
        }
        kept > 0
    }

    /// Adds `block` to the open item, or at the top level where there is none.
    pub fn attach(&mut self, block: Block) {
        self.close_inset();
        if let Some((_, list)) = self.lists.last_mut() {
            list.loose |= !matches!(block, Block::List(_) | Block::Boundary(_));
        }
        self.sink().push(block);
    }

    pub fn item(&mut self, position: Position, marker: Marker, first: Block) {
        self.begin_item(position, marker);
        self.sink().push(first);
    }

    /// Whether an item at `position` has the next number of a list that is open.
    pub fn counts_on(&self, position: Position, marker: &Marker) -> bool {
        self.lists.iter().any(|(open, list)| {
            next_number(list).is_some_and(|next| *marker == Marker::Number(next))
                && (open.list, open.level) == (position.list, position.level)
                && open.indent.abs_diff(position.indent) <= SAME_INDENT
        })
    }

    pub fn begin_item(&mut self, position: Position, marker: Marker) {
        self.close_lists_to(self.depth_of(position) + 1);
        let has_sibling = self.lists.len() > self.depth_of(position);
        let (start, label, checked) = match marker {
            Marker::Bullet => (None, None, None),
            Marker::Task(checked) => (None, None, Some(checked)),
            Marker::Number(number) => (Some(number), None, None),
            Marker::Label(label) => (None, Some(label), None),
        };
        let item = Item { label, checked, blocks: Vec::with_capacity(1) };
        if has_sibling && let Some((last_position, list)) = self.lists.last_mut() {
            if next_number(list) == start
                && list
                    .items
                    .last()
                    .is_some_and(|last| last.label.is_some() == item.label.is_some())
            {
                *last_position = position;
                return list.items.push(item);
            }
            self.close_lists_to(self.lists.len() - 1);
        }
        self.lists.push((position, List { start, loose: false, items: vec![item] }));
    }

    /// How many lists an item at `position` would stand in, besides its own.
    fn depth_of(&self, position: Position) -> usize {
        let positions = || self.lists.iter().map(|(open, _)| *open);
        positions()
            .position(|open| (open.list, open.level) == (position.list, position.level))
            .or_else(|| positions().position(|open| position.depth_against(open).is_le()))
            .unwrap_or(self.lists.len().min(MAX_LIST_DEPTH - 1))
    }

    /// The flow inside the open `container`, which is opened if need be.
    pub fn inside(&mut self, container: Container) -> &mut Self {
        if self.container() != Some(container) {
            self.open(container, Vec::new(), 0);
        }
        self.within(1)
    }

    /// Opens a quote or callout in text that is indented by `outer`, even straight after one of its kind.
    pub fn open(&mut self, container: Container, title: Vec<Inline>, outer: i32) {
        self.close_inset();
        self.inset = Some(Box::new(Inset { container, title, outer, flow: Self::default() }));
    }

    /// The outermost quote or callout that is open.
    pub fn container(&self) -> Option<Container> {
        self.inset.as_ref().map(|inset| inset.container)
    }

    /// All that are open, the outermost first, each with the indent of the text around it.
    pub fn insets(&self) -> impl Iterator<Item = (Container, i32)> + Clone {
        let insets =
            std::iter::successors(self.inset.as_deref(), |inset| inset.flow.inset.as_deref());
        insets.map(|inset| (inset.container, inset.outer))
    }

    /// The flow inside the first `count` of those.
    pub fn within(&mut self, count: usize) -> &mut Self {
        let Some(rest) = count.checked_sub(1) else { return self };
        match self.inset {
            Some(ref mut inset) => inset.flow.within(rest),
            None => self,
        }
    }

    /// Adds lines to the code block just before, where `joins` allows it, or else begins one.
    pub fn code(&mut self, language: &str, lines: &str, joins: bool) {
        self.close_inset();
        match self.sink().last_mut() {
            Some(Block::Code(code)) if joins && code.language == language => {
                code.text.extend(["\n", lines])
            }
            _ if lines.trim().is_empty() => {}
            _ => self.attach(Block::code(language, lines)),
        }
    }

    pub fn ends_with_code(&mut self, language: &str) -> bool {
        self.inset.is_none()
            && matches!(self.sink().last(), Some(Block::Code(code)) if code.language == language)
    }

    pub fn term(&mut self, term: Vec<Inline>) {
        self.close_inset();
        let definition = Definition { term, blocks: Vec::new() };
        match self.sink().last_mut() {
            Some(Block::Definitions(list)) => list.push(definition),
            _ => self.attach(Block::Definitions(vec![definition])),
        }
    }

    /// Adds `block` to the term just before, if there is one.
    pub fn definition(&mut self, block: Block) {
        self.close_inset();
        if let Some(Block::Definitions(list)) = self.sink().last_mut()
            && let Some(last) = list.last_mut()
        {
            return last.blocks.push(block);
        }
        self.attach(block);
    }

    /// Leaves the flow empty and ready for use.
    pub fn finish(&mut self) -> Vec<Block> {
        self.close_lists_to(0);
        std::mem::take(&mut self.blocks)
    }

    fn sink(&mut self) -> &mut Vec<Block> {
        match self.lists.last_mut().and_then(|(_, list)| list.items.last_mut()) {
            Some(item) => &mut item.blocks,
            None => &mut self.blocks,
        }
    }

    fn close_inset(&mut self) {
        let Some(inset) = self.inset.take() else { return };
        let Inset { container, title, mut flow, .. } = *inset;
        let blocks = flow.finish();
        match container {
            Container::Quote if blocks.is_empty() => {}
            Container::Quote => self.attach(Block::Quote(blocks)),
            Container::Callout(kind) => {
                self.attach(Block::Callout(Box::new(Callout { kind, title, blocks })))
            }
        }
    }

    fn close_lists_to(&mut self, depth: usize) {
        self.close_inset();
        while self.lists.len() > depth
            && let Some((_, list)) = self.lists.pop()
        {
            self.sink().push(Block::List(Box::new(list)));
        }
    }
}

fn next_number(list: &List) -> Option<u32> {
    list.start.map(|first| first.saturating_add(list.items.len() as u32))
}
