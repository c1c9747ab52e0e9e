//! The bullets and numbers of the paragraphs in a slide's shape, for PPTX and PPT.

use tp_tree::numerals::Numeral;
use tp_tree::{Block, Text};

use crate::flow::{Flow, Marker, Position};

pub const LEVELS: usize = 9;
/// Levels stand for indents, which `Flow` takes in twentieths of a point.
const STEP: i32 = 360;

#[derive(Clone, Copy, PartialEq)]
pub enum Bullet {
    None,
    Sign,
    Counted { numeral: Numeral, around: (&'static str, &'static str), start: u32 },
}

impl Bullet {
    /// A scheme's name is its numeral and then its punctuation: "alphaLcParenBoth".
    pub fn counted(scheme: &str, start: Option<u32>) -> Self {
        let numerals = [
            ("alphaLc", "lowerLetter"),
            ("alphaUc", "upperLetter"),
            ("romanLc", "lowerRoman"),
            ("romanUc", "upperRoman"),
            ("circleNum", "decimalEnclosedCircle"),
            ("ea1", "chineseCounting"),
            ("hebrew2", "hebrew2"),
            ("arabic1", "arabicAlpha"),
            ("arabic2", "arabicAbjad"),
            ("thaiNum", "thaiNumbers"),
            ("hindiNum", "hindiNumbers"),
        ];
        let name = numerals.iter().find(|(opening, _)| scheme.starts_with(opening));
        let numeral = name.and_then(|(_, name)| Numeral::named(name)).unwrap_or_default();
        let punctuation = [
            ("ParenBoth", ("(", ")")),
            ("ParenR", ("", ")")),
            ("Plain", ("", "")),
            ("Minus", ("", "-")),
        ];
        let around = punctuation.iter().find(|(ending, _)| scheme.ends_with(ending));
        Self::Counted {
            numeral,
            around: around.map_or(("", "."), |found| found.1),
            start: start.unwrap_or(1),
        }
    }
}

#[derive(Default)]
pub struct Outline {
    flow: Flow,
    /// By level, the scheme and its last number.
    counters: [Option<(Bullet, u32)>; LEVELS],
}

impl Outline {
    pub fn add(&mut self, level: usize, bullet: Bullet, block: Block) {
        let level = level.min(LEVELS - 1);
        let indent = level as i32 * STEP;
        match self.marker(level, bullet) {
            Some(marker) => {
                let position = Position { indent: indent + STEP, ..Position::level(level as u8) };
                self.flow.item(position, marker, block);
            }
            None => {
                self.flow.align(indent);
                self.flow.attach(block);
            }
        }
    }

    pub fn finish(mut self) -> Vec<Block> {
        self.flow.finish()
    }

    fn marker(&mut self, level: usize, bullet: Bullet) -> Option<Marker> {
        let before = self.counters[level].filter(|(scheme, _)| *scheme == bullet);
        self.counters[level..].fill(None);
        match bullet {
            Bullet::None => None,
            Bullet::Sign => Some(Marker::Bullet),
            Bullet::Counted { numeral, around, start } => {
                let number = before.map_or(start, |(_, last)| last.saturating_add(1));
                self.counters[level] = Some((bullet, number));
                Some(match (numeral, around) {
                    (Numeral::Decimal, ("", ".")) => Marker::Number(number),
                    _ => Marker::Label(Text::from(around.0) + &numeral.format(number) + around.1),
                })
            }
        }
    }
}
