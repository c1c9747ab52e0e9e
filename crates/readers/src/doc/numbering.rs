//! Reads the rules by which paragraphs are numbered, from a DOC file's list tables.

use rustc_hash::FxHashMap;
use tp_office::numbering::{Definition, Format, LEVELS, Level, List, MAX_PATTERN, Numbered};
use tp_tree::Text;
use tp_tree::numerals::Numeral;

use super::binary::{File, Table, counted_units};
use super::properties::property;
use crate::legacy::number;

/// The left indent, as Word 2000 and Word 97 write it.
pub const INDENT: [usize; 2] = [0x845E, 0x840F];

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
            let levels =
                (0..count).map(|depth| Some((depth, level(&mut rest)?))).collect::<Option<_>>()?;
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
                list.starts[depth] =
                    (flags & 0x10 != 0).then(|| own.as_ref().map_or(start, |own| own.start));
                list.levels.extend(own.map(|own| (depth, own)));
            }
        }
        Some(())
    }

    /// Counts one more paragraph of `list`, which is numbered from one.
    pub fn next(&mut self, list: usize, level: u8) -> Option<Numbered> {
        let list = self.lists.get_mut(list.checked_sub(1)?)?;
        let definition = self.definitions.get_mut(&list.definition)?;
        list.count(definition, level)
    }
}

fn level(rest: &mut &[u8]) -> Option<Level> {
    let (record, after) = rest.split_first_chunk::<28>()?;
    let (paragraph, after) = after.split_at_checked(record[25].into())?;
    let units;
    (units, *rest) = counted_units(after.get(record[24].into()..)?)?;
    Some(Level {
        start: number::<2>(record, 0)? as u32,
        format: format(record[4]),
        is_legal: record[5] & 4 != 0,
        pattern: pattern(units),
        indent: INDENT
            .iter()
            .find_map(|code| property(paragraph, *code))
            .map(|indent| (indent as i16).into()),
        ..Level::default()
    })
}

/// Characters 0 to 8 stand for the numbers of the levels.
fn pattern(units: &[u8]) -> Text {
    let units = units.as_chunks().0.iter().take(MAX_PATTERN).map(|unit| u16::from_le_bytes(*unit));
    let mut pattern = Text::default();
    for sign in char::decode_utf16(units).flatten() {
        match sign as usize {
            level @ ..LEVELS => pattern.extend(['%', char::from(b'1' + level as u8)]),
            _ => pattern.push(if sign.is_control() { ' ' } else { sign }),
        }
    }
    pattern
}

fn format(code: u8) -> Format {
    let name = match code {
        23 => return Format::Bullet,
        255 => return Format::None,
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
        _ => return Format::Decimal,
    };
    Numeral::named(name).map_or(Format::Decimal, Format::Counted)
}
