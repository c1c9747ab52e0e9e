//! The numbers that Word shows in front of paragraphs.
//!
//! A file holds no numbers, only rules. Lists that share a definition share its counters, and a
//! list restarts them only where it overrides a level's start.

use rustc_hash::FxHashMap;
use tp_package::{Element, Package, Xml};
use tp_tree::numerals::Numeral;
use tp_tree::{Result, Text};

use super::properties::{Font, indent, is_on};
use super::styles::Styles;
use crate::drawing::one_line;
use crate::flow::Marker;
use crate::symbols::check_box;

const LEVELS: usize = 9;
/// Word's own bound on a level's pattern, in characters.
const MAX_PATTERN: usize = 255;

#[derive(Clone, Copy, Default, PartialEq)]
enum Format {
    #[default]
    Decimal,
    Counted(Numeral),
    /// Counted in a way that we show as decimal.
    Unknown,
    Bullet,
    None,
}

#[derive(Clone, Default)]
struct Level {
    start: u32,
    format: Format,
    /// `%2` stands for the number of the second level.
    pattern: Text,
    font: Font,
    is_hidden: bool,
    /// Shows the numbers of all levels in decimal.
    is_legal: bool,
    /// How many of the levels above restart this one.
    restarted_by: Option<usize>,
    /// The paragraph style that stands for this level.
    style: Option<usize>,
    indent: Option<i32>,
}

type Levels = Vec<(usize, Level)>;

#[derive(Default)]
struct Definition {
    levels: Levels,
    /// The list that holds the levels instead.
    link: Option<u32>,
    counters: [Option<u32>; LEVELS],
}

#[derive(Default)]
struct List {
    definition: usize,
    levels: Levels,
    starts: [Option<u32>; LEVELS],
    has_begun: [bool; LEVELS],
}

pub struct Numbered {
    /// `None` where the level shows nothing.
    pub marker: Option<Marker>,
    pub definition: usize,
    pub level: u8,
    pub indent: Option<i32>,
    pub is_approximate: bool,
}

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
        let List { definition: index, levels: own, starts, has_begun } =
            self.lists.get_mut(&list)?;
        let Definition { levels: shared, counters, .. } = &mut self.definitions[*index];
        let mut levels = [None; LEVELS];
        shared.iter().chain(&*own).for_each(|(depth, level)| levels[*depth] = Some(level));
        let depth = usize::from(level).min(LEVELS - 1);
        let rule = levels[depth]?;
        let start = |at: usize| starts[at].or(levels[at].map(|level| level.start)).unwrap_or(1);
        if !std::mem::replace(&mut has_begun[depth], true) && starts[depth].is_some() {
            counters[depth] = None;
        }
        for (at, counter) in counters.iter_mut().enumerate() {
            let restarted_by = levels[at].and_then(|level| level.restarted_by).unwrap_or(at);
            *counter = match *counter {
                Some(number) if at == depth => Some(number.saturating_add(1)),
                None if at <= depth => Some(start(at)),
                _ if at > depth && depth < restarted_by => None,
                unchanged => unchanged,
            };
        }
        let marker = match rule.format {
            _ if rule.is_hidden => None,
            Format::Bullet => rule.bullet(),
            _ => {
                let label = rule.label(|at| {
                    let number = counters[at].unwrap_or_else(|| start(at));
                    match levels[at].map_or(Format::Decimal, |level| level.format) {
                        Format::Bullet | Format::None => Text::default(),
                        Format::Counted(numeral) if !rule.is_legal => numeral.format(number),
                        _ => Numeral::Decimal.format(number),
                    }
                });
                let plain =
                    label.strip_suffix('.').filter(|digits| !digits.starts_with(['0', '+']));
                match plain.and_then(|digits| digits.parse().ok()) {
                    Some(number) => Some(Marker::Number(number)),
                    None => (!label.is_empty()).then_some(Marker::Label(label)),
                }
            }
        };
        Some(Numbered {
            marker,
            definition: *index,
            level: depth as u8,
            indent: rule.indent,
            is_approximate: rule.format == Format::Unknown,
        })
    }
}

impl Level {
    fn bullet(&self) -> Option<Marker> {
        let Some(sign) = self.pattern.chars().next() else { return Some(Marker::Bullet) };
        let shown = match self.font {
            Font::Symbols(font) => font.translate(sign),
            _ => Some(sign),
        };
        let task = shown.and_then(check_box).map(Marker::Task);
        (!self.pattern.trim().is_empty()).then(|| task.unwrap_or(Marker::Bullet))
    }

    fn label(&self, number_at: impl Fn(usize) -> Text) -> Text {
        let mut pieces = self.pattern.split('%');
        let mut label = Text::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            match piece.as_bytes() {
                [digit @ b'1'..=b'9', ..] => {
                    label.extend([&number_at(usize::from(digit - b'1')), &piece[1..]]);
                }
                _ => label.extend(["%", piece]),
            }
        }
        one_line(&label)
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
            "rFonts" => level.font = xml.raw_attr("ascii").map(Font::named).unwrap_or_default(),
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
