//! Finds the titles, tables and closing notes in a sheet's rows.
//!
//! People leave blank rows both between tables and inside them. Cutting a table in two would turn
//! a row of data into a header, so a gap ends a table only where what follows has its own header.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;
use tp_tree::{Block, Cell, CellContent, plain_text};

use super::grid::Row;
use super::hidden::Hidden;
use super::table::Merges;

/// More lone cells than this above a table are a column of it.
const MAX_TITLE_ROWS: usize = 8;

/// A number of consecutive rows.
pub enum Part {
    /// Each row is one cell of prose.
    Prose(usize),
    Table(usize),
}

pub struct Layout<'a> {
    pub rows: &'a [Row],
    pub merges: &'a Merges,
    pub hidden: &'a Hidden,
}

/// The first and the last column.
type Extent = (u32, u32);

impl Layout<'_> {
    pub fn parts(&self) -> Vec<Part> {
        let mut parts = Vec::new();
        for section in self.sections() {
            let titles = self.title_rows(section.clone());
            let notes = self.closing_notes(section.start + titles..section.end);
            let table = section.len() - titles - notes;
            parts.extend([Part::Prose(titles), Part::Table(table), Part::Prose(notes)]);
        }
        parts
    }

    /// Each is one table with the prose around it.
    fn sections(&self) -> Vec<Range<usize>> {
        let mut sections: Vec<Range<usize>> = Vec::new();
        // Of the open section: its columns, and its last row of several cells.
        let mut open: Option<(Extent, usize)> = None;
        // Lone cells wait here, because they may be the next table's title.
        let mut start = 0;
        for band in self.bands() {
            let is_wide = |row: &usize| self.rows[*row].cells.len() > 1;
            let (Some(first_wide), Some(last_wide)) =
                (band.clone().find(is_wide), band.clone().rfind(is_wide))
            else {
                continue;
            };
            let extent = extent(&self.rows[first_wide..band.end]);
            let continued = open.filter(|&(above, last_row)| {
                !self.begins_table(start, first_wide..band.end, extent, above, last_row)
            });
            match (continued, sections.last_mut()) {
                (Some((above, _)), Some(section)) => {
                    section.end = band.end;
                    open = Some(((above.0.min(extent.0), above.1.max(extent.1)), last_wide));
                }
                _ => {
                    sections.push(start..band.end);
                    open = Some((extent, last_wide));
                }
            }
            start = band.end;
        }
        match sections.last_mut() {
            Some(section) => section.end = self.rows.len(),
            None => sections.push(0..self.rows.len()),
        }
        sections
    }

    /// Runs of rows with no blank row between them and no merged cell reaching out of them.
    fn bands(&self) -> Vec<Range<usize>> {
        let mut bands: Vec<Range<usize>> = Vec::new();
        let mut reach = 0;
        for (number, row) in self.rows.iter().enumerate() {
            match bands.last_mut() {
                Some(band) if self.hidden.blank_rows_between(reach, row.index) == 0 => {
                    band.end += 1
                }
                _ => bands.push(number..number + 1),
            }
            reach = reach.max(self.merges.last_row(row));
        }
        bands
    }

    fn begins_table(
        &self,
        titles_start: usize,
        body: Range<usize>,
        extent: Extent,
        above: Extent,
        last_row_above: usize,
    ) -> bool {
        if extent.0 > above.1 || extent.1 < above.0 {
            return true;
        }
        let [header, first, ..] = &self.rows[body.clone()] else { return false };
        // A header may have a dash in its corner.
        if header.cells.iter().any(is_figure) || header.cells.iter().skip(1).any(is_missing_figure)
        {
            return false;
        }
        let has_figure = |row: &Row, column| row.get(column).is_some_and(is_figure);
        let interrupts_figures =
            header.columns().any(|column| has_figure(&self.rows[last_row_above], column))
                && first.cells.iter().any(is_figure);
        let set_apart = titles_start < body.start || self.gap_above(body.start) > 1;
        let wider = header.first_column() < above.0 || header.last_column() > above.1;
        let heads_figures =
            header.columns().filter(|column| has_figure(first, *column)).count() > 1;
        interrupts_figures || wider || ((set_apart || heads_figures) && extent != above)
    }

    fn title_rows(&self, section: Range<usize>) -> usize {
        let rows = &self.rows[section.clone()];
        let lone = rows.iter().take_while(|row| row.cells.len() == 1).count();
        let Some(header) = rows.get(lone) else { return 0 };
        if lone > MAX_TITLE_ROWS || rows.len() < lone + 2 {
            return 0;
        }
        // A lone cell further right, straight above the table, heads some of its columns.
        let apart = (1..=lone).rfind(|row| self.gap_above(section.start + row) > 0).unwrap_or(0);
        let is_title = |(number, row): &(usize, &Row)| {
            self.merges.last_row(row) < header.index
                && !row.cells.iter().any(is_figure)
                && (*number < apart || row.first_column() <= header.first_column())
        };
        let left = extent(&rows[lone..]).0;
        let titles = rows[..lone].iter().enumerate().take_while(is_title);
        titles.take_while(|(number, row)| *number < apart || row.first_column() <= left).count()
    }

    /// Prose set apart below a table, such as its source.
    ///
    /// A cell that leaves its table loses its column, so one that could be a value stays.
    fn closing_notes(&self, table: Range<usize>) -> usize {
        let rows = &self.rows[table.clone()];
        let is_lone_text = |row: &&Row| matches!(&row.cells[..], [cell] if !is_figure(cell));
        let lone = rows.iter().rev().take_while(is_lone_text).count();
        let (body, below) = rows.split_at(rows.len() - lone);
        if below.is_empty() || body.iter().all(|row| row.cells.len() == 1) {
            return 0;
        }
        let mut longest = FxHashMap::default();
        for row in body {
            for (column, cell) in row.columns().zip(&row.cells) {
                let known = longest.entry(column).or_insert(0);
                *known = text(cell).chars().count().max(*known);
            }
        }
        let is_note = |row: &Row| {
            let (column, text) = (row.first_column(), text(&row.cells[0]));
            longest.get(&column).is_none_or(|longest| text.chars().count() > 2 * longest.max(&10))
                || self.merges.crosses(row, column.saturating_add(1))
                || opens_as_note(&text)
        };
        // The notes begin at the gap above the first of them that has one.
        let mut gap = None;
        for (row, number) in below.iter().zip(table.end - lone..) {
            gap = (self.gap_above(number) > 0).then_some(number).or(gap);
            if let Some(gap) = gap.filter(|_| is_note(row)) {
                return table.end - gap;
            }
        }
        0
    }

    fn gap_above(&self, row: usize) -> usize {
        let Some(above) = row.checked_sub(1).map(|above| &self.rows[above]) else { return 0 };
        self.hidden.blank_rows_between(self.merges.last_row(above), self.rows[row].index)
    }
}

fn extent(rows: &[Row]) -> Extent {
    let widen = |(first, last): Extent, row: &Row| {
        (first.min(row.first_column()), last.max(row.last_column()))
    };
    rows.iter().fold((u32::MAX, 0), widen)
}

/// Whether the cell shows a number, an amount or a date.
pub fn is_figure(cell: &Cell) -> bool {
    matches!(&cell.content, CellContent::Text(text)
        if text.bytes().any(|byte| byte.is_ascii_digit()) && !text.chars().any(char::is_alphabetic))
}

/// What people and formulas write where they have no figure.
fn is_missing_figure(cell: &Cell) -> bool {
    const WORDS: [&str; 10] = ["nan", "n/a", "n.a.", "#n/a", "tbd", "tbc", "null", "-", "–", "—"];
    matches!(&cell.content, CellContent::Text(text)
        if WORDS.iter().any(|word| text.eq_ignore_ascii_case(word)))
}

/// As "Source: the census", "Notes:" and "* estimated" do.
fn opens_as_note(text: &str) -> bool {
    text.starts_with(['*', '†', '※'])
        || text.ends_with(':')
        || text.contains(": ")
        || text.contains('：')
}

fn text(cell: &Cell) -> Cow<'_, str> {
    match &cell.content {
        CellContent::Text(text) => text.as_str().into(),
        CellContent::Blocks(blocks) => {
            let words = |block: &Block| match block {
                Block::Paragraph(inlines) => plain_text(inlines),
                _ => String::new(),
            };
            blocks.iter().map(words).collect::<String>().into()
        }
    }
}
