//! Builds nested lists from paragraphs that each know only their depth and displayed marker.

use tp_tree::{Block, Item, List, Text};

/// Word and PowerPoint allow nine levels.
const MAX_DEPTH: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub enum Marker {
    Bullet,
    Number(u32),
    Label(Text),
}

impl Marker {
    /// From the marker as displayed: "•", "3." or "(a)".
    pub fn shown_as(text: &str) -> Self {
        let text = text.trim();
        if let Some(number) = text.strip_suffix('.').and_then(|digits| digits.parse().ok()) {
            return Self::Number(number);
        }
        // Word's second-level bullet is the letter "o".
        if text == "o" || !text.chars().any(char::is_alphanumeric) {
            return Self::Bullet;
        }
        Self::Label(text.into())
    }

    fn continues(&self, list: &List) -> bool {
        let labelled = list.items.last().is_some_and(|item| item.label.is_some());
        match (self, list.start) {
            (Self::Number(number), Some(start)) => {
                start as usize + list.items.len() == *number as usize
            }
            (Self::Bullet, None) => !labelled,
            (Self::Label(_), None) => labelled,
            _ => false,
        }
    }
}

/// Adds an item under the last items of the list that ends `blocks`, or starts a list.
pub fn push_item(blocks: &mut Vec<Block>, depth: usize, marker: Marker, content: Block) {
    if let Some(Block::List(list)) = blocks.last_mut()
        && let Some(parent) = list.items.last_mut().filter(|_| depth > 0)
    {
        return push_item(&mut parent.blocks, depth.min(MAX_DEPTH) - 1, marker, content);
    }
    let (start, label) = match &marker {
        Marker::Bullet => (None, None),
        Marker::Number(number) => (Some(*number), None),
        Marker::Label(label) => (None, Some(label.clone())),
    };
    let item = Item { label, checked: None, blocks: vec![content] };
    match blocks.last_mut() {
        Some(Block::List(list)) if marker.continues(list) => list.items.push(item),
        _ => blocks.push(Block::List(Box::new(List { start, loose: false, items: vec![item] }))),
    }
}

/// Turns the indents or levels of successive items into depths without gaps.
#[derive(Default)]
pub struct Indents(Vec<f32>);

impl Indents {
    pub fn depth(&mut self, indent: f32, tolerance: f32) -> usize {
        while self.0.last().is_some_and(|open| *open > indent - tolerance) {
            self.0.pop();
        }
        self.0.push(indent);
        self.0.len() - 1
    }

    /// Whether `indent` is further in than every open item.
    pub fn is_beyond(&self, indent: f32) -> bool {
        self.0.last().is_some_and(|open| indent > *open)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
