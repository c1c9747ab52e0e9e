//! Item labels such as "(a)" and "7.2", which Markdown holds as the item's first word.

use tp_tree::{Block, Inline, Item, List};

/// The first number and the delimiter, where Markdown's own numbering shows what the list shows.
pub fn numbering(list: &List) -> Option<(u32, char)> {
    const LARGEST: u32 = 999_999_999;
    let fits = |start: u32| start.saturating_add(list.items.len() as u32) <= LARGEST;
    if list.items.iter().all(|item| label(item).is_none()) {
        return list.start.map(|start| (if fits(start) { start } else { 1 }, '.'));
    }
    let first = label(list.items.first()?)?;
    let delimiter = first.chars().last().filter(|c| matches!(c, '.' | ')'))?;
    let start = first.strip_suffix(delimiter)?.parse().ok().filter(|&start| fits(start))?;
    let counts = |(item, number)| label(item) == Some(&format!("{number}{delimiter}"));
    list.items.iter().zip(start..).all(counts).then_some((start, delimiter))
}

pub fn label(item: &Item) -> Option<&str> {
    item.label.as_deref().map(str::trim).filter(|label| !label.is_empty())
}

/// The label and the paragraph that it opens as one line, and the blocks after that.
pub fn fold<'a>(label: &str, blocks: &'a [Block]) -> (Vec<Inline>, &'a [Block]) {
    let blank = blocks.iter().take_while(|block| super::shape::is_blank(block)).count();
    let mut line = vec![Inline::text(label)];
    match &blocks[blank..] {
        [Block::Paragraph(content), rest @ ..] => {
            line.push(Inline::text(" "));
            line.extend(super::tidy::line(content, false).iter().cloned());
            (line, rest)
        }
        rest => (line, rest),
    }
}
