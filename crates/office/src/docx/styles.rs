//! Styles, each resolved once against those that it is based on.

use rustc_hash::FxHashMap;
use tp_package::{Element, Package, Xml};
use tp_tree::{CalloutKind, Result, Text};

use super::properties::{Font, ParagraphProperties, RunProperties};

/// Longer chains of styles are cut, which also ends circles.
const MAX_ANCESTORS: usize = 32;

/// What a paragraph is, by the name of its style.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    #[default]
    Body,
    Title,
    Heading(u8),
    /// An entry of a table of contents, with its level from 0.
    Contents(u8),
    Quote,
    Code,
    Term,
    Definition,
    Callout(CalloutKind),
    CalloutTitle(CalloutKind),
    Rule,
}

#[derive(Clone, Copy, Default)]
pub struct Style {
    /// Its place among the styles, where the file defines it.
    pub index: Option<usize>,
    pub role: Option<Role>,
    pub paragraph: ParagraphProperties,
    pub run: RunProperties,
}

#[derive(Default)]
pub struct Styles {
    by_id: FxHashMap<Text, usize>,
    all: Vec<Style>,
    names: Vec<Text>,
    /// For paragraphs that name none.
    pub normal: Style,
    pub default_size: Option<u8>,
}

impl Styles {
    pub fn read(package: &Package, part: &str) -> Result<Self> {
        let mut styles = Self::default();
        let Some(mut xml) = package.optional_xml(part)? else { return Ok(styles) };
        let root = xml.root()?;
        let (mut bases, mut normal) = (Vec::new(), None);
        while let Some(child) = xml.child(root)? {
            match xml.name() {
                "style" => {
                    let kind = xml.raw_attr("type").unwrap_or("paragraph");
                    if kind == "table" {
                        continue;
                    }
                    if kind == "paragraph" && xml.bool_attr("default") == Some(true) {
                        normal = Some(bases.len());
                    }
                    let is_character = kind == "character";
                    bases.push(styles.read_style(&mut xml, child, is_character)?);
                }
                "docDefaults" => {
                    while xml.descendant(child)?.is_some() {
                        if xml.name() == "sz" {
                            styles.default_size = xml.parse_attr("val");
                        }
                    }
                }
                _ => {}
            }
        }
        styles.inherit(&bases);
        styles.normal = normal.map(|index| styles.all[index]).unwrap_or_default();
        // Running text is no heading and no code, whatever its style says.
        (styles.normal.role, styles.normal.paragraph.outline) = (None, None);
        Ok(styles)
    }

    /// A style that the file does not define is known by its id alone.
    pub fn get(&self, id: &str) -> Style {
        match self.by_id.get(id) {
            Some(index) => self.all[*index],
            None => Style { role: role(&id.to_ascii_lowercase()), ..Style::default() },
        }
    }

    /// Our writer names a style for each language of code.
    pub fn language(&self, style: Style) -> &str {
        let name = style.index.and_then(|index| self.names[index].strip_prefix("source code "));
        name.unwrap_or_default()
    }

    /// Our writer names the styles of quotations inside others "Quote 2" and so on.
    pub fn quote_depth(&self, style: Style) -> Option<u8> {
        self.names[style.index?].strip_prefix("quote ")?.parse().ok()
    }

    /// Returns the id of its base.
    fn read_style(&mut self, xml: &mut Xml, element: Element, is_character: bool) -> Result<Text> {
        let id = Text::from(xml.raw_attr("styleId").unwrap_or_default());
        let mut style = Style { index: Some(self.all.len()), ..Style::default() };
        let (mut name, mut base) = (id.clone(), Text::default());
        while let Some(child) = xml.child(element)? {
            match xml.name() {
                "name" => name = xml.raw_attr("val").unwrap_or_default().into(),
                "basedOn" => base = xml.raw_attr("val").unwrap_or_default().into(),
                "pPr" => {
                    while let Some(property) = xml.child(child)? {
                        style.paragraph.take(xml, property)?;
                    }
                }
                "rPr" => {
                    while xml.child(child)?.is_some() {
                        style.run.take(xml);
                    }
                }
                _ => {}
            }
        }
        name.make_ascii_lowercase();
        if is_character {
            style.run = character_look(&name, style.run);
        } else {
            let by_level = |level| if level < 9 { Role::Heading(level + 1) } else { Role::Body };
            style.role = role(&name).or(style.paragraph.outline.map(by_level));
        }
        self.by_id.insert(id, self.all.len());
        self.all.push(style);
        self.names.push(name);
        Ok(base)
    }

    fn inherit(&mut self, bases: &[Text]) {
        let bases: Vec<_> = bases.iter().map(|id| self.by_id.get(id).copied()).collect();
        let resolve = |(index, own): (usize, &Style)| {
            let ancestors = std::iter::successors(bases[index], |base| bases[*base]);
            ancestors.take(MAX_ANCESTORS).map(|base| self.all[base]).fold(*own, |style, base| {
                Style {
                    index: style.index,
                    role: style.role.or(base.role.filter(|role| *role != Role::Title)),
                    paragraph: style.paragraph.over(base.paragraph),
                    run: style.run.over(base.run),
                }
            })
        };
        self.all = self.all.iter().enumerate().map(resolve).collect();
    }
}

fn character_look(name: &str, mut look: RunProperties) -> RunProperties {
    match name {
        "verbatim char" | "html code" | "code" | "inline code" | "source text" => {
            look.font = Some(Font::Code);
        }
        "hyperlink" | "followedhyperlink" | "internet link" => look = RunProperties::default(),
        _ => {}
    }
    look
}

/// Word stores the names of its own styles in English, whatever language it shows them in.
pub fn role(name: &str) -> Option<Role> {
    let level = |stem| {
        let level = name.strip_prefix(stem)?.trim_start().parse::<u8>().ok();
        level.filter(|level| (1..=10).contains(level))
    };
    if let Some(level) = level("heading") {
        return Some(Role::Heading(level));
    }
    if let Some(level) = level("toc").or_else(|| level("contents")) {
        return Some(Role::Contents(level - 1));
    }
    if let Some(callout) = name.strip_prefix("callout ") {
        let (kind, role): (_, fn(_) -> _) = match callout.strip_suffix(" title") {
            Some(kind) => (kind, Role::CalloutTitle),
            None => (callout, Role::Callout),
        };
        let notes = (kind == "speaker notes").then_some(CalloutKind::SpeakerNotes);
        return CalloutKind::named(kind).or(notes).map(role);
    }
    Some(match name {
        "title" => Role::Title,
        "toc heading" | "contents heading" => Role::Body,
        "table of figures" => Role::Contents(0),
        "quote" | "intense quote" | "block text" | "block quote" | "blockquote" | "quotations"
        | "block quotation" => Role::Quote,
        "source code" | "sourcecode" | "html preformatted" | "preformatted text" | "code"
        | "code block" | "codeblock" | "listing" | "macro" => Role::Code,
        "definition term" => Role::Term,
        "definition" => Role::Definition,
        "horizontal rule" | "horizontal line" => Role::Rule,
        _ => return None,
    })
}
