//! Reads the rules by which paragraphs are numbered.

use rustc_hash::FxHashMap;
use tp_package::{Element, Package, Xml};
use tp_tree::Result;
use tp_tree::numerals::Numeral;

use super::properties::{indent, is_on};
use super::styles::Styles;
use crate::numbering::{Definition, Format, LEVELS, Level, Levels, List, MAX_PATTERN, Numbered};
use crate::symbols::SymbolFont;

#[derive(Default)]
pub struct Numbering {
    /// Read when the first paragraph needs it.
    unread_part: Option<String>,
    definitions: Vec<Definition>,
    lists: FxHashMap<u32, List>,
}

impl Numbering {
    pub fn in_part(part: &str) -> Self {
        Self { unread_part: Some(part.into()), ..Self::default() }
    }

    pub fn load(&mut self, package: &Package, styles: &Styles) -> Result<()> {
        let Some(part) = self.unread_part.take() else { return Ok(()) };
        let Some(mut xml) = package.optional_xml(&part)? else { return Ok(()) };
        let root = xml.root()?;
        let (mut indices, mut lists) = (FxHashMap::default(), Vec::new());
        while let Some(child) = xml.child(root)? {
            match xml.name() {
                "abstractNum" => {
                    indices.insert(xml.parse_attr::<i64>("abstractNumId"), self.definitions.len());
                    self.definitions.push(read_definition(&mut xml, child, styles)?);
                }
                "num" => lists.push((xml.parse_attr("numId"), read_list(&mut xml, child, styles)?)),
                _ => {}
            }
        }
        for (id, (definition, list)) in lists {
            if let (Some(id), Some(&definition)) = (id, indices.get(&definition)) {
                self.lists.insert(id, List { definition, ..list });
            }
        }
        let linked = |(id, list): (&u32, &List)| {
            Some((*id, self.lists.get(&self.definitions[list.definition].link?)?.definition))
        };
        for (id, definition) in self.lists.iter().filter_map(linked).collect::<Vec<_>>() {
            self.lists.entry(id).and_modify(|list| list.definition = definition);
        }
        Ok(())
    }

    /// The level of `list` that is tied to the paragraph style `style`.
    pub fn level_of_style(&self, list: u32, style: usize) -> Option<u8> {
        let list = self.lists.get(&list)?;
        let mut levels = list.levels.iter().chain(&self.definitions[list.definition].levels);
        levels.find(|(_, level)| level.style == Some(style)).map(|(depth, _)| *depth as u8)
    }

    /// Counts one more paragraph.
    pub fn next(&mut self, list: u32, level: u8) -> Option<Numbered> {
        let list = self.lists.get_mut(&list)?;
        let definition = &mut self.definitions[list.definition];
        list.count(definition, level)
    }
}

fn read_definition(xml: &mut Xml, element: Element, styles: &Styles) -> Result<Definition> {
    let mut definition = Definition::default();
    while let Some(child) = xml.child(element)? {
        match xml.name() {
            "lvl" => {
                let depth = depth(xml).unwrap_or(definition.levels.len());
                put(&mut definition.levels, depth, read_level(xml, child, styles)?);
            }
            "numStyleLink" => {
                definition.link = xml.raw_attr("val").and_then(|id| styles.get(id).paragraph.list);
            }
            _ => {}
        }
    }
    Ok(definition)
}

/// Also returns the id of its definition.
fn read_list(xml: &mut Xml, element: Element, styles: &Styles) -> Result<(Option<i64>, List)> {
    let (mut definition, mut list) = (None, List::default());
    while let Some(child) = xml.child(element)? {
        if xml.name() == "abstractNumId" {
            definition = xml.parse_attr("val");
        } else if let Some(depth) = depth(xml) {
            while let Some(inner) = xml.child(child)? {
                match xml.name() {
                    "startOverride" => list.starts[depth] = xml.parse_attr("val"),
                    "lvl" => put(&mut list.levels, depth, read_level(xml, inner, styles)?),
                    _ => {}
                }
            }
        }
    }
    Ok((definition, list))
}

fn depth(xml: &Xml) -> Option<usize> {
    xml.parse_attr("ilvl").filter(|depth| *depth < LEVELS)
}

fn put(levels: &mut Levels, depth: usize, level: Level) {
    if depth < LEVELS && levels.len() < LEVELS {
        levels.push((depth, level));
    }
}

fn read_level(xml: &mut Xml, element: Element, styles: &Styles) -> Result<Level> {
    let mut level = Level::default();
    while let Some(inner) = xml.descendant(element)? {
        match xml.name() {
            "start" => level.start = xml.parse_attr("val").unwrap_or(1),
            "numFmt" => level.format = format(xml),
            "lvlText" => {
                level.pattern =
                    xml.attr("val").unwrap_or_default().chars().take(MAX_PATTERN).collect();
            }
            "isLgl" => level.is_legal = is_on(xml),
            "lvlRestart" => level.restarted_by = xml.parse_attr("val"),
            "pStyle" => level.style = xml.raw_attr("val").and_then(|id| styles.get(id).index),
            "ind" => level.indent = indent(xml),
            "rFonts" => level.symbols = xml.raw_attr("ascii").and_then(SymbolFont::named),
            "vanish" => level.is_hidden = is_on(xml),
            "Fallback" => xml.skip(inner)?,
            _ => {}
        }
    }
    Ok(level)
}

fn format(xml: &Xml) -> Format {
    match xml.raw_attr("val").unwrap_or("decimal") {
        "bullet" => Format::Bullet,
        "none" => Format::None,
        "decimal" => Format::Decimal,
        // Given by example: "001, 002, 003, ...".
        "custom" => match xml.raw_attr("format").and_then(|sample| sample.split_once("1,")) {
            Some((zeros @ ("0" | "00" | "000" | "0000"), _)) => {
                Format::Counted(Numeral::Padded(zeros.len() + 1))
            }
            _ => Format::Unknown,
        },
        name => Numeral::named(name).map_or(Format::Unknown, Format::Counted),
    }
}
