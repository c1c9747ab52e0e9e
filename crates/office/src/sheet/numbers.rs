//! Shows a value as Excel does under a cell's number format.

use rustc_hash::FxHashMap;
use ssfmt::{DateSystem, FormatOptions};
use tp_tree::{NoteKind, Receipt, Text};

use super::decimal::general;
use super::format_code::{Format, built_in};

const MAX_REMEMBERED: usize = 1 << 14;

fn parse(id: u32, codes: &FxHashMap<u32, Text>) -> Format {
    Format::new(codes.get(&id).map(Text::as_str).or_else(|| built_in(id)).unwrap_or_default())
}

/// A workbook's number formats.
#[derive(Default)]
pub struct Formats {
    /// The workbook's own codes, by their ids.
    pub codes: FxHashMap<u32, Text>,
    /// By style: the id of its format.
    pub styles: Vec<u32>,
    options: FormatOptions,
    parsed: FxHashMap<u32, Format>,
    /// The library is slow, and the dates and prices in a column repeat.
    remembered: FxHashMap<(u32, u64), Text>,
    show_hidden: bool,
    approximated: u64,
    hidden: u64,
}

impl Formats {
    pub fn new(show_hidden: bool) -> Self {
        Self { show_hidden, ..Self::default() }
    }

    pub fn count_days_from_1904(&mut self) {
        self.options.date_system = DateSystem::Date1904;
    }

    #[inline]
    pub fn is_general(&self, style: usize) -> bool {
        self.id(style) == 0
    }

    pub fn number(&mut self, value: f64, style: usize) -> Text {
        let id = self.id(style);
        if id == 0 || !value.is_finite() {
            return general(value);
        }
        let format = self.parsed.entry(id).or_insert_with(|| parse(id, &self.codes));
        self.approximated += u64::from(format.is_approximate);
        if let Some(text) = format.decimal.and_then(|decimal| decimal.show(value)) {
            return text;
        }
        if self.remembered.len() > MAX_REMEMBERED {
            self.remembered.clear();
        }
        let shown = self.remembered.entry((id, value.to_bits()));
        let text = shown.or_insert_with(|| format.show(value, &self.options)).clone();
        // A blank in place of a zero is a manner of writing it.
        if text.is_empty() && value != 0.0 {
            if self.show_hidden {
                return general(value);
            }
            self.hidden += 1;
        }
        text
    }

    /// A date that the file holds as ISO 8601 text.
    pub fn date(&mut self, iso: &str, style: usize) -> Text {
        let iso = iso.trim_end_matches('Z');
        let epoch = match self.options.date_system {
            DateSystem::Date1900 => jiff::civil::date(1899, 12, 30),
            DateSystem::Date1904 => jiff::civil::date(1904, 1, 1),
        };
        let moment = iso.parse().or_else(|_| iso.parse().map(|time| epoch.to_datetime(time)));
        let days = |moment: jiff::civil::DateTime| {
            moment.duration_since(epoch.into()).as_secs_f64() / 86_400.0
        };
        match moment.map(days) {
            Ok(days) if days >= 0.0 && !self.is_general(style) => self.number(days, style),
            _ => iso.into(),
        }
    }

    /// `None` where the text shows as it is.
    #[inline]
    pub fn text(&mut self, text: &str, style: usize) -> Option<Text> {
        let id = self.id(style);
        if id == 0 {
            return None;
        }
        let format = self.parsed.entry(id).or_insert_with(|| parse(id, &self.codes));
        let around = format.around_text.as_ref().filter(|_| !text.is_empty())?;
        if around.is_empty() && self.show_hidden {
            return None;
        }
        self.hidden += u64::from(around.is_empty());
        Some(around.join(text).trim().into())
    }

    /// Notes what has been counted since the last call.
    pub fn report(&mut self, place: &str, receipt: &mut Receipt) {
        let (hidden, approximated) = (self.hidden, self.approximated);
        (self.hidden, self.approximated) = (0, 0);
        receipt.count(NoteKind::Hidden, "cells that their format hides", place, hidden);
        let what = "numbers and dates shown in a plainer format, or in English";
        receipt.count(NoteKind::Approximated, what, place, approximated);
    }

    #[inline]
    fn id(&self, style: usize) -> u32 {
        self.styles.get(style).copied().unwrap_or(0)
    }
}
