//! Decodes characters and sends them to the destination that is open.

use encoding_rs::UTF_8;
use tp_office::docx::{Role, role_named};
use tp_office::symbols::SymbolFont;
use tp_tree::{Inline, Mark, Marks, NoteKind, Result};

use super::Reader;
use super::state::{Destination, Font};
use crate::word;

const DEFAULT_SIZE: u8 = 24;

impl Reader<'_> {
    pub(super) fn literal(&mut self, text: &[u8]) {
        match self.state.destination {
            Destination::Skipped | Destination::Wrapper => {}
            Destination::Picture if self.options.omit_pictures => {}
            Destination::Picture => {
                let mut digits = text.iter().filter_map(|digit| char::from(*digit).to_digit(16));
                self.picture.extend(std::iter::from_fn(|| {
                    Some((digits.next()? << 4 | digits.next()?) as u8)
                }));
            }
            _ => {
                for line in text.split(|byte| matches!(byte, b'\r' | b'\n' | 0)) {
                    let skipped = self.stand_ins.min(line.len());
                    self.stand_ins -= skipped;
                    self.bytes.extend(&line[skipped..]);
                }
            }
        }
    }

    pub(super) fn byte(&mut self, byte: u8) {
        match self.stand_ins.checked_sub(1) {
            Some(fewer) => self.stand_ins = fewer,
            None => self.bytes.push(byte),
        }
    }

    pub(super) fn symbol(&mut self, symbol: u8) -> Result<()> {
        match symbol {
            b'\\' | b'{' | b'}' => self.byte(symbol),
            b'\r' | b'\n' => return self.word("par", None),
            b'*' => self.is_optional = true,
            b'~' => self.character('\u{A0}'),
            b'_' => self.character('\u{2011}'),
            _ => {}
        }
        Ok(())
    }

    /// A UTF-16 unit, which may be written as a negative number.
    pub(super) fn unicode(&mut self, value: i32) {
        let unit = value as u16;
        self.stand_ins = 0;
        match self.high_surrogate.take() {
            _ if value > 0xFFFF => {
                self.character(char::from_u32(value as u32).unwrap_or('\u{FFFD}'))
            }
            _ if (0xD800..0xDC00).contains(&unit) => self.high_surrogate = Some(unit),
            // A symbol font's signs are numbered from 0xF000, and are decoded as its bytes are.
            _ if unit >> 8 == 0xF0 && self.font().symbols.is_some() => self.bytes.push(unit as u8),
            high => self.text(&String::from_utf16_lossy(
                &high.into_iter().chain([unit]).collect::<Vec<_>>(),
            )),
        }
        self.stand_ins = self.state.stand_ins.unwrap_or(1);
    }

    pub(super) fn character(&mut self, character: char) {
        self.decode_bytes();
        match self.stand_ins.checked_sub(1) {
            Some(fewer) => self.stand_ins = fewer,
            None => self.text(character.encode_utf8(&mut [0; 4])),
        }
    }

    fn font(&self) -> Font {
        self.fonts
            .get(&self.state.run.font.unwrap_or(self.default_font))
            .copied()
            .unwrap_or_default()
    }

    pub(super) fn decode_bytes(&mut self) {
        if self.bytes.is_empty() {
            return;
        }
        let (mut bytes, font) = (std::mem::take(&mut self.bytes), self.font());
        match font.symbols.filter(|_| self.state.destination != Destination::Fonts) {
            Some(symbols) => {
                let mut unknown = 0;
                let text = symbols.translate_all(
                    &bytes.iter().copied().map(char::from).collect::<String>(),
                    &mut unknown,
                );
                if self.state.destination == Destination::Story {
                    self.receipt.count(NoteKind::Approximated, SymbolFont::UNKNOWN, "", unknown);
                }
                self.text(&text);
            }
            None => {
                // Programs that fill in templates paste UTF-8, whatever the header says.
                let declared = font.encoding.unwrap_or(self.encoding);
                let is_utf8 =
                    declared == encoding_rs::WINDOWS_1252 && str::from_utf8(&bytes).is_ok();
                self.text(
                    &if is_utf8 { UTF_8 } else { declared }.decode_without_bom_handling(&bytes).0,
                );
            }
        }
        bytes.clear();
        self.bytes = bytes;
    }

    fn text(&mut self, text: &str) {
        match self.state.destination {
            Destination::Story => {
                if let Some(marks) = self.begin_run() {
                    let size = self.state.run.size.unwrap_or(DEFAULT_SIZE);
                    word::measure(&mut self.story.set, text, size, marks.has(Mark::Strong));
                    self.story.line.text(text, marks);
                }
            }
            Destination::Value => self.captured.push_str(text),
            Destination::Fonts | Destination::Styles => self.table_entry(text),
            Destination::Equation => self.equation.text(text),
            _ => {}
        }
    }

    /// A semicolon ends the name of a font or a style.
    fn table_entry(&mut self, text: &str) {
        let (name, is_ended) = text.split_once(';').map_or((text, false), |(name, _)| (name, true));
        self.property.push_str(name);
        if !is_ended {
            return;
        }
        let (name, paragraph) = (std::mem::take(&mut self.property), self.state.paragraph);
        if self.state.destination == Destination::Fonts {
            let font = self.fonts.entry(self.state.run.font.unwrap_or_default()).or_default();
            font.symbols = SymbolFont::named(name.trim());
        } else if paragraph.style != 0 {
            let named =
                role_named(&name.split(',').next().unwrap_or_default().trim().to_lowercase());
            self.styles.insert(paragraph.style, named.unwrap_or(paragraph.role));
        }
    }

    pub(super) fn inline(&mut self, inline: Inline) {
        if self.state.destination == Destination::Story && self.begin_run().is_some() {
            match inline {
                Inline::LineBreak => self.story.line.line_break(),
                _ => self.story.line.between(inline),
            }
        }
    }

    pub(super) fn is_visible(&self) -> bool {
        let run = self.state.run;
        (!run.hidden || self.options.hidden) && (!run.deleted || self.options.review)
    }

    /// The marks for what is added to the line next, or `None` where that is left out.
    fn begin_run(&mut self) -> Option<Marks> {
        let (run, is_visible) = (self.state.run, self.is_visible());
        let mut marks = run.marks;
        let is_accepted = (run.deleted || marks.has(Mark::Inserted)) && !self.options.review;
        if !std::mem::replace(&mut self.is_leaving_out, is_accepted || !is_visible)
            && self.is_leaving_out
        {
            let what = if is_accepted { word::ACCEPTED_CHANGES } else { word::HIDDEN_TEXT };
            self.receipt.note(NoteKind::Hidden, what, "");
        }
        marks.set(Mark::Inserted, marks.has(Mark::Inserted) && self.options.review);
        marks.set(Mark::Strike, marks.has(Mark::Strike) || run.deleted);
        self.story.last = self.state.paragraph;
        self.story.line.verbatim = self.state.paragraph.role == Role::Code;
        self.story.line.link_to(self.state.link.as_ref());
        is_visible.then_some(marks)
    }
}
