//! Word and Outlook save each item of a list as a paragraph that opens with its own marker.

use tp_tree::{Block, Item, List, Result};

use super::dom::Node;
use super::reader::Reader;

impl<'a> Reader<'a, '_> {
    /// Reads `node` if it is such a paragraph, and says whether it was.
    pub fn word_item(&mut self, node: Node<'a>, level: Option<u32>) -> Result<bool> {
        let Some(level) = level.filter(|_| node.is("p")) else { return Ok(false) };
        let is_marker = |inner: &Node| inner.value("style").contains("mso-list:Ignore");
        let Some(marker) = node.descendants().find(is_marker) else { return Ok(false) };
        self.left_out.insert(marker.id);
        let item = self.collect(|reader| reader.children(node))?.into();
        add(&mut self.flow.blocks, level, &marker.words(), item);
        Ok(true)
    }
}

fn add(blocks: &mut Vec<Block>, level: u32, marker: &str, mut item: Item) {
    let number = marker.strip_suffix('.').and_then(|digits| digits.parse::<u32>().ok());
    // Bullets are letters of symbol fonts.
    let is_label =
        number.is_none() && marker.contains(|c: char| c.is_numeric() || ".)".contains(c));
    item.label = is_label.then(|| marker.into());
    if let Some(Block::List(list)) = blocks.last_mut() {
        let next = list.start.map(|start| start.saturating_add(list.items.len() as u32));
        match list.items.last_mut() {
            Some(outer) if level > 1 => return add(&mut outer.blocks, level - 1, marker, item),
            Some(last) if next == number && last.label.is_some() == is_label => {
                return list.items.push(item);
            }
            _ => {}
        }
    }
    blocks.push(Block::List(Box::new(List { start: number, loose: false, items: vec![item] })));
}
