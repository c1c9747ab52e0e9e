//! The structures of a Word 97 file that lead to its characters and their properties ([MS-DOC] 2.4).

use std::io::Cursor;
use std::ops::Range;

use office_oxide::cfb::CfbReader;

use crate::legacy::number;

/// Places in the file information block's list of tables.
#[derive(Clone, Copy)]
pub enum Table {
    Styles = 1,
    FootnoteMarks = 2,
    CommentMarks = 4,
    CharacterPages = 12,
    ParagraphPages = 13,
    BookmarkNames = 21,
    BookmarkStarts = 22,
    Pieces = 33,
    EndnoteMarks = 46,
    Lists = 73,
    ListOverrides = 74,
}

const WORD_97: usize = 0xC0;
const PAGE_BYTES: usize = 512;

pub struct File {
    main: Vec<u8>,
    tables: Vec<u8>,
    pub data: Vec<u8>,
}

/// A counted UTF-16 string, and what follows it.
pub fn string(bytes: &[u8]) -> Option<(String, &[u8])> {
    let (text, rest) = bytes.get(2..)?.split_at_checked(number::<2>(bytes, 0)? * 2)?;
    Some((encoding_rs::UTF_16LE.decode_without_bom_handling(text).0.into_owned(), rest))
}

/// The last value that a list of property changes gives to `wanted`.
pub fn property(mut changes: &[u8], wanted: usize) -> Option<usize> {
    const TABLE_DEFINITION: usize = 0xD608;
    let mut found = None;
    while let Some(code) = number::<2>(changes, 0) {
        let (size, value) = match code >> 13 {
            0 | 1 => (1, number::<1>(changes, 2)),
            2 | 4 | 5 => (2, number::<2>(changes, 2)),
            3 => (4, number::<4>(changes, 2)),
            7 => (3, None),
            _ if code == TABLE_DEFINITION => (number::<2>(changes, 2).unwrap_or(0) + 1, None),
            _ => (number::<1>(changes, 2).unwrap_or(0) + 1, None),
        };
        found = if code == wanted { value } else { found };
        changes = changes.get(2 + size..).unwrap_or_default();
    }
    found
}

/// Properties by the range of bytes whose text has them.
pub struct Stretches<'a>(Vec<(Range<usize>, &'a [u8])>);

impl<'a> Stretches<'a> {
    pub fn at(&self, offset: usize) -> (Range<usize>, &'a [u8]) {
        let found = self.0.get(self.0.partition_point(|(range, _)| range.end <= offset));
        found
            .filter(|(range, _)| range.contains(&offset))
            .cloned()
            .unwrap_or((offset..offset + 1, &[]))
    }
}

/// The text of a file that was written with no tables at all, and so with no formatting.
pub fn bare_text(bytes: &[u8]) -> Option<Vec<u8>> {
    let main = CfbReader::new(Cursor::new(bytes)).ok()?.open_stream("WordDocument").ok()?;
    let has_tables =
        main.get(0x9A..0x9A + 8 * Table::ListOverrides as usize)?.iter().any(|byte| *byte != 0);
    main.get(number::<4>(&main, 0x18)?..number::<4>(&main, 0x1C)?)
        .filter(|_| !has_tables)
        .map(<[u8]>::to_vec)
}

impl File {
    /// `None` for the layouts before Word 97.
    pub fn open(bytes: &[u8]) -> Option<Self> {
        let mut container = CfbReader::new(Cursor::new(bytes)).ok()?;
        let main = container.open_stream("WordDocument").ok()?;
        number::<2>(&main, 2).filter(|version| *version >= WORD_97)?;
        let name = if number::<2>(&main, 0x0A)? & 0x200 == 0 { "0Table" } else { "1Table" };
        let tables = container.open_stream(name).ok()?;
        Some(Self { main, tables, data: container.open_stream("Data").unwrap_or_default() })
    }

    /// From the start of `table` to the end of the stream, since some run on past their stated size.
    pub fn onward_from(&self, table: Table) -> Option<(&[u8], usize)> {
        let at = 0x9A + table as usize * 8;
        let size = number::<4>(&self.main, at + 4).filter(|size| *size > 0)?;
        Some((self.tables.get(number::<4>(&self.main, at)?..)?, size))
    }

    pub fn table(&self, table: Table) -> &[u8] {
        self.onward_from(table).and_then(|(bytes, size)| bytes.get(..size)).unwrap_or_default()
    }

    /// The places in the text that a table of entries of `size` bytes is about.
    pub fn places(&self, table: Table, size: usize) -> impl Iterator<Item = usize> {
        entries(self.table(table), size).map(|(range, _)| range.start)
    }

    /// The body's characters, each with its offset in the stream.
    pub fn characters(&self) -> Option<impl Iterator<Item = (usize, u16)>> {
        const IS_NARROW: usize = 1 << 30;
        let mut pieces = self.table(Table::Pieces);
        while pieces.first() == Some(&1) {
            pieces = pieces.get(3 + number::<2>(pieces, 1)?..)?;
        }
        let characters = entries(pieces.get(5..)?, 8).flat_map(|(range, piece)| {
            let start = number::<4>(piece, 2).unwrap_or(0);
            let (start, width) =
                if start & IS_NARROW == 0 { (start, 2) } else { ((start ^ IS_NARROW) / 2, 1) };
            let units =
                self.main.get(start..).unwrap_or_default().chunks_exact(width).take(range.len());
            let unit =
                |bytes: &[u8]| u16::from_le_bytes([bytes[0], bytes.get(1).copied().unwrap_or(0)]);
            (start..).step_by(width).zip(units.map(unit))
        });
        Some(characters.take(number::<4>(&self.main, 0x4C)?.min(self.main.len())))
    }

    /// A paragraph's begin with the number of its style.
    pub fn paragraph_properties(&self) -> Stretches<'_> {
        self.stretches(Table::ParagraphPages, 13, |record| match number::<1>(record, 0)? {
            0 => record.get(2..2 + number::<1>(record, 1)? * 2),
            words => record.get(1..words * 2),
        })
    }

    pub fn character_properties(&self) -> Stretches<'_> {
        self.stretches(Table::CharacterPages, 1, |record| record.get(1..=number::<1>(record, 0)?))
    }

    fn stretches(
        &self,
        table: Table,
        size: usize,
        unpack: fn(&[u8]) -> Option<&[u8]>,
    ) -> Stretches<'_> {
        let pages = entries(self.table(table), 4).take(self.main.len() / PAGE_BYTES);
        let pages = pages.filter_map(|(_, page)| {
            self.main.chunks_exact(PAGE_BYTES).nth(number::<4>(page, 0)? & 0x3F_FFFF)
        });
        let stretches = pages.flat_map(|page| {
            let index =
                page.get(..4 + usize::from(page[PAGE_BYTES - 1]) * (4 + size)).unwrap_or_default();
            entries(index, size).map(move |(range, entry)| match entry[0] {
                0 => (range, &[][..]),
                word => (range, unpack(&page[usize::from(word) * 2..]).unwrap_or_default()),
            })
        });
        Stretches(stretches.collect())
    }
}

/// Word's usual table: the bounds of all the ranges, then an entry of `size` bytes for each.
fn entries(table: &[u8], size: usize) -> impl Iterator<Item = (Range<usize>, &[u8])> {
    let count = table.len().saturating_sub(4) / (4 + size);
    (0..count).filter_map(move |index| {
        let range = number::<4>(table, index * 4)?..number::<4>(table, index * 4 + 4)?;
        Some((range, table.get(4 + count * 4 + index * size..)?.get(..size)?))
    })
}
