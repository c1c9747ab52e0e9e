//! The numbering part: the looks that lists have, and an instance for each list that counts.

use std::collections::HashMap;

use super::paragraph::STEP;
use super::template::HouseNumbering;
use crate::xml::{Escaped, put};

pub const LEVELS: u8 = 9;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Counting {
    Bullet,
    /// No marker, since the paragraph begins with a box to tick.
    Task,
    /// Only the text around the number.
    None,
    Decimal,
    LowerLetter,
    UpperLetter,
    LowerRoman,
    UpperRoman,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Scheme {
    counting: Counting,
    before: String,
    after: String,
}

impl Scheme {
    /// The highest number that Word starts a list at.
    pub const MAX_START: u32 = 32_767;

    pub fn new(counting: Counting, before: &str, after: &str) -> Self {
        // Word would read "%1" as a counter.
        let literal = |text: &str| Escaped(&text.replace('%', "％")).to_string();
        Self { counting, before: literal(before), after: literal(after) }
    }

    fn write_level(&self, level: u8, out: &mut String) {
        let Self { counting, before, after } = self;
        let counted = format!("{before}%{}{after}", level + 1);
        let (format, text) = match counting {
            Counting::Bullet => ("bullet", ["•", "◦", "▪"][usize::from(level % 3)]),
            Counting::Task => ("bullet", "\u{200B}"),
            Counting::None => ("none", before.as_str()),
            Counting::Decimal => ("decimal", &*counted),
            Counting::LowerLetter => ("lowerLetter", &*counted),
            Counting::UpperLetter => ("upperLetter", &*counted),
            Counting::LowerRoman => ("lowerRoman", &*counted),
            Counting::UpperRoman => ("upperRoman", &*counted),
        };
        let gap = if *counting == Counting::Task { "<w:suff w:val=\"nothing\"/>" } else { "" };
        put!(
            out,
            "<w:lvl w:ilvl=\"{level}\"><w:start w:val=\"1\"/><w:numFmt w:val=\"{format}\"/>{gap}\
             <w:lvlText w:val=\"{text}\"/><w:lvlJc w:val=\"left\"/>\
             <w:pPr><w:ind w:left=\"{}\" w:hanging=\"{STEP}\"/></w:pPr></w:lvl>",
            STEP * u32::from(level + 1)
        );
    }
}

pub struct Numbering {
    pub definitions: String,
    pub instances: String,
    /// The id of each definition, which is also that of its first instance.
    known: HashMap<(Scheme, u8), u32>,
    last_id: u32,
}

impl Numbering {
    pub fn after(house: Option<&HouseNumbering>) -> Self {
        let last_id = house.map_or(0, |house| house.last_id);
        Self {
            definitions: String::new(),
            instances: String::new(),
            known: HashMap::new(),
            last_id,
        }
    }

    /// The id of a list that counts from `first`. Lists of one definition share a counter in Word,
    /// which a list in a table would reset under the list around it; so `tables` keeps them apart.
    pub fn start(&mut self, scheme: Scheme, level: u8, first: u32, tables: u8) -> u32 {
        let counts = !matches!(scheme.counting, Counting::Bullet | Counting::Task | Counting::None);
        let id = self.last_id + 1;
        let definition = *self.known.entry((scheme, tables)).or_insert_with_key(|(scheme, _)| {
            let out = &mut self.definitions;
            put!(out, "<w:abstractNum w:abstractNumId=\"{id}\">");
            out.push_str("<w:multiLevelType w:val=\"multilevel\"/>");
            (0..LEVELS).for_each(|level| scheme.write_level(level, out));
            out.push_str("</w:abstractNum>");
            id
        });
        if !counts && definition != id {
            return definition;
        }
        self.last_id = id;
        put!(self.instances, "<w:num w:numId=\"{id}\"><w:abstractNumId w:val=\"{definition}\"/>");
        if counts {
            put!(
                self.instances,
                "<w:lvlOverride w:ilvl=\"{level}\"><w:startOverride w:val=\"{first}\"/></w:lvlOverride>"
            );
        }
        self.instances.push_str("</w:num>");
        id
    }
}
