//! The few properties of runs and paragraphs that bear on meaning.

use tp_package::{Element, Xml};
use tp_tree::{Align, Mark, Marks, Result};

use crate::fonts::is_monospace;
use crate::symbols::SymbolFont;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Font {
    #[default]
    Plain,
    Monospace,
    /// From a style that is meant for code.
    Code,
    Symbols(SymbolFont),
}

impl Font {
    pub fn named(name: &str) -> Self {
        if is_monospace(name) {
            Self::Monospace
        } else {
            SymbolFont::named(name).map_or(Self::Plain, Self::Symbols)
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct RunProperties {
    pub marks: Marks,
    /// The marks that are switched on or off here.
    pub stated: Marks,
    pub hidden: Option<bool>,
    pub font: Option<Font>,
    /// In half points.
    pub size: Option<u8>,
    /// Above the baseline, in half points.
    pub rise: i8,
}

impl RunProperties {
    /// Takes in the child of `rPr` just reached.
    #[inline]
    pub fn take(&mut self, xml: &Xml) {
        match xml.name() {
            "b" => self.state(Mark::Strong, is_on(xml)),
            "i" => self.state(Mark::Emphasis, is_on(xml)),
            "strike" => self.state(Mark::Strike, is_on(xml)),
            "dstrike" if is_on(xml) => self.state(Mark::Strike, true),
            "u" => self.state(Mark::Underline, is_some_kind(xml)),
            "highlight" => {
                let is_seen = is_some_kind(xml) && xml.raw_attr("val") != Some("white");
                self.state(Mark::Highlight, is_seen);
            }
            "vertAlign" => {
                let position = xml.raw_attr("val");
                self.state(Mark::Superscript, position == Some("superscript"));
                self.state(Mark::Subscript, position == Some("subscript"));
            }
            "vanish" => self.hidden = Some(is_on(xml)),
            "rFonts" => self.font = xml.raw_attr("ascii").map(Font::named).or(self.font),
            "position" => self.rise = xml.parse_attr("val").unwrap_or(0),
            "sz" => {
                self.size = xml.parse_attr("val");
                // Type of 8 points or less, moved by 2 points or more, is a script set by hand.
                match (self.size, self.rise) {
                    (Some(..=16), 4..) => self.state(Mark::Superscript, true),
                    (Some(..=16), ..=-4) => self.state(Mark::Subscript, true),
                    _ => {}
                }
            }
            _ => {}
        }
    }

    /// These, with what they leave unsaid taken from `base`.
    pub fn over(self, base: Self) -> Self {
        Self {
            marks: base.marks.without(self.stated).union(self.marks),
            stated: base.stated.union(self.stated),
            hidden: self.hidden.or(base.hidden),
            font: self.font.or(base.font),
            size: self.size.or(base.size),
            rise: self.rise,
        }
    }

    /// A character style in a paragraph's style: emphasis within emphasis is upright.
    pub fn toggling(self, paragraph: Self) -> Self {
        let toggles = Marks::NONE.with(Mark::Strong).with(Mark::Emphasis).with(Mark::Strike);
        let mut both = Self { stated: self.stated.without(toggles), ..self }.over(paragraph);
        both.marks =
            both.marks.without(self.marks.intersection(paragraph.marks).intersection(toggles));
        both
    }

    fn state(&mut self, mark: Mark, on: bool) {
        self.stated.set(mark, true);
        self.marks.set(mark, on);
    }
}

#[derive(Clone, Copy, Default)]
pub struct ParagraphProperties {
    /// From 0; 9 is body text.
    pub outline: Option<u8>,
    /// The id of a list; 0 is none.
    pub list: Option<u32>,
    pub level: Option<u8>,
    /// In twentieths of a point.
    pub indent: Option<i32>,
    pub align: Option<Align>,
}

impl ParagraphProperties {
    /// Takes in `element`, a child of `pPr`.
    #[inline]
    pub fn take(&mut self, xml: &mut Xml, element: Element) -> Result<()> {
        match xml.name() {
            "outlineLvl" => self.outline = xml.parse_attr("val"),
            "ind" => self.indent = indent(xml),
            "jc" => {
                self.align = Some(match xml.raw_attr("val") {
                    Some("center") => Align::Center,
                    Some("right" | "end") => Align::Right,
                    _ => Align::Default,
                });
            }
            "numPr" => {
                while xml.child(element)?.is_some() {
                    match xml.name() {
                        "numId" => self.list = Some(xml.parse_attr("val").unwrap_or(0)),
                        "ilvl" => self.level = xml.parse_attr("val"),
                        _ => {}
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub fn over(self, base: Self) -> Self {
        Self {
            outline: self.outline.or(base.outline),
            list: self.list.or(base.list),
            level: self.level.or(base.level),
            indent: self.indent.or(base.indent),
            align: self.align.or(base.align),
        }
    }
}

/// The left indent that the `ind` just reached gives.
pub fn indent(xml: &Xml) -> Option<i32> {
    twips(xml.attributes().find(|found| matches!(found.name, "left" | "start"))?.raw)
}

/// Strict files give lengths with a unit.
pub fn twips(length: &str) -> Option<i32> {
    if let Ok(whole) = length.parse() {
        return Some(whole);
    }
    let units = [("pt", 20.0), ("in", 1440.0), ("cm", 567.0), ("mm", 56.7), ("", 1.0)];
    let (number, scale) =
        units.into_iter().find_map(|(unit, scale)| Some((length.strip_suffix(unit)?, scale)))?;
    Some((number.parse::<f32>().ok()? * scale) as i32)
}

#[inline]
pub fn is_on(xml: &Xml) -> bool {
    xml.bool_attr("val") != Some(false)
}

fn is_some_kind(xml: &Xml) -> bool {
    !matches!(xml.raw_attr("val"), None | Some("none" | "0" | "false"))
}
