//! Builds the tree from office_oxide's elements and the outline's entries.

use std::collections::{BTreeSet, VecDeque};

use office_oxide::ir::{
    self, Element, InlineContent, ParagraphAlignment, TextSpan, UnderlineStyle, VerticalAlign,
};
use tp_office::docx::{Headings, Role, Type, target};
use tp_office::flow::{Flow, Marker, Position};
use tp_office::line::Line;
use tp_office::merged_cells::TableBuilder;
use tp_tree::{Align, Block, Inline, Mark, Marks, Receipt, Result, Text};

use super::key::{Key, is_counted};
use super::outline::{Asides, Entry, Insert, Outline};
use crate::word::{self, Paragraph};

const DEFAULT_SIZE: u32 = 20;

/// What the inserts so far have said about the text that follows.
#[derive(Clone, Copy, Default)]
struct Change {
    marks: Marks,
    is_hidden: bool,
}

pub struct Reader<'a> {
    pub receipt: &'a mut Receipt,
    /// For each sort of note, its notes' indices among the document's.
    pub notes: [Vec<usize>; 3],
    pub unmarked_notes: BTreeSet<usize>,
    /// How many have a mark that is hidden or deleted.
    pub hidden_notes: usize,
    outline: Outline,
    asides: Asides,
    headings: Headings,
    line: Line,
    /// How many tables and asides are open.
    depth: usize,
    is_cell_ended: bool,
}

impl<'a> Reader<'a> {
    pub fn new(outline: Outline, asides: Asides, receipt: &'a mut Receipt) -> Self {
        Self {
            receipt,
            notes: Default::default(),
            unmarked_notes: BTreeSet::new(),
            hidden_notes: 0,
            outline,
            asides,
            headings: Headings::default(),
            line: Line::default(),
            depth: 0,
            is_cell_ended: false,
        }
    }

    pub fn body<'e>(&mut self, elements: impl Iterator<Item = &'e Element>) -> Result<Vec<Block>> {
        let mut flow = Flow::default();
        elements.into_iter().try_for_each(|element| self.element(element, &mut flow))?;
        self.pass(self.outline.0.len(), &mut flow);
        let mut blocks = flow.finish();
        self.headings.promote(&mut blocks, self.receipt);
        Ok(blocks)
    }

    /// A note, a text box or a header, which stand outside the outline.
    pub fn aside(&mut self, elements: &[Element]) -> Result<Vec<Block>> {
        let outline = std::mem::take(&mut self.outline);
        let blocks = self.inner(elements);
        self.outline = outline;
        blocks
    }

    fn inner(&mut self, elements: &[Element]) -> Result<Vec<Block>> {
        let mut flow = Flow::default();
        self.depth += 1;
        for element in elements {
            self.element(element, &mut flow)?;
        }
        if !std::mem::take(&mut self.is_cell_ended) {
            self.wordless(true, &mut flow);
        }
        self.depth -= 1;
        Ok(flow.finish())
    }

    fn element(&mut self, element: &Element, flow: &mut Flow) -> Result<()> {
        match element {
            Element::Paragraph(paragraph) => {
                self.paragraph(&paragraph.content, Paragraph::default(), flow)
            }
            Element::Heading(heading) => {
                self.paragraph(
                    &heading.content,
                    Paragraph { role: Role::Heading(heading.level), ..Paragraph::default() },
                    flow,
                );
            }
            Element::List(list) => self.list(list, 0, flow),
            Element::Table(table) => {
                self.wordless(false, flow);
                self.table(table)?.into_iter().for_each(|block| _ = flow.push(block));
            }
            Element::TextBox(text_box) => {
                self.aside(&text_box.content)?.into_iter().for_each(|block| flow.attach(block))
            }
            _ => {}
        }
        Ok(())
    }

    fn list(&mut self, list: &ir::List, level: u8, flow: &mut Flow) {
        for (number, item) in (list.start_number.unwrap_or(1)..=u32::MAX).zip(&list.items) {
            if let [Element::Paragraph(paragraph), ..] = &item.content[..] {
                let marker =
                    Some(if list.ordered { Marker::Number(number) } else { Marker::Bullet });
                let known =
                    Paragraph { marker, position: Position::level(level), ..Paragraph::default() };
                self.paragraph(&paragraph.content, known, flow);
            }
            if let Some(nested) = &item.nested {
                self.list(nested, level.saturating_add(1), flow);
            }
        }
    }

    fn table(&mut self, source: &ir::Table) -> Result<Vec<Block>> {
        let mut table = TableBuilder::default();
        // By column: how many more rows a cell from above covers there, and how wide it is.
        let mut hanging: Vec<(u32, usize)> = Vec::new();
        for row in &source.rows {
            let (mut cells, mut column) = (row.cells.iter(), 0);
            loop {
                if let Some((rows @ 1.., span)) = hanging.get_mut(column) {
                    *rows -= 1;
                    column += *span;
                    self.inner(&[])?;
                    if !table.merge_up() {
                        table.cell(Vec::new(), *span as u32, Align::Default);
                    }
                    continue;
                }
                let Some(cell) = cells.next() else { break };
                let span = cell.col_span.clamp(1, tp_tree::Table::MAX_COLSPAN);
                table.cell(self.inner(&cell.content)?, span, alignment(cell));
                hanging.resize(hanging.len().max(column + 1), (0, 1));
                hanging[column] = (cell.row_span.saturating_sub(1), span as usize);
                column += span as usize;
            }
            table.end_row(row.is_header)?;
        }
        Ok(table.finish())
    }

    /// Adds the next paragraphs that hold only pictures or marks, up to the end of the cell.
    fn wordless(&mut self, in_table: bool, flow: &mut Flow) {
        while let Some(entry) = self.outline.take_wordless(in_table) {
            let ends_cell = entry.ends_cell;
            self.add(&[], entry, flow);
            if ends_cell {
                break;
            }
        }
    }

    /// Adds the pictures and marks of the next `count` entries, for which there is no text.
    fn pass(&mut self, count: usize, flow: &mut Flow) {
        for _ in 0..count {
            if let Some(entry) = self.outline.0.pop_front() {
                self.add(&[], entry, flow);
            }
        }
    }

    /// `known` is what office_oxide says of it, which counts where the outline has no entry.
    fn paragraph(&mut self, content: &[InlineContent], known: Paragraph, flow: &mut Flow) {
        let mut key = Key::default();
        spans(content).for_each(|span| key.add_text(&span.text));
        if !key.has_text {
            return;
        }
        let found = self.outline.find(&key).and_then(|before| {
            self.pass(before, flow);
            self.outline.0.pop_front()
        });
        let Paragraph { role, marker, position, .. } = known;
        let entry = found.unwrap_or_else(|| {
            let count = spans(content)
                .flat_map(|span| span.text.chars())
                .filter(|sign| is_counted(*sign))
                .count();
            let inserts = self
                .asides
                .0
                .get_mut(&(key, count))
                .and_then(VecDeque::pop_front)
                .unwrap_or_default();
            Entry { role, marker, position, inserts, ..Entry::default() }
        });
        self.is_cell_ended = entry.ends_cell;
        self.add(content, entry, flow);
    }

    fn add(&mut self, content: &[InlineContent], entry: Entry, flow: &mut Flow) {
        let Entry { role, marker, position, inserts, floating, .. } = entry;
        let mut inserts = inserts.into_iter().peekable();
        let (mut count, mut change, mut set) = (0, Change::default(), Type::default());
        self.line.verbatim = role == Role::Code;
        for inline in content {
            let InlineContent::Text(span) = inline else {
                if !change.is_hidden {
                    self.line.line_break();
                }
                continue;
            };
            let size = span.font_size_half_pt.unwrap_or(DEFAULT_SIZE).min(255) as u8;
            word::measure(&mut set, &span.text, size, span.bold);
            self.line.link_to(link(span).as_ref());
            let (marks, mut start) = (marks(span), 0);
            for (at, sign) in span.text.char_indices() {
                if inserts.peek().is_none() {
                    break;
                }
                let is_due = |(place, insert): &(usize, Insert)| {
                    *place <= count && (is_counted(sign) || insert.clings())
                };
                while let Some((_, insert)) = inserts.next_if(is_due) {
                    self.text(&span.text[std::mem::replace(&mut start, at)..at], marks, change);
                    self.insert(insert, &mut change);
                }
                count += usize::from(is_counted(sign));
            }
            self.text(&span.text[start..], marks, change);
        }
        self.line.link_to(None);
        inserts.for_each(|(_, insert)| self.insert(insert, &mut change));
        // A bookmark with nothing beside it waits for the next paragraph.
        if !self.line.is_blank() {
            let paragraph = Paragraph { role, marker, position, set, content: self.line.finish() };
            paragraph.add_to(flow, (self.depth == 0).then_some(&mut self.headings));
        }
        floating.into_iter().for_each(|graphic| flow.attach(word::block(vec![graphic])));
    }

    fn text(&mut self, text: &str, marks: Marks, change: Change) {
        if !change.is_hidden {
            self.line.text(text, marks.union(change.marks));
        }
    }

    fn insert(&mut self, insert: Insert, change: &mut Change) {
        match insert {
            Insert::Note { sort, number, is_shown } => {
                if let Some(&index) = self.notes[sort as usize].get(number) {
                    let is_first = self.unmarked_notes.remove(&index);
                    match is_shown {
                        true => self.line.between(Inline::FootnoteRef(index)),
                        false => self.hidden_notes += usize::from(is_first),
                    }
                }
            }
            Insert::Graphic(graphic, _) => self.line.between(graphic),
            Insert::Space => self.line.text(" ", Marks::NONE),
            Insert::Anchor(name) => self.line.anchor(&name),
            Insert::Marks(marks) => change.marks = marks,
            Insert::Hidden(is_hidden) => change.is_hidden = is_hidden,
        }
    }
}

fn spans(content: &[InlineContent]) -> impl Iterator<Item = &TextSpan> {
    content.iter().filter_map(|inline| match inline {
        InlineContent::Text(span) => Some(span),
        _ => None,
    })
}

fn link(span: &TextSpan) -> Option<Text> {
    target(Some(span.hyperlink.as_deref()?), None)
}

fn marks(span: &TextSpan) -> Marks {
    let mut marks = Marks::NONE;
    marks.set(Mark::Strong, span.bold);
    marks.set(Mark::Emphasis, span.italic);
    marks.set(Mark::Strike, span.strikethrough);
    marks.set(Mark::Underline, !matches!(span.underline, None | Some(UnderlineStyle::None)));
    marks.set(Mark::Highlight, span.highlight.is_some());
    marks.set(Mark::Superscript, span.vertical_align == Some(VerticalAlign::Superscript));
    marks.set(Mark::Subscript, span.vertical_align == Some(VerticalAlign::Subscript));
    marks
}

fn alignment(cell: &ir::TableCell) -> Align {
    let Some(Element::Paragraph(first)) = cell.content.first() else { return Align::Default };
    match first.alignment {
        Some(ParagraphAlignment::Center) => Align::Center,
        Some(ParagraphAlignment::Right) => Align::Right,
        _ => Align::Default,
    }
}
