//! What office_oxide leaves out of each paragraph of the body, and the means to find that paragraph again.

use std::collections::VecDeque;

use office_oxide::cfb::{BlipImage, extract_blip_images};
use tp_office::docx::{Role, anchor_name};
use tp_office::flow::{Marker, Position};
use tp_tree::{Mark, Marks, NoteKind, ReadOptions, Receipt, Text};

use super::binary::{File, Table, property, string};
use super::numbering::{INDENT, Numbering};
use super::styles::Styles;
use crate::legacy::number;
use crate::word;

const DELETED: usize = 0x0800;
const INSERTED: usize = 0x0801;
const FORM_DATA: usize = 0x0806;
const OBJECT: usize = 0x080A;
const HIDDEN: usize = 0x083C;
const PICTURE_OFFSET: usize = 0x6A03;
const IN_TABLE: usize = 0x2416;
const ROW_ENDS: [usize; 2] = [0x2417, 0x244C];
const INNER_CELL_END: usize = 0x244B;
const LIST_LEVEL: usize = 0x260A;
const LIST: usize = 0x460B;

/// How far ahead a paragraph is looked for.
const LOOKAHEAD: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum NoteSort {
    Footnote,
    Endnote,
    Comment,
}

pub enum Insert {
    /// With its place among the notes of its sort.
    Note(NoteSort, usize),
    Picture(BlipImage),
    Anchor(Text),
    /// What character styles and tracked changes add to the text from here on.
    Marks(Marks),
}

/// The start of a paragraph's text, in the characters that every encoding agrees on.
#[derive(Default, PartialEq)]
pub struct Key {
    start: [u8; 24],
    length: usize,
    pub has_text: bool,
}

impl Key {
    pub fn push(&mut self, sign: char) {
        self.has_text |= is_counted(sign);
        if let Some(slot) = self.start.get_mut(self.length).filter(|_| sign.is_ascii_alphanumeric())
        {
            (*slot, self.length) = (sign.to_ascii_lowercase() as u8, self.length + 1);
        }
    }
}

/// Whether `sign` counts towards the place of an insert.
pub fn is_counted(sign: char) -> bool {
    sign > ' ' && !sign.is_whitespace() && sign != '\u{AD}'
}

#[derive(Default)]
pub struct Entry {
    key: Key,
    pub role: Role,
    pub marker: Option<Marker>,
    pub position: Position,
    /// Each after so many counted characters.
    pub inserts: Vec<(usize, Insert)>,
    in_table: bool,
    pub ends_cell: bool,
}

#[derive(Default)]
pub struct Outline(VecDeque<Entry>);

impl Outline {
    pub fn read(bytes: &[u8], options: &ReadOptions, receipt: &mut Receipt) -> Option<Self> {
        let file = File::open(bytes)?;
        let (paragraphs, runs) = (file.paragraph_properties(), file.character_properties());
        let (styles, mut numbering) = (Styles::read(&file), Numbering::read(&file));
        let mut placed = placed_inserts(&file).into_iter().peekable();
        let (mut outline, mut entry, mut count) = (Self::default(), Entry::default(), 0);
        let (mut run, mut look, mut marks) = ((0..0, &[][..]), Look::default(), Marks::NONE);
        // For each open field, whether its code is still being read.
        let (mut fields, mut codes) = (Vec::new(), 0);
        let mut picture_budget = file.data.len();
        for (place, (offset, unit)) in file.characters()?.enumerate() {
            if !run.0.contains(&offset) {
                run = runs.at(offset);
                let before = std::mem::replace(&mut look, Look::of(run.1));
                look.report(before, options, receipt);
                let styled = styles.marks(run.1);
                let next =
                    look.change.filter(|_| options.review).map_or(styled, |mark| styled.with(mark));
                if std::mem::replace(&mut marks, next) != next {
                    entry.inserts.push((count, Insert::Marks(next)));
                }
            }
            let is_shown = codes == 0 && look.is_shown(options);
            while let Some((_, insert)) = placed.next_if(|(at, _)| *at <= place) {
                entry.inserts.push((count, insert));
            }
            match unit {
                0x13 => {
                    fields.push(true);
                    codes += 1;
                }
                0x14 => codes -= usize::from(fields.last_mut().is_some_and(std::mem::take)),
                0x15 => codes -= usize::from(fields.pop() == Some(true)),
                0x07 | 0x0C | 0x0D => {
                    let (extent, properties) = paragraphs.at(offset);
                    // A page break stands inside a paragraph, and a section break ends one.
                    if unit == 0x0C && extent.end > offset + 2 {
                        continue;
                    }
                    let has = |code| styles.property(properties, code) == Some(1);
                    let mut ended = std::mem::take(&mut entry);
                    (ended.in_table, ended.ends_cell) =
                        (has(IN_TABLE), unit == 0x07 || has(INNER_CELL_END));
                    if is_shown || count > 0 {
                        ended.describe(properties, &styles, &mut numbering);
                    }
                    outline.0.extend((!ROW_ENDS.into_iter().any(has)).then_some(ended));
                    entry
                        .inserts
                        .extend((marks != Marks::NONE).then_some((0, Insert::Marks(marks))));
                    count = 0;
                    fields.fill(false);
                    codes = 0;
                }
                _ if !is_shown => {}
                0x01 => entry.inserts.extend(
                    picture(&file.data, run.1, &mut picture_budget)
                        .map(|found| (count, Insert::Picture(found))),
                ),
                0xDC00..0xE000 => {}
                _ => {
                    let sign = if unit == 0x1E {
                        '-'
                    } else {
                        char::from_u32(unit.into()).unwrap_or('\u{FFFD}')
                    };
                    entry.key.push(sign);
                    count += usize::from(is_counted(sign));
                }
            }
        }
        Some(outline)
    }

    /// The entry of the paragraph with `key`, and those before it.
    pub fn take(&mut self, key: &Key) -> Option<(Vec<Entry>, Entry)> {
        let index = self.0.iter().take(LOOKAHEAD).position(|entry| entry.key == *key)?;
        Some((self.0.drain(..index).collect(), self.0.pop_front()?))
    }

    /// The next entry with no text, such as a picture's, if it stands in a table or not as `in_table` says.
    pub fn take_wordless(&mut self, in_table: bool) -> Option<Entry> {
        self.0.pop_front_if(|entry| !entry.key.has_text && entry.in_table == in_table)
    }
}

impl Entry {
    fn describe(&mut self, properties: &[u8], styles: &Styles, numbering: &mut Numbering) {
        let get = |code| styles.property(properties, code);
        let (list, level) = (get(LIST).unwrap_or(0), get(LIST_LEVEL).unwrap_or(0));
        let numbered = numbering.next(list, level as u8);
        let (marker, list_indent) = numbered.map_or((None, None), |it| (it.marker, it.indent));
        let signed = |indent: usize| i32::from(indent as i16);
        let own_indent = INDENT.iter().find_map(|code| property(properties.get(2..)?, *code));
        let indent = own_indent
            .map(signed)
            .or(list_indent)
            .or_else(|| INDENT.into_iter().find_map(get).map(signed));
        self.position = Position { list, level: level as u8, indent: indent.unwrap_or(0) };
        (self.role, self.marker) = (styles.role(properties), marker);
    }
}

/// Whether a run of characters is seen.
#[derive(Clone, Copy, Default)]
struct Look {
    hidden: bool,
    change: Option<Mark>,
}

impl Look {
    fn of(changes: &[u8]) -> Self {
        let has = |code| matches!(property(changes, code), Some(1 | 0x81));
        let change =
            if has(DELETED) { Some(Mark::Strike) } else { has(INSERTED).then_some(Mark::Inserted) };
        Self { hidden: has(HIDDEN), change }
    }

    fn is_shown(self, options: &ReadOptions) -> bool {
        (!self.hidden || options.hidden) && (self.change != Some(Mark::Strike) || options.review)
    }

    fn report(self, before: Self, options: &ReadOptions, receipt: &mut Receipt) {
        let begins_hidden = self.hidden && !before.hidden && !options.hidden;
        let begins_change =
            self.change.is_some() && self.change != before.change && !options.review;
        receipt.count(NoteKind::Hidden, word::HIDDEN_TEXT, "", begins_hidden.into());
        receipt.count(NoteKind::Hidden, word::ACCEPTED_CHANGES, "", begins_change.into());
    }
}

/// Notes' marks and bookmarks, by their places in the text.
fn placed_inserts(file: &File) -> Vec<(usize, Insert)> {
    let mut inserts = Vec::new();
    for (sort, table, size) in [
        (NoteSort::Footnote, Table::FootnoteMarks, 2),
        (NoteSort::Endnote, Table::EndnoteMarks, 2),
        (NoteSort::Comment, Table::CommentMarks, 30),
    ] {
        inserts.extend(
            file.places(table, size)
                .enumerate()
                .map(|(index, place)| (place, Insert::Note(sort, index))),
        );
    }
    let first = file.table(Table::BookmarkNames).get(6..).and_then(string);
    let names = std::iter::successors(first, |(_, rest)| string(rest));
    let anchors = names.map(|(name, _)| Insert::Anchor(anchor_name(&name)));
    inserts.extend(file.places(Table::BookmarkStarts, 4).zip(anchors));
    inserts.sort_by_key(|(place, _)| *place);
    inserts
}

/// A picture in the line is a header, a shape, and a store entry that holds its bytes.
///
/// `budget` keeps a file from multiplying one picture by naming it again and again.
fn picture(data: &[u8], changes: &[u8], budget: &mut usize) -> Option<BlipImage> {
    const STORE_ENTRY: usize = 0xF007;
    if [FORM_DATA, OBJECT].iter().any(|code| property(changes, *code) == Some(1)) {
        return None;
    }
    let record = data.get(property(changes, PICTURE_OFFSET)?..)?;
    let mut rest = record.get(number::<2>(record, 4)?..number::<4>(record, 0)?)?;
    *budget = budget.checked_sub(rest.len() / 16)?;
    while number::<2>(rest, 2)? != STORE_ENTRY {
        rest = rest.get(number::<4>(rest, 4)?.checked_add(8)?..)?;
    }
    extract_blip_images(rest.get(44 + number::<1>(rest, 41)?..)?).into_iter().next()
}
