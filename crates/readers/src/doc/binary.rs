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
    Anchors = 40,
    EndnoteMarks = 46,
    Drawings = 50,
    TextBoxes = 56,
    Lists = 73,
    ListOverrides = 74,
}

/// The parts of the text, in the order in which they follow one another.
#[derive(Clone, Copy)]
pub enum Story {
    Body = 0,
    Footnotes = 1,
    Headers = 2,
    Endnotes = 5,
    TextBoxes = 6,
    HeaderTextBoxes = 7,
}

const WORD_97: usize = 0xC0;
const PAGE_BYTES: usize = 512;

pub type Container<'a> = CfbReader<Cursor<&'a [u8]>>;

#[derive(Default)]
pub struct File {
    pub main: Vec<u8>,
    tables: Vec<u8>,
    /// All the stories. Beyond ASCII a unit says only whether it is a space.
    pub text: Vec<u16>,
    pieces: Vec<Piece>,
    character_properties: Stretches,
    paragraph_properties: Stretches,
}

/// Text that is stored in one stretch of the stream.
struct Piece {
    places: Range<usize>,
    offset: usize,
    /// Of each character, in bytes.
    width: usize,
}

pub struct Run<'a> {
    pub places: Range<usize>,
    pub properties: &'a [u8],
}

/// The bytes of a UTF-16 string that begins with its length, and what follows it.
pub fn counted_units(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    bytes.get(2..)?.split_at_checked(number::<2>(bytes, 0)? * 2)
}

/// Ranges of the stream: one of text, and the one that holds its properties.
type Stretches = Vec<(Range<usize>, Range<usize>)>;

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
    pub fn open(container: &mut Container) -> Option<Self> {
        let main = container.open_stream("WordDocument").ok()?;
        number::<2>(&main, 2).filter(|version| *version >= WORD_97)?;
        let name = if number::<2>(&main, 0x0A)? & 0x200 == 0 { "0Table" } else { "1Table" };
        let tables = container.open_stream(name).ok()?;
        let mut file = Self { main, tables, ..Self::default() };
        (file.text, file.pieces) = file.read_text()?;
        file.character_properties =
            file.stretches(Table::CharacterPages, 1, |record| Some(1..1 + number::<1>(record, 0)?));
        file.paragraph_properties =
            file.stretches(Table::ParagraphPages, 13, |record| match number::<1>(record, 0)? {
                0 => Some(2..2 + number::<1>(record, 1)? * 2),
                words => Some(1..words * 2),
            });
        Some(file)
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

    pub fn story(&self, story: Story) -> Range<usize> {
        let length = |index: usize| number::<4>(&self.main, 0x4C + index * 4).unwrap_or(0);
        let start = (0..story as usize).map(length).sum();
        start..start + length(story as usize)
    }

    /// Cuts `places` wherever the properties of the characters change.
    pub fn runs(&self, mut places: Range<usize>) -> impl Iterator<Item = Run<'_>> {
        std::iter::from_fn(move || {
            let start = places.clone().next()?;
            let (end, properties) = self.stretch(&self.character_properties, start)?;
            places.start = end.min(places.end);
            Some(Run { places: start..places.start, properties })
        })
    }

    /// Whether the paragraph ends at `place`, and its properties, which begin with the number of its style.
    pub fn paragraph(&self, place: usize) -> (bool, &[u8]) {
        let (end, properties) = self.stretch(&self.paragraph_properties, place).unwrap_or_default();
        (end <= place + 1, properties)
    }

    /// The properties at `place`, and the place up to which they surely hold.
    fn stretch(&self, stretches: &Stretches, place: usize) -> Option<(usize, &[u8])> {
        let piece =
            self.pieces.get(self.pieces.partition_point(|piece| piece.places.end <= place))?;
        let offset = piece.offset + (place - piece.places.start) * piece.width;
        let (end, properties) =
            match stretches.get(stretches.partition_point(|(text, _)| text.end <= offset)) {
                Some((text, properties)) if text.contains(&offset) => {
                    (text.end, &self.main[properties.clone()])
                }
                _ => (offset + 1, &[][..]),
            };
        Some((piece.places.end.min(place + (end - offset).div_ceil(piece.width)), properties))
    }

    fn read_text(&self) -> Option<(Vec<u16>, Vec<Piece>)> {
        const IS_NARROW: usize = 1 << 30;
        /// An ellipsis in Windows' code page, and a line end in Unicode.
        const ELLIPSIS: u8 = 0x85;
        let mut table = self.table(Table::Pieces);
        while table.first() == Some(&1) {
            table = table.get(3 + number::<2>(table, 1)?..)?;
        }
        let (mut text, mut pieces) = (Vec::new(), Vec::new());
        for (places, piece) in entries(table.get(5..)?, 8) {
            let (start, offset) = (text.len(), number::<4>(piece, 2)?);
            let (offset, width) =
                if offset & IS_NARROW == 0 { (offset, 2) } else { ((offset ^ IS_NARROW) / 2, 1) };
            let bytes = self.main.get(offset..).unwrap_or_default();
            let count = places.len().min(self.main.len() - start);
            if width == 1 {
                text.extend(
                    bytes
                        .iter()
                        .take(count)
                        .map(|&byte| u16::from(if byte == ELLIPSIS { 0xB7 } else { byte })),
                );
            } else {
                text.extend(
                    bytes.as_chunks().0.iter().take(count).map(|unit| u16::from_le_bytes(*unit)),
                );
            }
            pieces.push(Piece { places: start..text.len(), offset, width });
        }
        Some((text, pieces))
    }

    /// `unpack` says where the properties stand in a record.
    fn stretches(
        &self,
        table: Table,
        size: usize,
        unpack: fn(&[u8]) -> Option<Range<usize>>,
    ) -> Stretches {
        let mut stretches = Stretches::new();
        for (_, entry) in entries(self.table(table), 4).take(self.main.len() / PAGE_BYTES) {
            let start = (number::<4>(entry, 0).unwrap_or(0) & 0x3F_FFFF) * PAGE_BYTES;
            let Some(page) = self.main.get(start..start + PAGE_BYTES) else { continue };
            let index = page.get(..4 + usize::from(page[PAGE_BYTES - 1]) * (4 + size));
            stretches.extend(entries(index.unwrap_or_default(), size).map(|(text, entry)| {
                let at = usize::from(entry[0]) * 2;
                let found =
                    unpack(&page[at..]).filter(|found| at > 0 && at + found.end <= PAGE_BYTES);
                (text, found.map_or(0..0, |found| start + at + found.start..start + at + found.end))
            }));
        }
        stretches
    }
}

/// Word's usual table: the bounds of all the ranges, then an entry of `size` bytes for each.
pub fn entries(table: &[u8], size: usize) -> impl Iterator<Item = (Range<usize>, &[u8])> {
    let count = table.len().saturating_sub(4) / (4 + size);
    (0..count).filter_map(move |index| {
        let range = number::<4>(table, index * 4)?..number::<4>(table, index * 4 + 4)?;
        Some((range, table.get(4 + count * 4 + index * size..)?.get(..size)?))
    })
}
