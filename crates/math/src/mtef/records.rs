//! Decodes MTEF, versions 3 (Equation Editor) and 5 (MathType), without what only sets its look.

use super::templates::Template;

const MAX_DEPTH: usize = 64;

const END: u8 = 0;
const LINE: u8 = 1;
const CHARACTER: u8 = 2;
const TEMPLATE: u8 = 3;
const PILE: u8 = 4;
const MATRIX: u8 = 5;
const EMBELLISHMENT: u8 = 6;
const RULER: u8 = 7;

const IS_NUDGED: u8 = 8;
const HAS_RULER: u8 = 2;

pub enum Record {
    Line(Vec<Record>),
    Character {
        style: u8,
        code: u16,
        embellishments: Vec<Record>,
    },
    Template(Template, Vec<Record>),
    /// Lines above one another.
    Pile(Vec<Record>),
    /// With the number of its columns.
    Matrix(usize, Vec<Record>),
    Embellishment(u8),
}

pub fn decode(stream: &[u8]) -> Option<Vec<Record>> {
    let mut input = Input { rest: stream, is_mathtype: false };
    let header = input.word()?;
    input.rest = stream.get(header.into()..)?;
    let version = input.byte()?;
    input.skip(4)?;
    match version {
        3 => {}
        5 => {
            input.is_mathtype = true;
            input.skip_string()?;
            input.skip(1)?;
        }
        _ => return None,
    }
    input.list(0)
}

struct Input<'a> {
    rest: &'a [u8],
    is_mathtype: bool,
}

impl Input<'_> {
    fn list(&mut self, depth: usize) -> Option<Vec<Record>> {
        let mut records = Vec::new();
        if depth == MAX_DEPTH {
            return None;
        }
        loop {
            let tag = self.byte()?;
            match if self.is_mathtype { tag } else { tag & 0xF } {
                END => return Some(records),
                kind @ LINE..=EMBELLISHMENT => {
                    let options = if self.is_mathtype { self.byte()? } else { tag >> 4 };
                    records.push(self.record(kind, options, depth + 1)?);
                }
                kind => self.skip_setting(kind)?,
            }
        }
    }

    fn record(&mut self, kind: u8, options: u8, depth: usize) -> Option<Record> {
        let has = |option: u8| options & option != 0;
        if has(IS_NUDGED) && self.word()? == 0x8080 {
            self.skip(4)?;
        }
        Some(match kind {
            LINE => {
                let (is_empty, has_spacing) = (has(1), has(4));
                self.skip(2 * usize::from(has_spacing))?;
                self.skip_own_ruler(has(HAS_RULER))?;
                Record::Line(if is_empty { Vec::new() } else { self.list(depth)? })
            }
            CHARACTER => {
                let (style, code) = (self.byte()?.wrapping_sub(128), self.word()?);
                if self.is_mathtype {
                    let has_only_place_in_font = has(0x20);
                    (!has_only_place_in_font).then_some(())?;
                    self.skip(usize::from(has(4)) + 2 * usize::from(has(0x10)))?;
                }
                let is_embellished = has(if self.is_mathtype { 1 } else { 2 });
                let embellishments = if is_embellished { self.list(depth)? } else { Vec::new() };
                Record::Character { style, code, embellishments }
            }
            TEMPLATE => {
                let (selector, variation) = (self.byte()?, self.byte()?);
                self.skip(1 + usize::from(self.is_mathtype && variation >= 0x80))?;
                let template = match self.is_mathtype {
                    true => Template::of_mathtype(selector, variation)?,
                    false => Template::of_equation_editor(selector, variation)?,
                };
                Record::Template(template, self.list(depth)?)
            }
            PILE => {
                self.skip(2)?;
                self.skip_own_ruler(has(HAS_RULER))?;
                Record::Pile(self.list(depth)?)
            }
            MATRIX => {
                self.skip(3)?;
                let (rows, columns) = (usize::from(self.byte()?), usize::from(self.byte()?));
                // Two bits for each rule around and between them.
                self.skip((rows + 1).div_ceil(4) + (columns + 1).div_ceil(4))?;
                Record::Matrix(columns, self.list(depth)?)
            }
            _ => Record::Embellishment(self.byte()?),
        })
    }

    /// Rulers, fonts, sizes, colours and preferences.
    fn skip_setting(&mut self, kind: u8) -> Option<()> {
        let size = match (kind, self.is_mathtype) {
            (RULER, _) => 3 * usize::from(self.byte()?),
            (8, false) => self.skip(2).and_then(|()| self.skip_string()).map(|()| 0)?,
            (8, true) => self.count().map(|_| 1)?,
            (9, _) => match self.byte()? {
                100 => 3,
                101 => 2,
                _ => 1,
            },
            (10..=14, _) => 0,
            (15, true) => self.count().map(|_| 0)?,
            (16, true) => {
                let options = self.byte()?;
                self.skip(if options & 1 == 0 { 6 } else { 8 })?;
                return if options & 4 == 0 { Some(()) } else { self.skip_string() };
            }
            (17, true) => return self.count().and_then(|_| self.skip_string()),
            (18, true) => return self.skip_preferences(),
            (19, true) => return self.skip_string(),
            (100.., true) => self.count()?,
            _ => return None,
        };
        self.skip(size)
    }

    /// Two lists of lengths, each length a string of half bytes that ends in 0xF, and then the styles.
    fn skip_preferences(&mut self) -> Option<()> {
        self.skip(1)?;
        for _ in 0..2 {
            let mut left = self.byte()?;
            while left > 0 {
                let halves = self.byte()?;
                left = left
                    .saturating_sub(u8::from(halves >> 4 == 0xF) + u8::from(halves & 0xF == 0xF));
            }
        }
        for _ in 0..self.byte()? {
            let has_font = self.count()? > 0;
            self.skip(has_font.into())?;
        }
        Some(())
    }

    /// Not every program writes its tag.
    fn skip_own_ruler(&mut self, has_one: bool) -> Option<()> {
        if !has_one {
            return Some(());
        }
        self.rest = self.rest.strip_prefix(&[RULER]).unwrap_or(self.rest);
        self.skip_setting(RULER)
    }

    fn byte(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }

    fn word(&mut self) -> Option<u16> {
        Some(u16::from_le_bytes([self.byte()?, self.byte()?]))
    }

    fn count(&mut self) -> Option<usize> {
        match self.byte()? {
            0xFF => self.word().map(usize::from),
            small => Some(small.into()),
        }
    }

    fn skip(&mut self, bytes: usize) -> Option<()> {
        self.rest.split_off(..bytes).map(drop)
    }

    fn skip_string(&mut self) -> Option<()> {
        self.skip(self.rest.iter().position(|byte| *byte == 0)? + 1)
    }
}
