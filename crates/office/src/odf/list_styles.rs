//! How lists and headings are numbered.

use rustc_hash::FxHashMap;
use tp_package::{Element, Xml};
use tp_tree::numerals::Numeral;
use tp_tree::{Result, Text};

use crate::flow::Marker;

use crate::symbols::check_box;

pub const LEVELS: usize = 10;
/// More than this around a number is damage, and every item would repeat it.
const MAX_AFFIX_CHARS: usize = 100;

#[derive(Clone, Default)]
struct Level {
    /// `None` for a bullet, and where the level has no number.
    numeral: Option<Numeral>,
    is_bullet: bool,
    checked: Option<bool>,
    prefix: Text,
    suffix: Text,
    start: u32,
    /// How many levels its label shows, as two in "7.2".
    shown_levels: usize,
}

/// By level: the last number, where the level has begun.
pub type Counters = [Option<u32>; LEVELS];

#[derive(Default)]
pub struct ListStyles {
    indexes: FxHashMap<Text, usize>,
    styles: Vec<Vec<Level>>,
    /// The style that numbers headings.
    pub outline: Option<usize>,
}

impl ListStyles {
    /// A style may be named before it is read.
    pub fn index(&mut self, name: &str) -> usize {
        *self.indexes.entry(name.into()).or_insert_with(|| {
            self.styles.push(Vec::new());
            self.styles.len() - 1
        })
    }

    pub fn read(&mut self, xml: &mut Xml, element: Element) -> Result<()> {
        let index = self.index(xml.raw_attr("name").unwrap_or("Outline"));
        if xml.name() == "outline-style" {
            self.outline = Some(index);
        }
        let mut levels = vec![Level { is_bullet: true, ..Level::default() }; LEVELS];
        while xml.child(element)?.is_some() {
            let is_bullet = xml.name().ends_with("bullet") || xml.name().ends_with("image");
            let (mut depth, mut level) = (0, Level { is_bullet, start: 1, ..Level::default() });
            for attribute in xml.attributes() {
                let affix = || attribute.value().chars().take(MAX_AFFIX_CHARS).collect();
                match attribute.name {
                    "level" => depth = attribute.raw.parse().unwrap_or(1_usize).saturating_sub(1),
                    "bullet-char" => level.checked = attribute.raw.chars().find_map(check_box),
                    "num-format" if !is_bullet => level.numeral = numeral(attribute.raw),
                    "num-prefix" => level.prefix = affix(),
                    "num-suffix" => level.suffix = affix(),
                    "start-value" => level.start = attribute.raw.parse().unwrap_or(1),
                    "display-levels" => level.shown_levels = attribute.raw.parse().unwrap_or(1),
                    _ => {}
                }
            }
            if let Some(slot) = levels.get_mut(depth) {
                *slot = level;
            }
        }
        self.styles[index] = levels;
        Ok(())
    }

    /// Counts an item at `depth`. Returns its marker with its label, or `None` where it shows none.
    pub fn count(
        &self,
        style: Option<usize>,
        depth: usize,
        restart: Option<u32>,
        counters: &mut Counters,
    ) -> Option<(Marker, Text)> {
        let levels = style.and_then(|style| self.styles.get(style)).map_or(&[][..], Vec::as_slice);
        let depth = depth.min(LEVELS - 1);
        let Some(level) = levels.get(depth) else { return Some((Marker::Bullet, Text::default())) };
        let next = counters[depth].map_or(level.start, |last| last.saturating_add(1));
        let number = restart.unwrap_or(next);
        counters[depth] = Some(number);
        counters[depth + 1..].fill(None);
        if level.is_bullet {
            return Some((level.checked.map_or(Marker::Bullet, Marker::Task), Text::default()));
        }
        let mut digits = Text::default();
        for shown in (depth + 1).saturating_sub(level.shown_levels.max(1))..=depth {
            let number = *counters[shown].get_or_insert(levels[shown].start);
            if let Some(numeral) = levels[shown].numeral.filter(|_| level.numeral.is_some()) {
                digits.extend([if digits.is_empty() { "" } else { "." }, &numeral.format(number)]);
            }
        }
        let is_plain = level.numeral == Some(Numeral::Decimal)
            && !digits.contains('.')
            && level.prefix.trim().is_empty()
            && matches!(level.suffix.trim(), "" | "." | ")");
        let label = Text::from((level.prefix.clone() + &digits + &level.suffix).trim());
        let marker = if is_plain { Marker::Number(number) } else { Marker::Label(label.clone()) };
        (!label.is_empty()).then_some((marker, label))
    }
}

/// Formats beyond the five of the standard are named by their first numbers.
fn numeral(format: &str) -> Option<Numeral> {
    let named = |name| Numeral::named(name).unwrap_or_default();
    Some(match format.split(',').next()? {
        "" => return None,
        "a" => Numeral::LowerLetter,
        "A" => Numeral::UpperLetter,
        "i" => Numeral::LowerRoman,
        "I" => Numeral::UpperRoman,
        zeros @ ("01" | "001" | "0001") => Numeral::Padded(zeros.len()),
        "1st" => Numeral::Ordinal,
        "One" => Numeral::CardinalWords,
        "First" => Numeral::OrdinalWords,
        "①" => Numeral::Circled,
        "一" => Numeral::Chinese,
        "１" => named("decimalFullWidth"),
        "а" => named("russianLower"),
        "А" => named("russianUpper"),
        "א" => named("hebrew2"),
        "أ" => named("arabicAlpha"),
        "甲" => named("ideographTraditional"),
        "가" => named("ganada"),
        "ア" => named("aiueo"),
        "イ" => named("iroha"),
        _ => Numeral::Decimal,
    })
}
