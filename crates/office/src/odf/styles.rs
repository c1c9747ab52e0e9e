//! Styles, each resolved once against its ancestors.

use rustc_hash::{FxHashMap, FxHashSet};
use tp_package::{Element, Xml};
use tp_tree::{Align, Mark, Marks, Result, Text};

use super::list_styles::ListStyles;
use crate::fonts::is_monospace;
use crate::symbols::SymbolFont;

/// Also ends a circle of styles that inherit from each other.
const MAX_ANCESTORS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Heading(u8),
    /// Keeps a style that only looks like the title, such as the author's, from being a heading.
    Byline,
    Quote,
    Code,
    Caption,
    Term,
    Definition,
    Rule,
    /// An entry in a table of contents, with its level.
    Contents(u8),
}

/// `None` and unset marks are left to the surrounding style.
#[derive(Clone, Copy, Default)]
pub struct Style {
    pub marks: Marks,
    /// The marks that it turns on or off.
    decided: Marks,
    pub role: Option<Role>,
    pub is_hidden: Option<bool>,
    pub is_monospaced: Option<bool>,
    pub symbols: Option<Option<SymbolFont>>,
    pub align: Option<Align>,
    /// In CSS pixels, like the next.
    pub left_margin: Option<f32>,
    pub right_margin: Option<f32>,
    /// Of the type, in half points.
    pub size: Option<u8>,
    /// An index into the list styles.
    pub list: Option<usize>,
    pub begins_page: Option<bool>,
    pub ends_page: Option<bool>,
    pub arrow_at_start: Option<bool>,
    pub arrow_at_end: Option<bool>,
}

impl Style {
    /// This style inside, or derived from, `outer`.
    pub fn over(self, outer: Self) -> Self {
        Self {
            marks: outer.marks.without(self.decided).union(self.marks),
            decided: self.decided.union(outer.decided),
            role: self.role.or(outer.role),
            is_hidden: self.is_hidden.or(outer.is_hidden),
            is_monospaced: self.is_monospaced.or(outer.is_monospaced),
            symbols: self.symbols.or(outer.symbols),
            align: self.align.or(outer.align),
            left_margin: self.left_margin.or(outer.left_margin),
            right_margin: self.right_margin.or(outer.right_margin),
            size: self.size.or(outer.size),
            list: self.list.or(outer.list),
            begins_page: self.begins_page.or(outer.begins_page),
            ends_page: self.ends_page.or(outer.ends_page),
            arrow_at_start: self.arrow_at_start.or(outer.arrow_at_start),
            arrow_at_end: self.arrow_at_end.or(outer.arrow_at_end),
        }
    }

    fn decide(&mut self, mark: Mark, on: bool) {
        self.marks.set(mark, on);
        self.decided.set(mark, true);
    }
}

/// Styles of different families may share a name.
#[derive(Clone, Copy)]
enum Family {
    Paragraph,
    Text,
    Table,
    Other,
}

#[derive(Default)]
pub struct Styles {
    /// By family.
    resolved: [FxHashMap<Text, Style>; 4],
    monospaced_fonts: FxHashSet<Text>,
    pub lists: ListStyles,
    /// By table style: its master page.
    masters: FxHashMap<Text, Text>,
}

impl Styles {
    /// Of the paragraph just reached.
    pub fn paragraph(&self, xml: &Xml) -> Style {
        self.find(Family::Paragraph, xml)
    }

    pub fn span(&self, xml: &Xml) -> Style {
        self.find(Family::Text, xml)
    }

    pub fn table(&self, xml: &Xml) -> Style {
        self.find(Family::Table, xml)
    }

    /// Of the sheet just reached.
    pub fn master_page(&self, xml: &Xml) -> &str {
        xml.raw_attr("style-name")
            .and_then(|name| self.masters.get(name))
            .map_or("Default", Text::as_str)
    }

    /// Of a slide or a shape.
    pub fn drawing(&self, xml: &Xml) -> Style {
        self.find(Family::Other, xml)
    }

    #[inline]
    fn find(&self, family: Family, xml: &Xml) -> Style {
        let styles = &self.resolved[family as usize];
        xml.raw_attr("style-name").and_then(|name| styles.get(name)).copied().unwrap_or_default()
    }

    pub(super) fn read_fonts(&mut self, xml: &mut Xml, element: Element) -> Result<()> {
        while xml.child(element)?.is_some() {
            let name = xml.raw_attr("name").unwrap_or_default();
            if is_monospace(name) {
                self.monospaced_fonts.insert(name.into());
            }
        }
        Ok(())
    }

    pub(super) fn read(&mut self, xml: &mut Xml, element: Element, automatic: bool) -> Result<()> {
        let mut declared: [FxHashMap<Text, (Style, Text)>; 4] = Default::default();
        while let Some(child) = xml.child(element)? {
            match xml.name() {
                "style" => {
                    if let Some((family, name, style, parent)) =
                        self.read_style(xml, child, automatic)?
                    {
                        declared[family as usize].insert(name, (style, parent));
                    }
                }
                "list-style" | "outline-style" => self.lists.read(xml, child)?,
                _ => {}
            }
        }
        for (declared, resolved) in declared.iter().zip(&mut self.resolved) {
            resolved.reserve(declared.len());
            for (name, own) in declared {
                let (mut style, mut parent) = (own.0, &own.1);
                for _ in 0..MAX_ANCESTORS {
                    let Some((above, next)) = declared.get(parent) else { break };
                    (style, parent) = (style.over(*above), next);
                }
                let inherited = resolved.get(parent).copied().unwrap_or_default();
                resolved.insert(name.clone(), style.over(inherited));
            }
        }
        Ok(())
    }

    /// Its family, name, own properties and parent.
    fn read_style(
        &mut self,
        xml: &mut Xml,
        element: Element,
        automatic: bool,
    ) -> Result<Option<(Family, Text, Style, Text)>> {
        let (mut family, mut style) = (Family::Other, Style::default());
        let (mut name, mut parent) = (Text::default(), Text::default());
        for attribute in xml.attributes() {
            match (attribute.name, attribute.raw) {
                ("name", raw) => name = raw.into(),
                ("parent-style-name", raw) => parent = raw.into(),
                ("family", "paragraph") => family = Family::Paragraph,
                ("family", "text") => family = Family::Text,
                ("family", "table") => family = Family::Table,
                ("family", "graphic" | "drawing-page") => {}
                ("family", _) => return Ok(None),
                ("master-page-name", raw) if !raw.is_empty() => style.begins_page = Some(true),
                ("list-style-name", raw) => style.list = Some(self.lists.index(raw)),
                ("default-outline-level", raw) => style.role = raw.parse().ok().map(Role::Heading),
                _ => {}
            }
        }
        if matches!(family, Family::Table)
            && let Some(master) = xml.raw_attr("master-page-name")
        {
            self.masters.insert(name.clone(), master.into());
        }
        while xml.child(element)?.is_some() {
            if xml.name().ends_with("-properties") {
                let is_text = xml.name() == "text-properties";
                for attribute in xml.attributes() {
                    match is_text {
                        true => self.text_property(&mut style, attribute.name, attribute.raw),
                        false => other_property(&mut style, attribute.name, attribute.raw),
                    }
                }
            }
        }
        if !automatic {
            style.role = style.role.or_else(|| role(&name));
            // These look as their role does, and Markdown has its own look for that.
            if style.role.is_some()
                || matches!(&*name, "Heading" | "Internet_20_link" | "Hyperlink")
            {
                (style.marks, style.decided) =
                    (Marks::NONE, Mark::ALL.into_iter().fold(Marks::NONE, Marks::with));
            }
            // A whole document in a typewriter's font is not code.
            if matches!(&*name, "Standard" | "Normal" | "Text_20_body") {
                style.is_monospaced = None;
            }
        }
        Ok((!name.is_empty()).then_some((family, name, style, parent)))
    }

    fn text_property(&self, style: &mut Style, name: &str, value: &str) {
        match name {
            "font-weight" => {
                let is_bold =
                    value == "bold" || value.parse().is_ok_and(|weight: u32| weight >= 600);
                style.decide(Mark::Strong, is_bold)
            }
            "font-style" => style.decide(Mark::Emphasis, value != "normal"),
            "text-underline-style" => style.decide(Mark::Underline, value != "none"),
            "text-line-through-style" => style.decide(Mark::Strike, value != "none"),
            "background-color" => {
                let is_tinted = value.starts_with('#') && !is_grey(value);
                style.decide(Mark::Highlight, is_tinted)
            }
            "text-position" => {
                let shift = value.split([' ', '%']).next().unwrap_or_default();
                let height = shift.parse::<f32>().unwrap_or(0.0);
                style.decide(Mark::Superscript, shift == "super" || height > 0.0);
                style.decide(Mark::Subscript, shift == "sub" || height < 0.0);
            }
            "font-name" => {
                style.is_monospaced = Some(self.monospaced_fonts.contains(value));
                let font = SymbolFont::named(value);
                style.symbols = Some(font.or_else(|| SymbolFont::named(value.strip_suffix('1')?)));
            }
            "font-size" => style.size = pixels(value).map(|pixels| (pixels * 1.5).round() as u8),
            "display" => style.is_hidden = Some(value == "none"),
            _ => {}
        }
    }
}

fn other_property(style: &mut Style, name: &str, value: &str) {
    match name {
        "text-align" => {
            style.align = Some(match value {
                "center" => Align::Center,
                "end" | "right" => Align::Right,
                _ => Align::Default,
            })
        }
        "margin-left" => style.left_margin = pixels(value),
        "margin-right" => style.right_margin = pixels(value),
        "display" | "visibility" => style.is_hidden = Some(matches!(value, "false" | "hidden")),
        "break-before" if value == "page" => style.begins_page = Some(true),
        "break-before" => style.begins_page = style.begins_page.or(Some(false)),
        "break-after" => style.ends_page = Some(value == "page"),
        "marker-start" => style.arrow_at_start = Some(!value.is_empty()),
        "marker-end" => style.arrow_at_end = Some(!value.is_empty()),
        _ => {}
    }
}

/// White and grey behind text mostly come from pasting a web page.
fn is_grey(colour: &str) -> bool {
    let channel =
        |at: usize| colour.get(at..at + 2).and_then(|hex| u8::from_str_radix(hex, 16).ok());
    [1, 3, 5].into_iter().filter_map(channel).min().is_none_or(|least| {
        [1, 3, 5].into_iter().filter_map(channel).all(|value| value - least < 32)
    })
}

/// By the names that LibreOffice and Word give their own styles in any language.
fn role(name: &str) -> Option<Role> {
    let name = name.replace("_20_", "").to_ascii_lowercase();
    let stem = name.trim_end_matches(|sign: char| sign.is_ascii_digit());
    Some(match (stem, name[stem.len()..].parse().ok()) {
        ("heading", Some(level)) => Role::Heading(level),
        ("contents" | "toc", Some(level)) => Role::Contents(level),
        ("title", None) => Role::Heading(1),
        ("quotations" | "quote" | "intensequote" | "blocktext" | "blockquotation", _) => {
            Role::Quote
        }
        ("preformattedtext" | "htmlpreformatted" | "sourcecode" | "code", _) => Role::Code,
        ("author" | "date" | "subtitle", None) => Role::Byline,
        ("caption", _) => Role::Caption,
        ("listheading" | "definitionterm", _) => Role::Term,
        ("listcontents" | "definition" | "definitiondefinition", _) => Role::Definition,
        ("horizontalline", _) => Role::Rule,
        _ => return None,
    })
}

/// A length such as `2.5cm` in CSS pixels.
pub fn pixels(length: &str) -> Option<f32> {
    let (number, unit) = length.split_at_checked(length.len().checked_sub(2)?)?;
    let per_inch = match unit {
        "in" => 1.0,
        "cm" => 2.54,
        "mm" => 25.4,
        "pt" => 72.0,
        "pc" => 6.0,
        "px" => 96.0,
        _ => return None,
    };
    Some(number.parse::<f32>().ok()? * 96.0 / per_inch).filter(|pixels| pixels.is_finite())
}
