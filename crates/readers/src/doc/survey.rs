//! Walks the file's own text to make the outline.

use std::ops::Range;

use rustc_hash::FxHashMap;
use tp_office::docx::{Role, anchor_name};
use tp_office::flow::Position;
use tp_tree::{Marks, ReadOptions, Receipt};

use super::binary::{File, Run, Story, Table, string};
use super::graphics::Graphics;
use super::look::Look;
use super::numbering::{INDENT, Numbering};
use super::outline::{Entry, Insert, NoteSort, Outline};
use super::properties::property;
use super::styles::Styles;

const IN_TABLE: usize = 0x2416;
const ROW_ENDS: [usize; 2] = [0x2417, 0x244C];
const INNER_CELL_END: usize = 0x244B;
const LIST_LEVEL: usize = 0x260A;
const LIST: usize = 0x460B;

pub fn outline<'a>(
    file: &'a File,
    graphics: &mut Graphics<'a>,
    options: &ReadOptions,
    receipt: &mut Receipt,
) -> Outline {
    let mut survey = Survey {
        file,
        graphics,
        options,
        receipt,
        styles: Styles::read(file),
        numbering: Numbering::read(file),
        settings: FxHashMap::default(),
        outline: Outline::default(),
        open: Open::default(),
        look: Look::default(),
        marks: Marks::NONE,
    };
    let mut placed = placed_inserts(file).into_iter().peekable();
    for Run { mut places, properties } in file.runs(file.story(Story::Body)) {
        survey.begin_run(properties);
        while !places.is_empty() {
            while let Some((_, insert)) = placed.next_if(|(at, _)| *at <= places.start) {
                survey.open.insert(insert);
            }
            let end = placed.peek().map_or(places.end, |(at, _)| places.end.min(*at));
            places.start = survey.advance(places.start..end, properties);
        }
    }
    survey.outline
}

struct Survey<'a, 'b> {
    file: &'a File,
    graphics: &'b mut Graphics<'a>,
    options: &'b ReadOptions,
    receipt: &'b mut Receipt,
    styles: Styles<'a>,
    numbering: Numbering,
    /// By the paragraph's properties, which few paragraphs have to themselves.
    settings: FxHashMap<&'a [u8], Setting>,
    outline: Outline,
    open: Open,
    look: Look,
    marks: Marks,
}

/// The paragraph so far.
#[derive(Default)]
struct Open {
    entry: Entry,
    count: usize,
    follows_space: bool,
    /// For each open field, whether its code is still being read.
    fields: Vec<bool>,
    codes: usize,
}

impl Open {
    fn insert(&mut self, insert: Insert) {
        self.entry.inserts.push((self.count, insert));
    }

    fn add(&mut self, units: &[u16]) {
        let is_space = |unit: Option<&u16>| matches!(unit, Some(..=0x20 | 0xA0));
        if is_space(units.first()) && !self.follows_space {
            let mut here = self.entry.inserts.iter().rev().take_while(|(at, _)| *at == self.count);
            if here.any(|(_, insert)| matches!(insert, Insert::Graphic(_, true))) {
                self.insert(Insert::Space);
            }
        }
        self.count += self.entry.key.add_units(units);
        self.follows_space = is_space(units.last());
    }
}

impl Survey<'_, '_> {
    fn begin_run(&mut self, properties: &[u8]) {
        let before = std::mem::replace(&mut self.look, Look::of(properties));
        self.look.report(before, self.options, self.receipt);
        let styled =
            self.look.style.map_or(Marks::NONE, |style| self.styles.marks(style, properties));
        let marks = self
            .look
            .change
            .filter(|_| self.options.review)
            .map_or(styled, |mark| styled.with(mark));
        if std::mem::replace(&mut self.marks, marks) != marks {
            self.open.insert(Insert::Marks(marks));
        }
    }

    fn is_shown(&self) -> bool {
        self.open.codes == 0 && self.look.is_shown(self.options)
    }

    /// Takes the text up to the first control character of `places`, or that character. Returns where it stopped.
    fn advance(&mut self, places: Range<usize>, run: &[u8]) -> usize {
        let (place, units) = (places.start, &self.file.text[places]);
        let length = units.iter().position(|unit| *unit < 0x20).unwrap_or(units.len());
        let open = &mut self.open;
        match units[0] {
            0x13 => {
                open.fields.push(true);
                open.codes += 1;
            }
            0x14 => open.codes -= usize::from(open.fields.last_mut().is_some_and(std::mem::take)),
            0x15 => open.codes -= usize::from(open.fields.pop() == Some(true)),
            0x07 | 0x0C | 0x0D => self.end_paragraph(place),
            _ => {}
        }
        match units[0] {
            _ if !self.is_shown() => {}
            0x20.. => self.open.add(&units[..length]),
            0x09 | 0x0B => self.open.add(&units[..1]),
            0x1E => self.open.add(&[b'-'.into()]),
            0x08 => self.open.entry.floating.extend(self.graphics.floating(place, self.receipt)),
            0x01 | 0x14 | 0x15 => {
                if let Some(graphic) = self.graphics.at(place, run, self.receipt) {
                    let follows_space = std::mem::take(&mut self.open.follows_space);
                    self.open.insert(Insert::Graphic(graphic, follows_space));
                }
            }
            _ => {}
        }
        place + length.max(1)
    }

    fn end_paragraph(&mut self, place: usize) {
        let (mark, (ends_here, properties)) = (self.file.text[place], self.file.paragraph(place));
        // A page break stands inside a paragraph, and a section break ends one.
        if mark == 0x0C && !ends_here {
            return;
        }
        let setting = *self
            .settings
            .entry(properties)
            .or_insert_with(|| Setting::of(properties, &self.styles));
        let is_shown = self.is_shown();
        let Open { mut entry, count, .. } = std::mem::take(&mut self.open);
        (entry.in_table, entry.ends_cell) =
            (setting.in_table, mark == 0x07 || setting.ends_inner_cell);
        if is_shown || count > 0 {
            let Setting { role, list, level, .. } = setting;
            let numbered = self.numbering.next(list, level);
            let (marker, list_indent) = numbered.map_or((None, None), |it| (it.marker, it.indent));
            let indent = setting.own_indent.or(list_indent).or(setting.style_indent).unwrap_or(0);
            (entry.role, entry.marker, entry.position) =
                (role, marker, Position { list, level, indent });
        }
        if !setting.ends_row {
            self.outline.0.push_back(entry);
        }
        if self.marks != Marks::NONE {
            self.open.insert(Insert::Marks(self.marks));
        }
    }
}

/// What a paragraph's properties and its style say together.
#[derive(Clone, Copy)]
struct Setting {
    role: Role,
    list: usize,
    level: u8,
    own_indent: Option<i32>,
    style_indent: Option<i32>,
    in_table: bool,
    ends_inner_cell: bool,
    ends_row: bool,
}

impl Setting {
    fn of(properties: &[u8], styles: &Styles) -> Self {
        let get = |code| styles.property(properties, code);
        // Only a paragraph itself can say that it is in a table.
        let own = |code| property(properties.get(2..)?, code);
        let has = |code| own(code) == Some(1);
        let signed = |indent: usize| i32::from(indent as i16);
        Self {
            role: styles.role(properties),
            list: get(LIST).unwrap_or(0),
            level: get(LIST_LEVEL).unwrap_or(0) as u8,
            own_indent: INDENT.into_iter().find_map(own).map(signed),
            style_indent: INDENT.into_iter().find_map(get).map(signed),
            in_table: has(IN_TABLE),
            ends_inner_cell: has(INNER_CELL_END),
            ends_row: ROW_ENDS.into_iter().any(has),
        }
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
