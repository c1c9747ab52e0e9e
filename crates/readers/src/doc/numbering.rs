//! The numbers that Word shows, counted from a DOC file's list tables.

use rustc_hash::FxHashMap;
use tp_tree::numerals::Numeral;

use super::binary::{File, Table, property, string};
use crate::legacy::number;

const LEVELS: usize = 9;
const BULLET: usize = 23;
const NO_NUMBER: usize = 255;
/// Word's own bound on a level's pattern, in characters.
const MAX_PATTERN: usize = 255;
/// The left indent, as Word 2000 and Word 97 write it.
pub const INDENT: [usize; 2] = [0x845E, 0x840F];

#[derive(Default)]
struct Level {
    start: u32,
    format: usize,
    is_legal: bool,
    /// Characters 0 to 8 stand for the numbers of the levels.
    pattern: String,
    indent: Option<usize>,
}

#[derive(Default)]
struct Definition {
    levels: Vec<Level>,
    counters: [Option<u32>; LEVELS],
}

#[derive(Default)]
struct List {
    definition: usize,
    levels: FxHashMap<usize, Level>,
    /// Each is used once, when the list first reaches its level.
    restarts: [Option<u32>; LEVELS],
}

#[derive(Default)]
pub struct Numbering {
    definitions: FxHashMap<usize, Definition>,
    lists: Vec<List>,
}

impl Numbering {
    /// Keeps what it has read where a table is damaged.
    pub fn read(file: &File) -> Self {
        let mut numbering = Self::default();
        numbering.read_definitions(file);
        numbering.read_lists(file);
        numbering
    }

    fn read_definitions(&mut self, file: &File) -> Option<()> {
        let (table, _) = file.onward_from(Table::Lists)?;
        let (records, mut rest) = table.get(2..)?.split_at_checked(number::<2>(table, 0)? * 28)?;
        for record in records.chunks_exact(28) {
            let count = if record[26] & 1 == 0 { LEVELS } else { 1 };
            let levels = (0..count).map(|_| level(&mut rest)).collect::<Option<_>>()?;
            self.definitions
                .insert(number::<4>(record, 0)?, Definition { levels, ..Definition::default() });
        }
        Some(())
    }

    fn read_lists(&mut self, file: &File) -> Option<()> {
        let (table, _) = file.onward_from(Table::ListOverrides)?;
        let (records, mut rest) =
            table.get(4..)?.split_at_checked(number::<4>(table, 0)?.checked_mul(16)?)?;
        let list =
            |record| List { definition: number::<4>(record, 0).unwrap_or(0), ..List::default() };
        self.lists = records.chunks_exact(16).take(i16::MAX as usize).map(list).collect();
        for (record, list) in records.chunks_exact(16).zip(&mut self.lists) {
            rest = rest.get(4..)?;
            for _ in 0..record[12] {
                let (start, flags) = (number::<4>(rest, 0)? as u32, number::<1>(rest, 4)?);
                rest = rest.get(8..)?;
                let own = if flags & 0x20 == 0 { None } else { Some(level(&mut rest)?) };
                let depth = (flags & 0xF).min(LEVELS - 1);
                list.restarts[depth] =
                    (flags & 0x10 != 0).then(|| own.as_ref().map_or(start, |own| own.start));
                list.levels.extend(own.map(|own| (depth, own)));
            }
        }
        Some(())
    }

    /// Counts one more paragraph of `list`, which is numbered from one. Gives its marker and indent.
    pub fn next(&mut self, list: usize, depth: usize) -> Option<(String, Option<usize>)> {
        let List { definition, levels: own, restarts } =
            self.lists.get_mut(list.checked_sub(1)?)?;
        let Definition { levels, counters } = self.definitions.get_mut(definition)?;
        let level = |depth: usize| own.get(&depth).or(levels.get(depth));
        let rule = level(depth).filter(|_| depth < LEVELS)?;
        counters[depth] =
            restarts[depth].take().or(counters[depth].map(|last| last.saturating_add(1)));
        counters[depth + 1..].fill(None);
        for (above, counter) in counters.iter_mut().enumerate().take(depth + 1) {
            counter.get_or_insert(level(above).map_or(1, |level| level.start));
        }
        let mut marker = String::new();
        for sign in rule.pattern.chars() {
            match level(sign as usize).zip(counters.get(sign as usize)) {
                _ if rule.format == BULLET => marker.push('•'),
                Some((shown, _)) if matches!(shown.format, BULLET | NO_NUMBER) => {}
                Some((shown, counter)) => {
                    let numeral = numeral(if rule.is_legal { 0 } else { shown.format });
                    marker.push_str(&numeral.format(counter.unwrap_or(shown.start)));
                }
                None => marker.push(if sign.is_control() { ' ' } else { sign }),
            }
        }
        Some((marker, rule.indent))
    }
}

fn level(rest: &mut &[u8]) -> Option<Level> {
    let (record, after) = rest.split_first_chunk::<28>()?;
    let (paragraph, after) = after.split_at_checked(record[25].into())?;
    let pattern;
    (pattern, *rest) = string(after.get(record[24].into()..)?)?;
    Some(Level {
        start: number::<2>(record, 0)? as u32,
        format: record[4].into(),
        is_legal: record[5] & 4 != 0,
        pattern: pattern.chars().take(MAX_PATTERN).collect(),
        indent: INDENT.iter().find_map(|code| property(paragraph, *code)),
    })
}

fn numeral(format: usize) -> Numeral {
    let name = match format {
        1 => "upperRoman",
        2 => "lowerRoman",
        3 => "upperLetter",
        4 => "lowerLetter",
        5 => "ordinal",
        6 => "cardinalText",
        7 => "ordinalText",
        11 => "japaneseCounting",
        18 => "decimalEnclosedCircle",
        22 => "decimalZero",
        37 | 39 => "chineseCounting",
        58 => "russianLower",
        59 => "russianUpper",
        _ => "decimal",
    };
    Numeral::named(name).unwrap_or_default()
}
