//! Walks the file's own text to make the outline.

use std::ops::Range;

use rustc_hash::FxHashMap;
use tp_office::docx::anchor_name;
use tp_office::flow::Position;
use tp_tree::{Marks, ReadOptions, Receipt};

use super::binary::{File, Run, Story, Table, counted_units};
use super::graphics::Graphics;
use super::look::Look;
use super::numbering::Numbering;
use super::outline::{Asides, Entry, Insert, NoteSort, Outline};
use super::setting::Setting;
use super::styles::Styles;
use crate::legacy::utf16;

pub struct Survey<'a, 'b> {
    file: &'a File,
    styles: &'a Styles<'a>,
    options: &'a ReadOptions,
    receipt: &'b mut Receipt,
    numbering: Numbering,
    /// By the paragraph's properties, which few paragraphs have to themselves.
    settings: FxHashMap<&'a [u8], Setting>,
    outline: Outline,
    open: Open,
    look: Look,
}

/// The paragraph so far.
#[derive(Default)]
struct Open {
    entry: Entry,
    has_shown_text: bool,
    marks: Marks,
    is_hidden: bool,
    follows_space: bool,
    /// For each open field, whether its code is still being read.
    fields: Vec<bool>,
    codes: usize,
}

impl Open {
    fn insert(&mut self, insert: Insert) {
        self.entry.inserts.push((self.entry.count, insert));
    }

    fn add(&mut self, units: &[u16]) {
        let is_space = |unit: Option<&u16>| matches!(unit, Some(..=0x20 | 0xA0));
        if is_space(units.first()) && !self.follows_space {
            let mut here =
                self.entry.inserts.iter().rev().take_while(|(at, _)| *at == self.entry.count);
            if here.any(|(_, insert)| matches!(insert, Insert::Graphic(_, true))) {
                self.insert(Insert::Space);
            }
        }
        let count = self.entry.key.add_units(units);
        self.entry.count += count;
        self.has_shown_text |= count > 0 && !self.is_hidden;
        self.follows_space = is_space(units.last());
    }
}

impl<'a, 'b> Survey<'a, 'b> {
    pub fn new(
        file: &'a File,
        styles: &'a Styles,
        options: &'a ReadOptions,
        receipt: &'b mut Receipt,
    ) -> Self {
        let numbering = Numbering::read(file);
        let (settings, outline, open, look) = Default::default();
        Self { file, styles, options, receipt, numbering, settings, outline, open, look }
    }

    pub fn body(&mut self, graphics: &mut Graphics) -> Outline {
        self.walk(self.file.story(Story::Body), placed_inserts(self.file), Some(graphics))
    }

    pub fn asides(&mut self) -> Asides {
        let mut asides = Asides::default();
        let places =
            self.file.story(Story::Footnotes).start..self.file.story(Story::HeaderTextBoxes).end;
        for Entry { key, count, inserts, .. } in self.walk(places, Vec::new(), None).0 {
            asides.0.entry((key, count)).or_default().push_back(inserts);
        }
        asides
    }

    fn walk(
        &mut self,
        places: Range<usize>,
        placed: Vec<(usize, Insert)>,
        mut graphics: Option<&mut Graphics>,
    ) -> Outline {
        let mut placed = placed.into_iter().peekable();
        for Run { mut places, properties } in self.file.runs(places) {
            self.take_look(places.start, properties);
            while !places.is_empty() {
                while let Some((_, mut insert)) = placed.next_if(|(at, _)| *at <= places.start) {
                    // Old versions of Word hide every comment's mark.
                    if let Insert::Note {
                        sort: NoteSort::Footnote | NoteSort::Endnote,
                        is_shown,
                        ..
                    } = &mut insert
                    {
                        *is_shown = self.look.is_shown(self.options);
                    }
                    self.open.insert(insert);
                }
                let end = placed.peek().map_or(places.end, |(at, _)| places.end.min(*at));
                let (place, unit) = (places.start, self.file.text[places.start]);
                places.start = self.advance(place..end);
                match (unit, &mut graphics) {
                    // The next paragraph has a style of its own.
                    (0x07 | 0x0C | 0x0D, _) if !places.is_empty() => {
                        self.take_look(places.start, properties)
                    }
                    _ if self.open.codes > 0 || !self.look.is_shown(self.options) => {}
                    (0x08, Some(graphics)) => {
                        self.open.entry.floating.extend(graphics.floating(place, self.receipt))
                    }
                    (0x01 | 0x14 | 0x15, Some(graphics)) => {
                        let Some(graphic) = graphics.at(place, properties, self.receipt) else {
                            continue;
                        };
                        let follows_space = std::mem::take(&mut self.open.follows_space);
                        self.open.insert(Insert::Graphic(graphic, follows_space));
                    }
                    _ => {}
                }
            }
        }
        self.open = Open::default();
        std::mem::take(&mut self.outline)
    }

    fn take_look(&mut self, place: usize, properties: &[u8]) {
        let look = Look::at(place, properties, self.file, self.styles);
        look.report(std::mem::replace(&mut self.look, look), self.options, self.receipt);
        let styled = look.style.map_or(Marks::NONE, |style| self.styles.marks(style, properties));
        // office_oxide formats only the body.
        let is_aside = place >= self.file.story(Story::Footnotes).start;
        let own = [look.script.filter(|_| is_aside), look.change.filter(|_| self.options.review)];
        let marks = own.into_iter().flatten().fold(styled, Marks::with);
        if std::mem::replace(&mut self.open.marks, marks) != marks {
            self.open.insert(Insert::Marks(marks));
        }
        let is_hidden = look.is_given(self.options) && !look.is_shown(self.options);
        if std::mem::replace(&mut self.open.is_hidden, is_hidden) != is_hidden {
            self.open.insert(Insert::Hidden(is_hidden));
        }
    }

    /// Takes the text up to the first control character of `places`, or that character. Returns where it stopped.
    fn advance(&mut self, places: Range<usize>) -> usize {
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
            _ if open.codes > 0 || !self.look.is_given(self.options) => {}
            0x20.. => open.add(&units[..length]),
            0x09 | 0x0B => open.add(&units[..1]),
            0x1E => open.add(&[b'-'.into()]),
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
            .or_insert_with(|| Setting::of(properties, self.styles));
        let Open { mut entry, has_shown_text, .. } = std::mem::take(&mut self.open);
        (entry.in_table, entry.ends_cell) =
            (setting.in_table, mark == 0x07 || setting.ends_inner_cell);
        if has_shown_text || self.look.is_shown(self.options) {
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
            file.places(table, size).enumerate().map(|(index, place)| {
                (place, Insert::Note { sort, number: index, is_shown: true })
            }),
        );
    }
    let first = file.table(Table::BookmarkNames).get(6..).and_then(counted_units);
    let names = std::iter::successors(first, |(_, rest)| counted_units(rest));
    let anchors = names.map(|(name, _)| Insert::Anchor(anchor_name(&utf16(name))));
    inserts.extend(file.places(Table::BookmarkStarts, 4).zip(anchors));
    inserts.sort_by_key(|(place, _)| *place);
    inserts
}
