//! Places the cells of a table in its columns, and settles which of them are one.

use std::ops::Range;

use pdfboss_core::Rect;
use pdfboss_text::TextSpan;
use tp_tree::Inline;

use super::cells::{self, Cell};
use super::columns::{Columns, Extent, MAX_COLUMNS, MAX_HEADER_ROWS};
use super::rows::Row;
use super::rules::Rules;
use super::{Grid, GridCell};
use crate::pdf::lines::{self, Line};
use crate::pdf::markers::marker;
use crate::pdf::styled::Style;

pub struct Slot {
    pub columns: Range<usize>,
    /// Several where the table is written line by line.
    pub cells: Vec<Cell>,
    rows: usize,
}

pub struct Sheet<'a> {
    pub rows: Vec<Vec<Slot>>,
    pub columns: Columns,
    pub spans: &'a [TextSpan],
    /// Whether borders part all cells from their neighbours in the row.
    pub is_walled: bool,
    pub header_rows: usize,
    rules: &'a Rules,
}

impl Slot {
    pub fn first(&self) -> &Cell {
        &self.cells[0]
    }

    pub fn lines(&self) -> usize {
        self.cells.iter().map(|cell| cell.lines).sum()
    }

    pub fn is_figure(&self, spans: &[TextSpan]) -> bool {
        self.first().is_figure(spans)
    }
}

pub fn slot_at(row: &[Slot], column: usize) -> Option<&Slot> {
    row.iter().find(|slot| slot.columns.contains(&column))
}

impl<'a> Sheet<'a> {
    /// `None` where the cells do not keep to columns.
    pub fn new(
        rows: &[Row],
        is_walled: bool,
        rules: &'a Rules,
        spans: &'a [TextSpan],
    ) -> Option<Self> {
        let extent = |cell: &Cell| if is_walled { room(cell, rules) } else { (cell.x, cell.end_x) };
        let extents: Vec<Vec<_>> =
            rows.iter().map(|row| row.iter().map(extent).collect()).collect();
        let columns = if is_walled {
            let mut narrowest = extents.concat();
            narrowest.sort_by(|a, b| (a.1 - a.0).total_cmp(&(b.1 - b.0)));
            Columns::set_by(narrowest)
        } else {
            Columns::of_rows(&extents)
        };
        let slot = |(cell, extent): (&Cell, &Extent)| Slot {
            columns: columns.under(*extent),
            cells: vec![cell.clone()],
            rows: 1,
        };
        let slots = |(row, extents): (&Row, &Vec<_>)| row.iter().zip(extents).map(slot).collect();
        let rows: Vec<Vec<Slot>> = rows.iter().zip(&extents).map(slots).collect();
        let is_orderly = |row: &Vec<Slot>| {
            row.iter().all(|slot| !slot.columns.is_empty())
                && row.is_sorted_by(|a, b| a.columns.end <= b.columns.start)
        };
        if columns.0.len() > MAX_COLUMNS || !rows.iter().all(is_orderly) {
            return None;
        }
        let mut sheet = Self { rows, columns, spans, is_walled, rules, header_rows: 1 };
        sheet.header_rows = super::header::settle(&mut sheet).min(MAX_HEADER_ROWS);
        sheet.join_lines();
        sheet.span_rows();
        Some(sheet)
    }

    /// Whether a rule parts `row` from the one above, in `column`.
    pub fn is_ruled(&self, row: usize, column: usize) -> bool {
        let cells = |row: usize| self.rows[row].iter().flat_map(|slot| &slot.cells);
        let high = cells(row - 1).map(|cell| cell.bottom).fold(f32::MIN, f32::max);
        let low = cells(row).map(Cell::level).fold(f32::MIN, f32::max);
        let (left, right) = self.columns.0[column];
        let mut rules = self.rules.across(self.columns.middle(column), low, high);
        rules.any(|rule| rule.to - rule.from > right - left + 0.5)
    }

    pub fn ruled_columns(&self, row: usize) -> usize {
        (0..self.columns.0.len()).filter(|column| self.is_ruled(row, *column)).count()
    }

    /// Joins the rows that are only further lines of the cells above them.
    fn join_lines(&mut self) {
        let is_open = |row: usize| row > 0 && self.ruled_columns(row) == 0;
        let mut joins: Vec<bool> = (0..self.rows.len()).map(is_open).collect();
        let ruled = joins.iter().skip(1).filter(|is_open| !**is_open).count();
        let is_lattice = ruled > 1 && ruled * 3 >= joins.len();
        for (row, joins) in joins.iter_mut().enumerate() {
            *joins = *joins
                && row != self.header_rows
                && (row < self.header_rows || self.continues(row, is_lattice));
        }
        let (mut joined, header_rows) = (Vec::<Vec<Slot>>::new(), self.header_rows);
        for (index, (row, joins)) in
            std::mem::take(&mut self.rows).into_iter().zip(joins).enumerate()
        {
            match joined.last_mut().filter(|above| joins && have_same_columns(above, &row)) {
                Some(above) => {
                    row.into_iter().for_each(|slot| add_line(above, slot));
                    self.header_rows -= usize::from(index < header_rows);
                }
                None => joined.push(row),
            }
        }
        self.rows = joined;
    }

    fn continues(&self, row: usize, is_lattice: bool) -> bool {
        let (above, row) = (&self.rows[row - 1], &self.rows[row]);
        let is_tight = |upper: &Cell, cell: &Cell| upper.bottom - cell.top < cell.size * 1.5;
        let goes_on = |slot: &Slot| match slot_at(above, slot.columns.start) {
            Some(upper) if !is_tight(upper.first(), slot.first()) => false,
            _ if is_lattice && self.is_walled => {
                !slot.is_figure(self.spans) || slot_at(above, slot.columns.start).is_none()
            }
            Some(_) => !slot.is_figure(self.spans),
            None => false,
        };
        let is_partial = row.len().min(above.len()) < self.columns.0.len();
        let is_marked = is_lattice && (self.is_walled || row[0].columns.start > 0)
            || row.iter().all(|slot| slot.first().starts_small(self.spans));
        is_partial && is_marked && row.iter().all(goes_on)
    }

    /// A cell reaches down into the empty places under it that no rule parts from it, where rules
    /// part its neighbours.
    fn span_rows(&mut self) {
        for row in 0..self.rows.len() {
            for index in 0..self.rows[row].len() {
                let columns = self.rows[row][index].columns.clone();
                let is_free = |lower: &usize| {
                    columns.clone().all(|column| slot_at(&self.rows[*lower], column).is_none())
                        && !self.is_ruled(*lower, columns.start)
                        && (*lower < self.header_rows
                            || self.is_walled && self.ruled_columns(*lower) > 0)
                };
                self.rows[row][index].rows +=
                    (row + 1..self.rows.len()).take_while(is_free).count();
            }
        }
    }

    pub fn into_grid(self, area: Rect, styles: &[Style]) -> Grid {
        // By column: the first row that no cell from above reaches into.
        let mut free = vec![0; self.columns.0.len()];
        let mut rows = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            let mut cells = Vec::new();
            for (column, free) in free.iter_mut().enumerate() {
                let Some(slot) = slot_at(row, column) else {
                    cells.extend((*free <= index).then(GridCell::default));
                    continue;
                };
                *free = index + slot.rows;
                if slot.columns.start == column {
                    let (colspan, rowspan) = (slot.columns.len() as u32, slot.rows as u32);
                    cells.push(GridCell { line: self.text(slot, styles), colspan, rowspan });
                }
            }
            rows.push(cells);
        }
        Grid { area, header_rows: self.header_rows, rows }
    }

    /// Its lines, with a soft break where one wraps.
    fn text(&self, slot: &Slot, styles: &[Style]) -> Line {
        let phrases = |cell: &Cell| cells::phrases(self.spans, cell.spans.clone(), self.rules);
        let line = |phrase: Cell| lines::of_phrase(&self.spans[phrase.spans], styles);
        let mut lines = slot.cells.iter().flat_map(phrases).filter_map(line);
        let mut all = lines.next().unwrap_or_default();
        let mut above = all.y;
        for line in lines {
            let is_apart = marker(&line.text).is_some() || above - line.y > line.size * 1.7;
            let joint = if is_apart { Inline::LineBreak } else { Inline::SoftBreak };
            all.content.push(joint, &Style::default());
            all.content.append(line.content);
            all.text.extend([" ", &line.text]);
            (all.x, all.end_x, above) = (all.x.min(line.x), all.end_x.max(line.end_x), line.y);
        }
        all
    }
}

/// The space between a cell's borders, or its text's own edge where there is none.
fn room(cell: &Cell, rules: &Rules) -> Extent {
    const INSET: f32 = 2.0;
    let left = rules.walls(cell.level(), f32::MIN, cell.x + 0.5).next_back();
    let right = rules.walls(cell.level(), cell.end_x - 0.5, f32::MAX).next();
    let left = left.map_or(cell.x, |wall| wall.at + INSET);
    (left, right.map_or(cell.end_x, |wall| wall.at - INSET).max(left))
}

fn have_same_columns(above: &[Slot], row: &[Slot]) -> bool {
    let agree = |a: &Range<usize>, b: &Range<usize>| a == b || a.end <= b.start || b.end <= a.start;
    row.iter().all(|slot| above.iter().all(|upper| agree(&upper.columns, &slot.columns)))
}

fn add_line(row: &mut Vec<Slot>, line: Slot) {
    match row.binary_search_by_key(&line.columns.start, |slot| slot.columns.start) {
        Ok(index) => row[index].cells.extend(line.cells),
        Err(index) => row.insert(index, line),
    }
}
