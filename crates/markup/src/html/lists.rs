//! Lists and definition lists.

use tp_tree::numerals::Numeral;
use tp_tree::{Block, Definition, Item, List, Result};

use super::dom::Node;
use super::reader::{Common, Reader, take_line};

impl<'a> Reader<'a, '_> {
    pub fn list(&mut self, node: Node<'a>) -> Result<()> {
        self.flow.end_paragraph();
        let mut items = Vec::new();
        self.items(node, &mut items)?;
        // Anything before the first item, such as a heading, stands in front of the list.
        if let Some((None, _)) = items.first() {
            self.flow.blocks.append(&mut items.remove(0).1.blocks);
        }
        if !self.flow.verbatim {
            // An empty item matters only where it takes a number from others.
            let is_filled = |(_, item): &(_, Item)| !item.blocks.is_empty();
            match node.is("ol") {
                true if node.attribute("reversed").is_some() && items.iter().any(is_filled) => {}
                true => {
                    items.truncate(items.iter().rposition(is_filled).map_or(0, |last| last + 1))
                }
                false => items.retain(is_filled),
            }
        }
        if !items.is_empty() {
            let list = if node.is("ol") { numbered(node, items) } else { bulleted(items) };
            self.flow.blocks.push(Block::List(Box::new(list)));
        }
        Ok(())
    }

    fn items(&mut self, list: Node<'a>, items: &mut Vec<(Option<Node<'a>>, Item)>) -> Result<()> {
        let mut children = list.children().peekable();
        let is_stray = |child: &Node| !child.is("li") && !wraps_items(*child);
        while let Some(&child) = children.peek() {
            if is_stray(&child) {
                let mut strays = std::iter::from_fn(|| children.next_if(is_stray));
                let mut blocks =
                    self.collect(|reader| strays.try_for_each(|stray| reader.node(stray)))?;
                match items.last_mut() {
                    Some((_, item)) => item.blocks.append(&mut blocks),
                    None => items.extend((!blocks.is_empty()).then(|| (None, blocks.into()))),
                }
                continue;
            }
            children.next();
            let common = self.common(child);
            match self.enter(child, &common) {
                true if child.is("li") => items.push((Some(child), self.item(child, &common)?)),
                true => self.items(child, items)?,
                false => {}
            }
        }
        Ok(())
    }

    fn item(&mut self, node: Node<'a>, common: &Common) -> Result<Item> {
        let task = checkbox(node);
        self.task = task.map(|input| input.id);
        let blocks = self.collect(|reader| {
            let marks = reader.open_marks(node, &common.style);
            reader.children(node)?;
            (0..marks).for_each(|_| reader.flow.close());
            Ok(())
        })?;
        Ok(Item {
            checked: task.map(|input| input.attribute("checked").is_some()),
            ..blocks.into()
        })
    }

    /// An item with no list around it joins the one before.
    pub fn stray_item(&mut self, node: Node<'a>) -> Result<()> {
        let item = Item::from(self.collect(|reader| reader.children(node))?);
        match self.flow.blocks.last_mut() {
            _ if item.blocks.is_empty() => {}
            Some(Block::List(list)) if list.start.is_none() => list.items.push(item),
            _ => self.flow.blocks.push(Block::List(Box::new(bulleted(vec![(None, item)])))),
        }
        Ok(())
    }

    pub fn definitions(&mut self, node: Node<'a>) -> Result<()> {
        self.flow.end_paragraph();
        let mut entries = Vec::new();
        self.entries(node, &mut entries)?;
        // Pages indent with a definition that has no term.
        if entries.first().is_some_and(|entry| entry.term.is_empty()) {
            self.flow.blocks.append(&mut entries.remove(0).blocks);
        }
        self.flow.blocks.extend((!entries.is_empty()).then_some(Block::Definitions(entries)));
        Ok(())
    }

    fn entries(&mut self, list: Node<'a>, entries: &mut Vec<Definition>) -> Result<()> {
        for child in list.children() {
            if child.is("div") && child.elements().any(|inner| inner.is("dt")) {
                if self.enters(child) {
                    self.entries(child, entries)?;
                }
                continue;
            }
            let mut blocks = self.collect(|reader| reader.node(child))?;
            let is_term = child.is("dt") && matches!(blocks.first(), Some(Block::Paragraph(_)));
            let term = if is_term { take_line(&mut blocks) } else { Vec::new() };
            match entries.last_mut() {
                Some(entry) if term.is_empty() => entry.blocks.append(&mut blocks),
                None if term.is_empty() && blocks.is_empty() => {}
                _ => entries.push(Definition { term, blocks }),
            }
        }
        Ok(())
    }
}

fn wraps_items(node: Node) -> bool {
    !matches!(&**node.name(), "ul" | "ol" | "menu" | "dir" | "a" | "template")
        && node.elements().any(|child| child.is("li"))
}

/// The box that makes an item a task: the first thing in it.
fn checkbox(item: Node<'_>) -> Option<Node<'_>> {
    let is_wrapper = |node: &Node| {
        node.as_text().is_some_and(|text| text.trim().is_empty())
            || matches!(&**node.name(), "p" | "label" | "span" | "div")
    };
    let first = item.descendants().find(|node| !is_wrapper(node))?;
    (first.is("input") && first.value("type").eq_ignore_ascii_case("checkbox")).then_some(first)
}

fn bulleted(items: Vec<(Option<Node>, Item)>) -> List {
    List { items: items.into_iter().map(|(_, item)| item).collect(), ..List::default() }
}

fn numbered(node: Node, mut items: Vec<(Option<Node>, Item)>) -> List {
    let style = node.value("style");
    let styled = |names: &[&str]| names.iter().any(|name| style.contains(name));
    let numeral = match node.value("type") {
        kind if kind == "a" || styled(&["lower-alpha", "lower-latin"]) => Numeral::LowerLetter,
        kind if kind == "A" || styled(&["upper-alpha", "upper-latin"]) => Numeral::UpperLetter,
        kind if kind == "i" || styled(&["lower-roman"]) => Numeral::LowerRoman,
        kind if kind == "I" || styled(&["upper-roman"]) => Numeral::UpperRoman,
        _ => Numeral::Decimal,
    };
    let (usual_start, step) =
        if node.attribute("reversed").is_some() { (items.len() as u32, -1) } else { (1, 1) };
    let mut next: u32 = node.value("start").parse().unwrap_or(usual_start);
    let mut numbers = Vec::with_capacity(items.len());
    for (item, _) in &items {
        let number = item.and_then(|item| item.value("value").parse().ok()).unwrap_or(next);
        numbers.push(number);
        next = number.saturating_add_signed(step);
    }
    if numeral == Numeral::Decimal
        && numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
    {
        return List { start: numbers.first().copied(), ..bulleted(items) };
    }
    for ((_, item), number) in items.iter_mut().zip(numbers) {
        item.label = Some(numeral.format(number) + ".");
    }
    bulleted(items)
}
