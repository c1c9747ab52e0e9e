//! Shows a value as Excel does under a cell's number format.

use compact_str::ToCompactString;
use rustc_hash::FxHashMap;
use ssfmt::ast::{DatePart, FormatPart};
use ssfmt::{DateSystem, FormatOptions, NumberFormat};
use tp_tree::{NoteKind, Receipt, Text};

use super::decimal::{Decimal, general};

/// Excel's own bound.
const MAX_CODE_CHARS: usize = 255;
/// The day after 31 December 9999.
const END_OF_DATES: f64 = 2_958_466.0;
const MAX_REMEMBERED: usize = 1 << 14;

#[derive(Default)]
struct Format {
    /// `None` for General.
    parsed: Option<NumberFormat>,
    decimal: Option<Decimal>,
    /// What stands around a text, where the format says so. Empty where it hides the text.
    around_text: Option<Vec<Text>>,
    /// We cannot follow the format, or only in English.
    is_approximate: bool,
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
        let format = self.parsed.entry(id).or_insert_with(|| Format::new(id, &self.codes));
        self.approximated += u64::from(format.is_approximate);
        if let Some(text) = format.decimal.and_then(|decimal| decimal.show(value)) {
            return text;
        }
        let Some(parsed) = &format.parsed else { return general(value) };
        if self.remembered.len() > MAX_REMEMBERED {
            self.remembered.clear();
        }
        let shown = self.remembered.entry((id, value.to_bits()));
        let text = shown.or_insert_with(|| show(parsed, value, &self.options)).clone();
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
        let format = self.parsed.entry(id).or_insert_with(|| Format::new(id, &self.codes));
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

fn show(format: &NumberFormat, value: f64, options: &FormatOptions) -> Text {
    let shown = match format.is_date_format() {
        true if value.abs() >= END_OF_DATES - 1.0 && value.abs() < END_OF_DATES => {
            format.format(END_OF_DATES - 1.0, options)
        }
        true if value < 0.0 && format.sections()[0].metadata.has_elapsed_time => {
            format!("-{}", format.format(-value, options))
        }
        // Excel fills such a cell with number signs.
        true if !(0.0..END_OF_DATES).contains(&value) => return general(value),
        _ => format.format(value, options),
    };
    crate::drawing::one_line(&shown)
}

impl Format {
    fn new(id: u32, codes: &FxHashMap<u32, Text>) -> Self {
        let code = codes.get(&id).map(Text::as_str).or_else(|| built_in(id)).unwrap_or_default();
        if matches!(code, "" | "@") || code.eq_ignore_ascii_case("General") {
            return Self::default();
        }
        let parsed = Some(code)
            .filter(|code| code.chars().count() <= MAX_CODE_CHARS)
            .and_then(|code| NumberFormat::parse(&fill_empty_sections(code)).ok());
        let Some(parsed) = parsed else { return Self { is_approximate: true, ..Self::default() } };
        let only_text = parsed.sections().len() == 1 && parsed.is_text_format();
        Self {
            decimal: Decimal::parse(code),
            around_text: around_text(&parsed),
            is_approximate: has_foreign_names(&parsed),
            parsed: (!only_text).then_some(parsed),
        }
    }
}

/// The formats that a file need not spell out. Excel shows the short dates in the reader's own
/// order, which we cannot know, so they take the one that nobody misreads.
fn built_in(id: u32) -> Option<&'static str> {
    match id {
        14 | 27..=31 | 36 | 50..=58 => Some("yyyy-mm-dd"),
        22 => Some("yyyy-mm-dd hh:mm"),
        32 | 34 => Some("h:mm"),
        33 | 35 => Some("h:mm:ss"),
        5 | 6 | 41 | 42 => ssfmt::format_code_from_id(37),
        7 | 8 | 43 | 44 => ssfmt::format_code_from_id(39),
        47 => Some("mm:ss.0"),
        _ => ssfmt::format_code_from_id(id),
    }
}

/// An empty section shows nothing, but the library takes it for General.
fn fill_empty_sections(code: &str) -> String {
    const BLANK: &str = "\" \"";
    let mut filled = String::new();
    let (mut quoted, mut escaped, mut is_empty) = (false, false, true);
    for sign in code.chars() {
        let ends_section = sign == ';' && !quoted && !escaped;
        if ends_section && is_empty {
            filled.push_str(BLANK);
        }
        filled.push(sign);
        quoted ^= sign == '"' && !escaped;
        escaped = !escaped && !quoted && matches!(sign, '\\' | '_' | '*');
        is_empty = ends_section;
    }
    filled + if is_empty { BLANK } else { "" }
}

fn around_text(format: &NumberFormat) -> Option<Vec<Text>> {
    let sections = format.sections();
    let section = sections.get(3).or(sections.last().filter(|last| last.has_text_placeholder()))?;
    let mut pieces = vec![String::new()];
    for part in &section.parts {
        match part {
            FormatPart::TextPlaceholder if pieces.len() == 1 => pieces.push(String::new()),
            FormatPart::Literal(text) | FormatPart::EscapedLiteral(text) => {
                pieces.last_mut()?.push_str(text)
            }
            _ => {}
        }
    }
    match (pieces.iter().all(|piece| piece.trim().is_empty()), pieces.len()) {
        (true, 1) if !section.parts.is_empty() => Some(Vec::new()),
        (true, _) => None,
        (false, _) => Some(pieces.iter().map(ToCompactString::to_compact_string).collect()),
    }
}

/// Whether it names months or days in a language other than English.
fn has_foreign_names(format: &NumberFormat) -> bool {
    use DatePart::{DayAbbr, DayFull, MonthAbbr, MonthFull};
    const NEUTRAL: u32 = 0;
    const ENGLISH: u32 = 9;
    let parts = || format.sections().iter().flat_map(|section| &section.parts);
    parts().any(|part| {
        matches!(part, FormatPart::Locale(code)
            if code.lcid.is_some_and(|id| !matches!(id & 0xFF, NEUTRAL | ENGLISH)))
    }) && parts()
        .any(|part| matches!(part, FormatPart::DatePart(MonthAbbr | MonthFull | DayAbbr | DayFull)))
}
