//! The strings that cells share, and those that they hold themselves.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use tp_package::{Element, Package, Xml};
use tp_tree::{Cell, Marks, Result};

use super::styles::font_marks;
use crate::sheet::formatted_cell;

#[derive(Default)]
pub struct Strings {
    /// All of them end to end.
    text: String,
    ends: Vec<usize>,
    formatted: FxHashMap<usize, Cell>,
}

impl Strings {
    pub fn read(package: &Package, part: &str) -> Result<Self> {
        let mut strings = Self::default();
        let Some(mut xml) = package.optional_xml(part)? else { return Ok(strings) };
        let root = xml.root()?;
        while let Some(item) = xml.child_named(root, "si")? {
            if let Some(cell) = read_item(&mut xml, item, &mut strings.text)? {
                strings.formatted.insert(strings.ends.len(), cell);
            }
            strings.ends.push(strings.text.len());
        }
        Ok(strings)
    }

    /// The text, and its cell where parts of it are formatted.
    #[inline]
    pub fn get(&self, index: usize) -> Option<(&str, Option<&Cell>)> {
        let end = *self.ends.get(index)?;
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        Some((self.text.get(start..end)?, self.formatted.get(&index)))
    }
}

/// Adds the item's text to `text`. Returns its cell where parts of it are formatted.
/// Phonetic guides are not part of it.
#[inline]
pub fn read_item(xml: &mut Xml, item: Element, text: &mut String) -> Result<Option<Cell>> {
    let start = text.len();
    let mut runs = Vec::new();
    while let Some(child) = xml.child(item)? {
        match xml.name() {
            "t" => text.push_str(&unescape(&xml.text(child)?)),
            "r" => {
                let mut marks = Marks::NONE;
                while let Some(piece) = xml.child(child)? {
                    match xml.name() {
                        "rPr" => marks = font_marks(xml, piece)?,
                        "t" => text.push_str(&unescape(&xml.text(piece)?)),
                        _ => {}
                    }
                }
                runs.push((text.len(), marks));
            }
            _ => {}
        }
    }
    let is_formatted = runs.iter().any(|(_, marks)| *marks != Marks::NONE);
    Ok(is_formatted.then(|| formatted_cell(text, start, runs)))
}

/// Resolves `_x000D_`, which is how these files spell what XML cannot hold.
#[inline]
pub fn unescape(text: &str) -> Cow<'_, str> {
    if text.len() < "_x000D_".len() || !text.as_bytes().contains(&b'_') {
        return Cow::Borrowed(text);
    }
    let mut units = Vec::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once("_x") {
        units.extend(before.encode_utf16());
        let digits = after.get(..5).and_then(|digits| digits.strip_suffix('_'));
        match digits.and_then(|digits| u16::from_str_radix(digits, 16).ok()) {
            Some(unit) => {
                units.push(if matches!(unit, 0..=8 | 11 | 12 | 14..32) { 32 } else { unit });
                rest = &after[5..];
            }
            None => {
                units.extend("_x".encode_utf16());
                rest = after;
            }
        }
    }
    if units.is_empty() { text.into() } else { (String::from_utf16_lossy(&units) + rest).into() }
}
