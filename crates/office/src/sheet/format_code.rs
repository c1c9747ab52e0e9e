//! One number format. The library does the formatting; this mends where it differs from Excel.

use ssfmt::ast::{DatePart, FormatPart, FractionDenom};
use ssfmt::{FormatOptions, NumberFormat};
use tp_tree::Text;

use super::decimal::{Decimal, general};

/// Excel's own bound.
const MAX_CODE_CHARS: usize = 255;
/// 31 December 9999.
const LAST_DAY: f64 = 2_958_465.0;
const SECONDS_A_DAY: f64 = 86_400.0;
/// Stands for General inside a longer code, where the library loses the number.
const GENERAL: &str = "\u{E000}";
const ISO_DATE: &str = "yyyy-mm-dd";

#[derive(Default)]
pub struct Format {
    /// `None` for General.
    parsed: Option<NumberFormat>,
    pub decimal: Option<Decimal>,
    /// What stands around a text, where the format says so. Empty where it hides the text.
    pub around_text: Option<Vec<Text>>,
    /// We cannot follow the format, or only in English.
    pub is_approximate: bool,
}

impl Format {
    pub fn new(code: &str) -> Self {
        if matches!(code, "" | "@") || code.eq_ignore_ascii_case("General") {
            return Self::default();
        }
        let approximate = |code| Self { is_approximate: true, ..Self::new(code) };
        let parsed = Some(code)
            .filter(|code| code.chars().count() <= MAX_CODE_CHARS)
            .and_then(|code| NumberFormat::parse(&prepare(code)).ok());
        let Some(parsed) = parsed.filter(|parsed| !parts(parsed).any(is_too_fine)) else {
            return approximate("");
        };
        // The library takes eras, Asian weekdays and fractions with words in them for plain signs.
        let has_sign = |sign: &str| {
            parts(&parsed).any(|part| matches!(part, FormatPart::Literal(text) if text == sign))
        };
        if code.contains("aaa") || (parsed.is_date_format() && has_sign("g")) {
            return approximate(ISO_DATE);
        } else if !parsed.is_date_format() && has_sign("/") {
            return approximate("");
        }
        let only_text = parsed.sections().len() == 1 && parsed.is_text_format();
        Self {
            decimal: Decimal::parse(code),
            around_text: around_text(&parsed),
            is_approximate: has_foreign_names(&parsed),
            parsed: (!only_text).then_some(parsed),
        }
    }

    pub fn show(&self, value: f64, options: &FormatOptions) -> Text {
        let shown = match &self.parsed {
            Some(format) if format.is_date_format() => show_date(format, value, options),
            Some(format) => Some(show_number(format, value, options)),
            None => None,
        };
        shown.map_or_else(|| general(value), |shown| tp_tree::one_line(&shown))
    }
}

/// `None` where Excel fills the cell with number signs.
fn show_date(format: &NumberFormat, days: f64, options: &FormatOptions) -> Option<String> {
    let kind = &format.sections().first()?.metadata;
    // The library rounds the last instant of a day up to midnight of the same day.
    let days = match kind.max_subsecond_precision {
        None => (days * SECONDS_A_DAY).round() / SECONDS_A_DAY,
        Some(_) => days,
    };
    let is_shown = (days >= 0.0 || kind.has_elapsed_time) && days.abs() < LAST_DAY + 1.0;
    let sign = if days < 0.0 { "-" } else { "" };
    is_shown.then(|| sign.to_owned() + &format.format(days.abs().min(LAST_DAY), options))
}

fn show_number(format: &NumberFormat, value: f64, options: &FormatOptions) -> String {
    // Lifts a typed half over its binary form. It also keeps whole numbers from the library's
    // shortcut, which cuts thousands off where it should round.
    let lifted = if value.abs() < 1e13 { value * (1.0 + 2.0 * f64::EPSILON) } else { value };
    let shown = format.format(lifted, options);
    let is_negative_alone = value < 0.0 && format.sections().len() == 1;
    if shown.contains(GENERAL) {
        let sign = if is_negative_alone && !shown.starts_with('-') { "-" } else { "" };
        return sign.to_owned() + &shown.replace(GENERAL, &general(value.abs()));
    }
    match shown.strip_prefix('-').filter(|_| is_negative_alone) {
        Some(rest) if rest == format.format(0.0, options) => rest.into(),
        _ => shown,
    }
}

/// The formats that a file need not spell out. Excel shows the short dates in the reader's own
/// order, which we cannot know, so they take the one that nobody misreads.
pub fn built_in(id: u32) -> Option<&'static str> {
    match id {
        14 | 27..=31 | 36 | 50..=58 => Some(ISO_DATE),
        22 => Some("yyyy-mm-dd hh:mm"),
        32 | 34 => Some("h:mm"),
        33 | 35 => Some("h:mm:ss"),
        5 | 6 | 41 | 42 => ssfmt::format_code_from_id(37),
        7 | 8 | 43 | 44 => ssfmt::format_code_from_id(39),
        47 => Some("mm:ss.0"),
        _ => ssfmt::format_code_from_id(id),
    }
}

/// Marks General, and fills empty sections: they show nothing, but the library takes them for General.
fn prepare(code: &str) -> String {
    const BLANK: &str = "\" \"";
    let mut prepared = String::new();
    let (mut quoted, mut escaped, mut is_empty) = (false, false, true);
    for sign in code.chars() {
        let is_plain = !quoted && !escaped;
        let ends_section = sign == ';' && is_plain;
        if ends_section && is_empty {
            prepared.push_str(BLANK);
        }
        prepared.push(sign);
        let word = prepared.len().saturating_sub("General".len());
        if is_plain && prepared.as_bytes()[word..].eq_ignore_ascii_case(b"General") {
            prepared.replace_range(word.., &format!("\"{GENERAL}\""));
        }
        quoted ^= sign == '"' && !escaped;
        escaped = !escaped && !quoted && matches!(sign, '\\' | '_' | '*');
        is_empty = ends_section;
    }
    prepared + if is_empty { BLANK } else { "" }
}

fn parts(format: &NumberFormat) -> impl Iterator<Item = &FormatPart> {
    format.sections().iter().flat_map(|section| &section.parts)
}

/// Excel refuses these, and they overflow the library's arithmetic.
fn is_too_fine(part: &FormatPart) -> bool {
    matches!(
        part,
        FormatPart::DatePart(DatePart::SubSecond(4..))
            | FormatPart::Fraction {
                denominator: FractionDenom::UpToDigits(8..) | FractionDenom::Fixed(0),
                ..
            }
    )
}

fn around_text(format: &NumberFormat) -> Option<Vec<Text>> {
    let sections = format.sections();
    let section = sections.get(3).or(sections.last().filter(|last| last.has_text_placeholder()))?;
    let mut pieces = vec![Text::default()];
    for part in &section.parts {
        match part {
            FormatPart::Literal(text) if text == GENERAL => return None,
            FormatPart::TextPlaceholder if pieces.len() == 1 => pieces.push(Text::default()),
            FormatPart::Literal(text) | FormatPart::EscapedLiteral(text) => {
                pieces.last_mut()?.push_str(text)
            }
            _ => {}
        }
    }
    match (pieces.iter().all(|piece| piece.trim().is_empty()), pieces.len()) {
        (true, 1) if !section.parts.is_empty() => Some(Vec::new()),
        (true, _) => None,
        (false, _) => Some(pieces),
    }
}

/// Whether it names months or days in a language other than English.
fn has_foreign_names(format: &NumberFormat) -> bool {
    use DatePart::{DayAbbr, DayFull, MonthAbbr, MonthFull};
    const NEUTRAL: u32 = 0;
    const ENGLISH: u32 = 9;
    let is_foreign = |id: u32| !matches!(id & 0xFF, NEUTRAL | ENGLISH);
    parts(format)
        .any(|part| matches!(part, FormatPart::Locale(code) if code.lcid.is_some_and(is_foreign)))
        && parts(format).any(|part| {
            matches!(part, FormatPart::DatePart(MonthAbbr | MonthFull | DayAbbr | DayFull))
        })
}
