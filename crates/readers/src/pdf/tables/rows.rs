//! Cuts a page's text into rows of cells, by the order in which it is written.
//!
//! Programs write a table cell by cell. So the pen moving right opens a cell, moving down continues
//! one, and moving back to the left opens a row. A paragraph comes out as a row of one cell.

use pdfboss_text::TextSpan;

use super::cells::{Cell, phrases};
use super::columns::MAX_COLUMNS;
use super::rules::Rules;

/// The distances here are in type sizes.
const MAX_LINE_STEP: f32 = 1.7;
/// Between the paragraphs of a cell that has borders.
const MAX_WALLED_STEP: f32 = 4.0;
/// How far above the cells before it a cell of the same row may end.
const MAX_RISE: f32 = 5.0;

/// How many rows back a cell that is written late may belong.
const MAX_SPANNED: usize = 16;

pub type Row = Vec<Cell>;

pub fn of(spans: &[TextSpan], rules: &Rules) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    let mut phrases = phrases(spans, 0..spans.len(), rules).into_iter().peekable();
    while let Some(phrase) = phrases.next() {
        let next = phrases.peek();
        match rows.last_mut().filter(|row| !phrase.is_apart && !row[0].is_apart) {
            Some(row) if is_under(row, &phrase, rules) && !opens_row(row, &phrase, next, spans) => {
                if let Some(cell) = row.last_mut() {
                    cell.take(&phrase);
                    (cell.bottom, cell.lines) = (phrase.bottom, cell.lines + 1);
                }
            }
            Some(row) if is_beside(row, &phrase, next) => row.push(phrase),
            _ => rows.push(vec![phrase]),
        }
    }
    let mut mended = Vec::with_capacity(rows.len());
    for mut row in rows {
        raise_late_cell(&mut row, &mut mended);
        // The next column of the page also begins to the right and above.
        let is_far = |pair: &[Cell]| pair[1].bottom - pair[0].top > pair[0].size * MAX_RISE;
        let rest = row.windows(2).position(is_far).map(|last| row.split_off(last + 1));
        for row in [row].into_iter().chain(rest).filter(|row| !row.is_empty()) {
            match by_lines(&row, spans, rules) {
                Some(lines) => mended.extend(lines),
                None => mended.push(row),
            }
        }
    }
    mended
}

/// Moves a row's first cell to the earlier row that it is level with. typst, for one, writes a cell
/// that spans rows with the last of them.
fn raise_late_cell(row: &mut Row, above: &mut [Row]) {
    let cell = &row[0];
    if cell.is_apart || row.get(1).is_some_and(|next| next.top > cell.top - cell.size) {
        return;
    }
    let start = above.len().saturating_sub(MAX_SPANNED);
    let recent = &mut above[start..];
    // The next column of the page is level with them too.
    let is_within = |row: &Row| row.len() > 1 && row.last().is_some_and(|last| cell.x < last.end_x);
    let has_room = |row: &&mut Row| {
        (row[0].top - cell.top).abs() < 1.0
            && row.len() < MAX_COLUMNS
            && !row[0].is_apart
            && !row.iter().any(|other| other.overlaps(cell))
    };
    if recent.iter().any(is_within)
        && let Some(level) = recent.iter_mut().rev().find(has_room)
    {
        level.insert(level.partition_point(|other| other.x < cell.x), row.remove(0));
    }
}

/// People type a table's rows as the lines of one row's cells. Figures under each other show it.
fn by_lines(row: &Row, spans: &[TextSpan], rules: &Rules) -> Option<Vec<Row>> {
    if row.len() < 2 || row.iter().filter(|cell| cell.lines > 1).count() < 2 {
        return None;
    }
    let cells: Vec<_> = row.iter().map(|cell| phrases(spans, cell.spans.clone(), rules)).collect();
    let figures = |lines: &Vec<Cell>| lines.iter().filter(|line| line.is_figure(spans)).count();
    if cells.iter().map(|lines| figures(lines).saturating_sub(1)).sum::<usize>() < 2 {
        return None;
    }
    let mut lines = cells.concat();
    lines.sort_by(|a, b| b.top.total_cmp(&a.top));
    let rows = lines.chunk_by_mut(|a, b| a.top - b.top < a.size * 0.5).map(|row| {
        row.sort_by(|a, b| a.x.total_cmp(&b.x));
        row.to_vec()
    });
    Some(rows.collect())
}

fn is_under(row: &Row, phrase: &Cell, rules: &Rules) -> bool {
    let [before @ .., cell] = &row[..] else { return false };
    let step = (cell.bottom - phrase.top) / cell.size;
    let is_walled = || {
        let left = before.last().map_or(cell.x - cell.size, |before| before.end_x);
        let (near, far) = (cell.end_x.min(phrase.end_x), cell.x.max(phrase.x));
        rules.walls(phrase.level(), left, phrase.x).any(|wall| wall.to > cell.bottom)
            && rules.walls(phrase.level(), near, far).next().is_none()
    };
    // An underline is no longer than its text.
    let is_parted = || {
        (rules.across(phrase.middle(), phrase.level(), cell.bottom))
            .any(|rule| rule.from < cell.x - 1.0 || rule.to > cell.end_x + cell.size * 0.4)
    };
    step > 0.55
        && before.last().is_none_or(|before| phrase.x > before.end_x)
        && (step < MAX_LINE_STEP && cell.overlaps(phrase) || step < MAX_WALLED_STEP && is_walled())
        && !is_parted()
}

/// Whether `phrase`, though it stands under the row's last cell, begins a row with `next`.
fn opens_row(row: &Row, phrase: &Cell, next: Option<&Cell>, spans: &[TextSpan]) -> bool {
    let [before @ .., cell] = &row[..] else { return false };
    let Some(next) = next.filter(|next| next.x > phrase.end_x) else { return false };
    let rise = (next.top - phrase.top) / phrase.size;
    let ends_above = |cell: &Cell| cell.bottom > phrase.top + phrase.size * 0.5;
    rise > -0.5 && next.x < cell.end_x && before.is_empty()
        || rise.abs() < 0.3
            && before.iter().rev().take(8).all(ends_above)
            && !(before.is_empty() && phrase.starts_small(spans))
}

fn is_beside(row: &Row, phrase: &Cell, next: Option<&Cell>) -> bool {
    let reach = phrase.size * 0.8;
    let is_level = row.iter().rev().take(8).any(|cell| phrase.top > cell.bottom - reach);
    // A cell that spans rows may be centred in them, and the next row then begins no lower.
    let spans_rows = || next.is_some_and(|next| next.x < phrase.x && next.top > phrase.top - reach);
    row.last().is_some_and(|last| phrase.x > last.end_x) && (is_level || spans_rows())
}
