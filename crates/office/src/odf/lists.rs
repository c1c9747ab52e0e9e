//! Reads lists, and counts their items and the headings.

use rustc_hash::FxHashMap;
use tp_package::{Element, Xml};
use tp_tree::{Result, Text};

use super::list_styles::Counters;
use super::styles::Style;
use super::{Body, Reader};
use crate::flow::Marker;

#[derive(Default)]
pub struct Lists {
    /// Lists that continue each other share one entry.
    counters: Vec<Counters>,
    by_id: FxHashMap<Text, usize>,
    last_by_style: FxHashMap<Option<usize>, usize>,
    headings: Counters,
}

/// The list item that a block stands in.
#[derive(Clone, Copy)]
pub struct ListItem {
    counters: usize,
    style: Option<usize>,
    pub depth: u8,
    /// Only the first paragraph of an item shows its marker.
    pub is_marked: bool,
    restart: Option<u32>,
}

/// Where a block stands.
#[derive(Clone, Copy, Default)]
pub struct Context {
    pub(super) item: Option<ListItem>,
    /// Text in a cell, a note or a shape is never guessed to be a heading or code.
    pub(super) is_body_text: bool,
}

impl Context {
    pub const BODY_TEXT: Self = Self { item: None, is_body_text: true };
}

impl Reader<'_> {
    pub(super) fn read_list(
        &mut self,
        xml: &mut Xml,
        element: Element,
        outer: Context,
        body: &mut Body,
    ) -> Result<()> {
        let own_style = xml.raw_attr("style-name").map(|name| self.styles.lists.index(name));
        let (counters, style, depth) = match outer.item {
            Some(item) => (item.counters, own_style.or(item.style), item.depth.saturating_add(1)),
            None => (self.lists.begin(xml, own_style), own_style, 0),
        };
        // Where pandoc puts it.
        let mut first = xml.parse_attr("start-value");
        while let Some(child) = xml.child(element)? {
            let is_marked = xml.name() == "list-item";
            let restart = xml.parse_attr("start-value").or(first.take());
            let other = xml.raw_attr("style-override").map(|name| self.styles.lists.index(name));
            let item = ListItem { counters, style: other.or(style), depth, is_marked, restart };
            self.read_blocks(xml, child, Context { item: Some(item), ..outer }, body)?;
        }
        Ok(())
    }

    /// A list item that stands by itself and names its list.
    pub(super) fn read_numbered_paragraph(
        &mut self,
        xml: &mut Xml,
        element: Element,
        outer: Context,
        body: &mut Body,
    ) -> Result<()> {
        let Lists { counters, by_id, .. } = &mut self.lists;
        let id = xml.raw_attr("list-id").unwrap_or_default();
        let item = ListItem {
            counters: *by_id.entry(id.into()).or_insert_with(|| add(counters)),
            style: xml.raw_attr("style-name").map(|name| self.styles.lists.index(name)),
            depth: xml.parse_attr("level").unwrap_or(1_u8).saturating_sub(1),
            is_marked: true,
            restart: xml.parse_attr("start-value"),
        };
        self.read_blocks(xml, element, Context { item: Some(item), ..outer }, body)
    }

    pub(super) fn count_item(
        &mut self,
        item: ListItem,
        paragraph: Style,
    ) -> Option<(Marker, Text)> {
        let style = item.style.or(paragraph.list);
        let is_outline = style.is_some() && style == self.styles.lists.outline;
        let counters = if is_outline {
            &mut self.lists.headings
        } else {
            &mut self.lists.counters[item.counters]
        };
        self.styles.lists.count(style, item.depth.into(), item.restart, counters)
    }

    /// The number of the heading just reached, which stands in no list.
    pub(super) fn count_heading(
        &mut self,
        xml: &Xml,
        level: u8,
        style: Style,
    ) -> Option<(Marker, Text)> {
        let outline = self.styles.lists.outline?;
        if style.list.is_some_and(|list| list != outline)
            || xml.bool_attr("is-list-header") == Some(true)
        {
            return None;
        }
        let restart = xml
            .parse_attr("start-value")
            .filter(|_| xml.bool_attr("restart-numbering") == Some(true));
        let depth = level.saturating_sub(1).into();
        self.styles.lists.count(Some(outline), depth, restart, &mut self.lists.headings)
    }
}

impl Lists {
    /// The counters of the outermost list just reached.
    fn begin(&mut self, xml: &Xml, style: Option<usize>) -> usize {
        let continued = match xml.raw_attr("continue-list") {
            Some(id) => self.by_id.get(id),
            None if xml.bool_attr("continue-numbering") == Some(true) => {
                self.last_by_style.get(&style)
            }
            None => None,
        };
        let counters = continued.copied().unwrap_or_else(|| add(&mut self.counters));
        self.by_id.extend(xml.raw_attr("id").map(|id| (id.into(), counters)));
        self.last_by_style.insert(style, counters);
        counters
    }
}

fn add(counters: &mut Vec<Counters>) -> usize {
    counters.push(Counters::default());
    counters.len() - 1
}
