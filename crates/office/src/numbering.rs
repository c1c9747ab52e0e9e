//! The numbers that Word shows in front of paragraphs, in DOCX and DOC.
//!
//! A file holds no numbers, only rules. Lists that share a definition share its counters, and a
//! list restarts them only where it overrides a level's start.

use tp_tree::numerals::Numeral;
use tp_tree::{Text, one_line};

use crate::flow::Marker;
use crate::symbols::{SymbolFont, check_box};

pub const LEVELS: usize = 9;
/// Word's own bound on a level's pattern, in characters.
pub const MAX_PATTERN: usize = 255;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Format {
    #[default]
    Decimal,
    Counted(Numeral),
    /// Counted in a way that we show as decimal.
    Unknown,
    Bullet,
    None,
}

#[derive(Clone, Default)]
pub struct Level {
    pub start: u32,
    pub format: Format,
    /// `%2` stands for the number of the second level.
    pub pattern: Text,
    /// The font of its bullet, where that holds symbols.
    pub symbols: Option<SymbolFont>,
    pub is_hidden: bool,
    /// Shows the numbers of all levels in decimal.
    pub is_legal: bool,
    /// How many of the levels above restart this one.
    pub restarted_by: Option<usize>,
    /// The paragraph style that stands for this level.
    pub style: Option<usize>,
    pub indent: Option<i32>,
}

pub type Levels = Vec<(usize, Level)>;

#[derive(Default)]
pub struct Definition {
    pub levels: Levels,
    /// The list that holds the levels instead.
    pub link: Option<u32>,
    pub counters: [Option<u32>; LEVELS],
}

#[derive(Default)]
pub struct List {
    pub definition: usize,
    pub levels: Levels,
    pub starts: [Option<u32>; LEVELS],
    pub has_begun: [bool; LEVELS],
}

pub struct Numbered {
    /// `None` where the level shows nothing.
    pub marker: Option<Marker>,
    pub definition: usize,
    pub level: u8,
    pub indent: Option<i32>,
    pub is_approximate: bool,
}

impl List {
    /// Counts one more paragraph.
    pub fn count(&mut self, definition: &mut Definition, level: u8) -> Option<Numbered> {
        let List { definition: index, levels: own, starts, has_begun } = self;
        let Definition { levels: shared, counters, .. } = definition;
        let mut levels = [None; LEVELS];
        shared.iter().chain(&*own).for_each(|(depth, level)| levels[*depth] = Some(level));
        let depth = usize::from(level).min(LEVELS - 1);
        let rule = levels[depth]?;
        let start = |at: usize| starts[at].or(levels[at].map(|level| level.start)).unwrap_or(1);
        if !std::mem::replace(&mut has_begun[depth], true) && starts[depth].is_some() {
            counters[depth] = None;
        }
        for (at, counter) in counters.iter_mut().enumerate() {
            let restarted_by = levels[at].and_then(|level| level.restarted_by).unwrap_or(at);
            *counter = match *counter {
                Some(number) if at == depth => Some(number.saturating_add(1)),
                None if at <= depth => Some(start(at)),
                _ if at > depth && depth < restarted_by => None,
                unchanged => unchanged,
            };
        }
        let marker = match rule.format {
            _ if rule.is_hidden => None,
            Format::Bullet => rule.bullet(),
            _ => {
                let label = rule.label(|at| {
                    let number = counters[at].unwrap_or_else(|| start(at));
                    match levels[at].map_or(Format::Decimal, |level| level.format) {
                        Format::Bullet | Format::None => Text::default(),
                        Format::Counted(numeral) if !rule.is_legal => numeral.format(number),
                        _ => Numeral::Decimal.format(number),
                    }
                });
                let plain =
                    label.strip_suffix('.').filter(|digits| !digits.starts_with(['0', '+']));
                match plain.and_then(|digits| digits.parse().ok()) {
                    Some(number) => Some(Marker::Number(number)),
                    None => (!label.is_empty()).then_some(Marker::Label(label)),
                }
            }
        };
        Some(Numbered {
            marker,
            definition: *index,
            level: depth as u8,
            indent: rule.indent,
            is_approximate: rule.format == Format::Unknown,
        })
    }
}

impl Level {
    fn bullet(&self) -> Option<Marker> {
        let Some(sign) = self.pattern.chars().next() else { return Some(Marker::Bullet) };
        let shown = self.symbols.map_or(Some(sign), |font| font.translate(sign));
        let task = shown.and_then(check_box).map(Marker::Task);
        (!self.pattern.trim().is_empty()).then(|| task.unwrap_or(Marker::Bullet))
    }

    fn label(&self, number_at: impl Fn(usize) -> Text) -> Text {
        let mut pieces = self.pattern.split('%');
        let mut label = Text::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            match piece.as_bytes() {
                [digit @ b'1'..=b'9', ..] => {
                    label.extend([&number_at(usize::from(digit - b'1')), &piece[1..]]);
                }
                _ => label.extend(["%", piece]),
            }
        }
        one_line(&label)
    }
}
