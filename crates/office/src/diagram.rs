//! Reads SmartArt's data model as a nested list.

use rustc_hash::FxHashMap;
use tp_package::Package;
use tp_tree::{Block, Result, Text};

use crate::drawing::plain_text;
use crate::flow::{Flow, Marker, Position};

/// `part` is the diagram's data part. Gives nothing where it is missing or has no text.
pub fn read(package: &Package, part: &str) -> Result<Vec<Block>> {
    let Some(mut xml) = package.optional_xml(part)? else { return Ok(Vec::new()) };
    let root = xml.root()?;
    let mut order = Vec::new();
    let mut texts: FxHashMap<Text, Text> = FxHashMap::default();
    let mut children: FxHashMap<Text, Vec<(u32, Text)>> = FxHashMap::default();
    while let Some(list) = xml.child(root)? {
        while let Some(entry) = xml.child(list)? {
            let id = |name| Text::from(xml.raw_attr(name).unwrap_or_default());
            match (xml.name(), xml.raw_attr("type")) {
                ("pt", Some("pres")) => {}
                ("pt", kind) => {
                    let (id, is_root) = (id("modelId"), kind == Some("doc"));
                    order.push((!is_root, id.clone()));
                    let text = xml.child_named(entry, "t")?.map(|text| plain_text(&mut xml, text));
                    texts.insert(id, text.transpose()?.unwrap_or_default());
                }
                ("cxn", None | Some("parOf")) => {
                    let rank = xml.parse_attr("srcOrd").unwrap_or(0);
                    children.entry(id("srcId")).or_default().push((rank, id("destId")));
                }
                _ => {}
            }
        }
    }
    // The root comes first. Points that it does not lead to follow in the file's order.
    order.sort_by_key(|(is_other, _)| *is_other);
    let mut pending: Vec<(u8, Text)> = order.into_iter().rev().map(|(_, id)| (0, id)).collect();
    let mut flow = Flow::default();
    while let Some((level, id)) = pending.pop() {
        let Some(text) = texts.remove(&id) else { continue };
        let mut below = children.remove(&id).unwrap_or_default();
        below.sort_by_key(|(rank, _)| *rank);
        let level_below = level.saturating_add(u8::from(!text.is_empty()));
        pending.extend(below.into_iter().rev().map(|(_, id)| (level_below, id)));
        if !text.is_empty() {
            flow.item(Position::level(level), Marker::Bullet, Block::paragraph(text));
        }
    }
    Ok(flow.finish())
}
