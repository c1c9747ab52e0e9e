//! Finds the tables among the rows in which a page is written.
//!
//! pdfboss reads a table line by line, which mixes up cells of several lines. So such tables, and
//! those that borders mark out, are taken off the page before it is laid out.

use std::ops::Range;

use pdfboss_core::Rect;
use pdfboss_text::{Ruling, TextSpan};

use super::Grid;
use super::cells::Cell;
use super::rows::{self, Row};
use super::rules::Rules;
use super::sheet::{Sheet, Slot};
use crate::pdf::markers::marker;
use crate::pdf::styled::Style;

/// The distances here are from one baseline to the next, in type sizes.
const MAX_ROW_STEP: f32 = 3.2;
const MAX_LABEL_STEP: f32 = 2.2;
/// Checking and placing each one searches the page.
const MAX_TABLES: usize = 64;

/// Each table with its spans, in order.
pub fn find(spans: &[TextSpan], rulings: &[Ruling], styles: &[Style]) -> Vec<(Range<usize>, Grid)> {
    let rules = Rules::new(rulings);
    let rows = rows::of(spans, &rules);
    let (mut found, mut start) = (Vec::new(), 0);
    let mut searches = 0..MAX_TABLES;
    while let Some(first) = (start..rows.len()).find(|index| rows[*index].len() > 1) {
        let range = extent(&rows, start, first, &rules, spans);
        start = range.end;
        let neighbours = [&rows[..range.start], &rows[range.end..]];
        let rows = &rows[range];
        if rows.iter().filter(|row| row.len() > 1).count() < 2 {
            continue;
        }
        let is_walled = rows.iter().all(|row| is_walled(row, &rules));
        let sheet = Sheet::new(rows, is_walled, &rules, spans).filter(is_table);
        let sheet = sheet.filter(|_| searches.next().is_some());
        let cells = || rows.iter().flatten();
        let own = cells()
            .map(|cell| cell.spans.clone())
            .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
        let area = cells().map(|c| Rect::new(c.x, c.bottom, c.end_x, c.top + c.size));
        if let Some(((sheet, own), area)) = sheet.zip(own).zip(area.reduce(Rect::union)) {
            // Rows that are sorted anew may share their spans with a neighbour.
            let is_outside = |cell: &Cell| !own.contains(&cell.spans.start);
            if neighbours.iter().flat_map(|rows| rows.iter().flatten()).all(is_outside) {
                found.push((own, sheet.into_grid(area, styles)));
            }
        }
    }
    found
}

/// The rows of the table whose first row of several cells is `first`. None is before `start`.
fn extent(
    rows: &[Row],
    start: usize,
    first: usize,
    rules: &Rules,
    spans: &[TextSpan],
) -> Range<usize> {
    let is_walled = is_walled(&rows[first], rules);
    let (mut full, mut end) = (&rows[first], first + 1);
    for (index, row) in rows.iter().enumerate().skip(first + 1) {
        let above = &rows[index - 1];
        let Some(step) = step(above, row).filter(|_| reach_over(full, row)) else { break };
        let is_joined = is_walled && share_wall(above, row, rules);
        match &row[..] {
            [_, _, ..] if is_joined || !is_walled && step < MAX_ROW_STEP => {
                if above.len() == 1 && step > MAX_LABEL_STEP && !is_joined {
                    break;
                }
                (full, end) = (row, index + 1);
            }
            [_] if is_joined => end = index + 1,
            // A label over some rows, or the rest of a cell that is written line by line.
            [cell] if !is_walled && step < MAX_LABEL_STEP && fits_column(cell, full) => {
                end += usize::from(end == index && step < 1.5 && cell.starts_small(spans));
            }
            _ => break,
        }
    }
    let is_title = |index: &usize| {
        let (title, row) = (&rows[*index], &rows[index + 1]);
        is_walled && step(title, row).is_some() && share_wall(title, row, rules)
    };
    (start..first).rev().take(2).take_while(is_title).last().unwrap_or(first)..end
}

/// The distance between two rows, if `row` is the lower.
fn step(above: &Row, row: &Row) -> Option<f32> {
    let top = |row: &Row| row.iter().map(|cell| cell.top).fold(f32::MIN, f32::max);
    let bottom = above.iter().map(|cell| cell.bottom).fold(f32::MAX, f32::min);
    (top(row) < top(above) && !row[0].is_apart && !above[0].is_apart)
        .then(|| (bottom - top(row)) / row[0].size)
}

fn reach_over(a: &Row, b: &Row) -> bool {
    let reaches = |a: &Row, b: &Row| b.last().is_some_and(|b| a[0].x < b.end_x + b.size * 8.0);
    reaches(a, b) && reaches(b, a)
}

fn fits_column(cell: &Cell, row: &Row) -> bool {
    let is_prose = cell.lines > 2 || cell.x < row[1].x && cell.end_x > row[1].x;
    let width = |cell: &Cell| cell.end_x - cell.x;
    let widest = row.iter().map(width).fold(cell.size * 20.0, f32::max);
    !is_prose && width(cell) < widest * 1.2 && (cell.size - row[0].size).abs() < 0.6
}

/// Whether a border stands between any two of its cells.
fn is_walled(row: &Row, rules: &Rules) -> bool {
    let wall = |pair: &[Cell]| {
        rules.walls(pair[0].level(), pair[0].end_x - 0.5, pair[1].x + 0.5).next().is_some()
    };
    row.windows(2).all(wall)
}

fn share_wall(above: &Row, row: &Row, rules: &Rules) -> bool {
    let (Some(first), Some(last)) = (row.first(), row.last()) else { return false };
    let high = above.iter().map(|cell| cell.bottom).fold(f32::MIN, f32::max);
    let reach = first.size * 30.0;
    let mut walls = rules.walls(first.level(), first.x - reach, last.end_x + reach);
    walls.any(|wall| wall.to > high)
}

/// Whether this is surely a table, and one that pdfboss may misread. Equations, lists, labelled
/// figures and columns of prose also keep to rows and columns.
fn is_table(sheet: &Sheet) -> bool {
    let (rows, columns) = (sheet.rows.len(), sheet.columns.0.len());
    let slots = || sheet.rows.iter().flatten();
    let signs = |slot: &Slot| slot.first().signs(sheet.spans);
    let is_ruled = (1..rows).any(|row| sheet.ruled_columns(row) * 2 > columns);
    let wraps = sheet.header_rows > 1 || slots().any(|slot| slot.lines() > 1);
    let is_equation = |slot: &&Slot| signs(slot).any(|c| "=⇒⇔∈\u{FFFD}".contains(c));
    let is_mathematics = slots().filter(is_equation).count() * 8 > rows;
    if rows < 2 || !(is_ruled || wraps) {
        return false;
    }
    if sheet.is_walled {
        let has_word = |slot: &Slot| signs(slot).filter(|c| c.is_alphanumeric()).count() > 3;
        return rows > 3 || !is_mathematics && slots().any(has_word);
    }
    let is_item = |row: &&Vec<Slot>| {
        let first: String = signs(&row[0]).take(12).collect();
        row.len() == 2
            && (marker(&format!("{} x", first.trim())).is_some() || first.starts_with('['))
    };
    let size = sheet.rows[0][0].first().size;
    let has_short_column = sheet.columns.0.iter().any(|(left, right)| right - left < size * 12.0);
    let full = sheet.rows.iter().filter(|row| row.len() > 1).count();
    let filled: usize = slots().map(|slot| slot.columns.len()).sum();
    (if is_ruled { wraps || columns > 2 && full > 2 } else { full > 2 && has_short_column })
        && !is_mathematics
        && filled * 5 >= rows * columns * 3
        && full * 2 > rows
        && sheet.rows.iter().filter(is_item).count() * 2 < full
}
