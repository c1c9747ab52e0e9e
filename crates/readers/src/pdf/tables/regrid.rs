//! Rebuilds a table from where its words stand, when its drawn lines part fewer rows or columns than it has.
//!
//! pdfboss follows the lines. An invoice in a frame, or a table ruled only between groups of rows,
//! would then have many values in one cell, and no way to tell which belongs to which.

use pdfboss_core::{Point, Rect};
use pdfboss_text::TextSpan;

use super::columns::{Columns, MAX_COLUMNS};
use super::{Grid, GridCell};
use crate::pdf::lines::{self, Line, Piece};
use crate::pdf::markers::is_label;
use crate::pdf::styled::Style;

/// A gap of this many type sizes is wider than any between words.
const COLUMN_GAP: f32 = 1.0;
const FIGURE_GAP: f32 = 0.55;

/// Words with no wide gap between them.
type Phrase<'a> = Vec<&'a TextSpan>;

/// `None` where the grid is right as it is.
pub fn rebuild(grid: &Grid, spans: &[TextSpan], styles: &[Style]) -> Option<Vec<Piece>> {
    let rows = rows(spans, grid.area);
    if rows.is_empty() || rows.iter().any(|row| row.len() > MAX_COLUMNS) {
        return None;
    }
    let lines = || {
        rows.iter()
            .map(|row| row.iter().filter_map(|phrase| line(phrase, styles)).collect::<Vec<_>>())
    };
    let columns = grid
        .rows
        .iter()
        .map(|row| row.iter().filter(|cell| !cell.line.text.is_empty()).count())
        .max()?;
    let wider = rows.iter().filter(|row| row.len() > columns).count();
    let has_figures =
        |row: &&Vec<Phrase>| row.iter().filter(|phrase| is_figure(phrase)).count() > 1;
    let has_digits = |row: &&Vec<GridCell>| {
        row.iter().any(|cell| cell.line.text.contains(|c: char| c.is_ascii_digit()))
    };
    let is_stacked =
        rows.iter().filter(has_figures).count() > grid.rows.iter().filter(has_digits).count() + 1;
    let is_text = |row: &Vec<Phrase>| match &row[..] {
        [first, _] => {
            is_label(first.iter().map(|span| span.text.as_str()).collect::<String>().trim())
        }
        phrases => phrases.len() < 2,
    };
    // A box around a list or a note is no table. Narrow cells leave no gaps either, but hold no sentences.
    let has_sentences = grid.rows.iter().flatten().any(|cell| cell.line.text.len() > 40);
    if (has_sentences || columns < 2) && rows.iter().all(is_text) && !grid.has_header() {
        return Some(
            lines()
                .filter_map(|row| row.into_iter().reduce(Line::joined))
                .map(Piece::Line)
                .collect(),
        );
    }
    (wider > 1 && wider * 4 >= rows.len() || is_stacked)
        .then(|| pieces(lines().collect(), grid.area))
}

fn is_figure(phrase: &Phrase) -> bool {
    super::is_figure(phrase.iter().flat_map(|span| span.text.chars()))
}

/// Whether rebuilding the table in `area` reads `span`.
pub fn is_rebuilt_with(span: &TextSpan, area: Rect) -> bool {
    span.rotate == 0
        && area.contains(Point::new((span.x + span.end_x) / 2.0, span.y + span.size * 0.3))
        && !span.text.trim().is_empty()
}

/// The phrases in `area`, by baseline from the top.
fn rows(spans: &[TextSpan], area: Rect) -> Vec<Vec<Phrase<'_>>> {
    let mut inside: Vec<_> = spans.iter().filter(|span| is_rebuilt_with(span, area)).collect();
    inside.sort_by(|a, b| b.y.total_cmp(&a.y));
    let (mut rows, mut rest) = (Vec::new(), &mut inside[..]);
    while let Some(&first) = rest.first() {
        let count = rest
            .iter()
            .take_while(|span| first.y - span.y < first.size.max(span.size) * 0.7)
            .count();
        let row;
        (row, rest) = rest.split_at_mut(count.max(1));
        row.sort_by(|a, b| a.x.total_cmp(&b.x));
        rows.push(row.chunk_by(|a, b| is_one_phrase(a, b)).map(<[_]>::to_vec).collect());
    }
    rows
}

fn is_one_phrase(left: &TextSpan, right: &TextSpan) -> bool {
    let are_figures = left.text.ends_with(|c: char| c.is_ascii_digit())
        && right.text.starts_with(|c: char| c.is_ascii_digit());
    right.x - left.end_x < left.size * if are_figures { FIGURE_GAP } else { COLUMN_GAP }
}

fn line(phrase: &Phrase, styles: &[Style]) -> Option<Line> {
    let spans: Vec<TextSpan> = phrase.iter().copied().cloned().collect();
    lines::of_phrase(&spans, styles)
}

/// Rows of several phrases make a table, which a blank line or a line of prose ends.
fn pieces(rows: Vec<Vec<Line>>, area: Rect) -> Vec<Piece> {
    let is_prose = |row: &[Line]| matches!(row, [line] if line.end_x - line.x > area.width() * 0.5 || line.content.is_bold() && line.x > area.x0 + area.width() * 0.25);
    let belongs = |above: &Vec<Line>, below: &Vec<Line>| {
        let is_near =
            above.first().zip(below.first()).is_some_and(|(a, b)| a.y - b.y < a.size * 2.3);
        is_near && !is_prose(above) && !is_prose(below)
    };
    let mut pieces = Vec::new();
    for group in rows.chunk_by(belongs) {
        let (titles, table) = group.split_at(group.iter().take_while(|row| row.len() < 2).count());
        let (loose, table) = if table.len() > 1 { (titles, Some(table)) } else { (group, None) };
        pieces.extend(
            loose
                .iter()
                .filter_map(|row| row.iter().cloned().reduce(Line::joined))
                .map(Piece::Line),
        );
        pieces.extend(table.map(|rows| Piece::Table(grid(rows, area))));
    }
    pieces
}

fn grid(rows: &[Vec<Line>], area: Rect) -> Grid {
    let extents = |row: &Vec<Line>| row.iter().map(|line| (line.x, line.end_x)).collect();
    let columns = Columns::of_rows(&rows.iter().map(extents).collect::<Vec<_>>());
    let row = |phrases: &Vec<Line>| {
        let mut cells: Vec<GridCell> = columns.0.iter().map(|_| GridCell::default()).collect();
        for phrase in phrases {
            let index = columns.under((phrase.x, phrase.end_x)).start.min(cells.len() - 1);
            cells[index].line = std::mem::take(&mut cells[index].line).joined(phrase.clone());
        }
        cells
    };
    let heights = || rows.iter().flatten().map(|line| line.y);
    let (y0, y1) = (heights().fold(area.y1, f32::min), heights().fold(area.y0, f32::max));
    Grid { area: Rect { y0, y1, ..area }, header_rows: 1, rows: rows.iter().map(row).collect() }
}
