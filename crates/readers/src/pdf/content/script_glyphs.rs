//! Finds a font's own superscript and subscript glyphs.
//!
//! They are set at full size on the baseline and say that they are plain characters, so that 10³
//! would read 103. Their names give them away or, where they have none, the place of their ink.

use std::fmt::Write as _;

use pdfboss_core::content::{Op, TextItem};
use pdfboss_core::{Dict, Document as Pdf, Object, Page, Rect};
use pdfboss_text::{FontCache, ReadingOrder, TextSpan, extract_spans_reporting_cached};
use rustc_hash::FxHashMap;
use tp_tree::Mark;

use super::statements::Statement;
use crate::guard::guarded;
use crate::pdf::objects::{dictionary, entries, made_page, value};

/// In thousandths of an em. Ordinary digits are wider, except in a condensed font.
const MAX_DIGIT_WIDTH: f64 = 420.0;
const MAX_LETTER_WIDTH: f64 = 600.0;
const MAX_GLYPHS: usize = 256;
/// The size in pixels at which glyphs are drawn to be looked at.
const EM: usize = 32;

#[derive(Default)]
pub struct ScriptGlyphs {
    by_code: FxHashMap<u16, Mark>,
    code_bytes: usize,
    /// By byte: whether one of the codes ends in it. Empty where there are none.
    endings: Vec<bool>,
}

impl ScriptGlyphs {
    pub fn of(pdf: &Pdf, object: &Object, font: &Dict, decoders: &FontCache) -> Self {
        let (by_code, code_bytes) = match font.get("DescendantFonts") {
            // A font that cannot be drawn may still be read.
            Some(_) => (guarded(|| Ok(by_ink(pdf, object, font, decoders))).ok().flatten(), 2),
            None => (by_name(pdf, font), 1),
        };
        let by_code = by_code.unwrap_or_default();
        let mut endings = vec![false; if by_code.is_empty() { 0 } else { 256 }];
        by_code.keys().for_each(|code| endings[usize::from(code & 0xFF)] = true);
        Self { by_code, code_bytes, endings }
    }

    /// Where `shown` has such glyphs: its stretches of one kind, each as the items of a `TJ` array.
    pub fn split(&self, shown: Statement) -> Option<Vec<(Option<Mark>, String)>> {
        if self.endings.is_empty() || !shown.may_show(|byte| self.endings[usize::from(byte)]) {
            return None;
        }
        let items = match shown.parse()? {
            Op::ShowText(text) => vec![TextItem::Str(text)],
            Op::ShowTextAdjusted(items) => items,
            _ => return None,
        };
        let script = |code: &[u8]| {
            let code = code.iter().fold(0, |code, byte| code << 8 | u16::from(*byte));
            self.by_code.get(&code).copied()
        };
        let has_script = |item: &TextItem| matches!(item, TextItem::Str(text) if text.chunks(self.code_bytes).any(|code| script(code).is_some()));
        if !items.iter().any(has_script) {
            return None;
        }
        let mut parts = Vec::new();
        for item in items {
            match item {
                TextItem::Offset(offset) => parts.push((None, offset.to_string())),
                TextItem::Str(text) => {
                    let codes: Vec<_> = text.chunks(self.code_bytes).collect();
                    for alike in codes.chunk_by(|a, b| script(a) == script(b)) {
                        let hex: String =
                            alike.concat().iter().map(|b| format!("{b:02x}")).collect();
                        parts.push((script(alike[0]), format!("<{hex}>")));
                    }
                }
            }
        }
        Some(parts)
    }
}

/// Gives a span of such glyphs the size and the baseline that it seems to have.
pub fn place(span: &mut TextSpan, script: Mark) {
    // "³" says it by itself.
    if span.rotate == 0 && span.text.chars().all(is_plain) {
        span.y += span.size * if script == Mark::Superscript { 0.35 } else { -0.15 };
        (span.end_y, span.size) = (span.y, span.size * 0.65);
    }
}

fn is_plain(sign: char) -> bool {
    sign.is_ascii_alphanumeric() || "+-−=(),".contains(sign)
}

fn by_name(pdf: &Pdf, font: &Dict) -> Option<FxHashMap<u16, Mark>> {
    let encoding = dictionary(pdf, font.get("Encoding")?)?;
    let (mut found, mut code) = (FxHashMap::default(), 0u16);
    for item in value(pdf, &encoding, "Differences")?.as_array()? {
        let Some(name) = item.as_name() else {
            code = item.as_int()?.try_into().ok()?;
            continue;
        };
        let ends = |endings: &[&str]| endings.iter().any(|ending| name.0.ends_with(ending));
        if ends(&[".sups", ".sup", "superior"]) {
            found.insert(code, Mark::Superscript);
        } else if ends(&[".subs", ".sub", ".sinf", "inferior"]) {
            found.insert(code, Mark::Subscript);
        }
        code = code.checked_add(1)?;
    }
    Some(found)
}

fn by_ink(
    pdf: &Pdf,
    object: &Object,
    font: &Dict,
    decoders: &FontCache,
) -> Option<FxHashMap<u16, Mark>> {
    font.get_name("Encoding").filter(|encoding| encoding.0 == "Identity-H")?;
    let glyphs = dictionary(pdf, value(pdf, font, "DescendantFonts")?.as_array()?.first()?)?;
    let widths = widths(value(pdf, &glyphs, "W")?.as_array()?);
    let narrower = |limit: f64| -> Vec<u16> {
        let narrow = widths.iter().filter(|(_, width)| (1.0..limit).contains(width));
        narrow.map(|(code, _)| *code).take(MAX_GLYPHS).collect()
    };
    // Each sign with the place of its code.
    let signs = |page: &Page| {
        let read = extract_spans_reporting_cached(pdf, page, decoders, ReadingOrder::Content);
        let sign = |span: TextSpan| Some((span.x as usize / EM, span.text.parse::<char>().ok()?));
        read.into_iter().flat_map(|(spans, _)| spans).filter_map(sign)
    };
    signs(&specimen(object, &narrower(MAX_DIGIT_WIDTH))).find(|(_, sign)| sign.is_ascii_digit())?;

    let codes = narrower(MAX_LETTER_WIDTH);
    let page = specimen(object, &codes);
    let pixels = pdfboss_render::render_page(pdf, &page, 1.0).ok()?;
    let rows = || pixels.data.chunks(pixels.width as usize * 4).enumerate();
    let script = |(place, sign): (usize, char)| {
        let has_ink =
            |row: &[u8]| row.iter().step_by(4).skip(place * EM).take(EM).any(|shade| *shade < 160);
        let mut inked = rows().filter(|(_, row)| has_ink(row)).map(|(y, _)| y as f32 / EM as f32);
        let top = 1.0 - inked.next()?;
        let bottom = inked.next_back().map_or(top, |y| 1.0 - y) - 1.0 / EM as f32;
        let mark = match (top + bottom) / 2.0 {
            0.45.. if bottom > 0.2 => Mark::Superscript,
            ..0.17 if bottom < -0.04 && top - bottom < 0.52 && sign != ',' => Mark::Subscript,
            _ => return None,
        };
        Some((*codes.get(place)?, mark))
    };
    Some(signs(&page).filter(|(_, sign)| is_plain(*sign)).filter_map(script).collect())
}

/// The codes and widths of a `W` array.
fn widths(mut array: &[Object]) -> Vec<(u16, f64)> {
    let code = |object: &Object| object.as_int().and_then(|code| u16::try_from(code).ok());
    let mut widths = Vec::new();
    while let Some(first) = array.first().and_then(code).filter(|_| widths.len() < 1 << 16) {
        array = match &array[1..] {
            [Object::Array(each), rest @ ..] => {
                widths.extend((first..=u16::MAX).zip(each.iter().map_while(Object::as_f64)));
                rest
            }
            [last, width, rest @ ..] => {
                let codes = first..=code(last).unwrap_or(first);
                widths.extend(codes.zip(width.as_f64().into_iter().cycle()));
                rest
            }
            _ => break,
        };
    }
    widths
}

/// A page with the glyphs side by side, an em apart. Its top is an em above their baseline.
fn specimen(font: &Object, codes: &[u16]) -> Page {
    let mut content = format!("BT /F {EM} Tf 2 0 Td");
    for code in codes {
        _ = write!(content, "<{code:04x}>Tj {EM} 0 Td");
    }
    let resources = entries([("Font", Object::Dict(entries([("F", font.clone())])))]);
    let area = Rect::new(0.0, EM as f32 / -2.0, (codes.len() * EM) as f32, EM as f32);
    made_page(area, resources, content.into_bytes(), Vec::new())
}
