//! Tables: those that we find by the order of their cells, and those that pdfboss finds.

mod cells;
mod columns;
mod header;
mod regrid;
mod rows;
mod rules;
mod sheet;
mod written;

use pdfboss_core::Rect;
use pdfboss_output as layout;
use pdfboss_text::TextSpan;
use tp_tree::{Block, Cell, Mark, Table};

use crate::pdf::lines::{self, Line, Piece};
use crate::pdf::markers::{is_bullet, is_label, is_marker};
use crate::pdf::styled::Style;
pub use regrid::{is_rebuilt_with, rebuild};
pub use written::find;

pub struct Grid {
    pub area: Rect,
    header_rows: usize,
    pub rows: Vec<Vec<GridCell>>,
}

pub struct GridCell {
    pub line: Line,
    colspan: u32,
    rowspan: u32,
}

impl Default for GridCell {
    fn default() -> Self {
        Self { line: Line::default(), colspan: 1, rowspan: 1 }
    }
}

impl Grid {
    pub fn new(rows: Vec<Vec<layout::Cell>>, mut area: Rect, styles: &[Style]) -> Self {
        let cell = |cell: layout::Cell| GridCell {
            line: cell.line.map(|line| lines::line(&line, styles)).unwrap_or_default(),
            colspan: cell.colspan.max(1).into(),
            rowspan: cell.rowspan.max(1).into(),
        };
        let mut rows: Vec<Vec<_>> =
            rows.into_iter().map(|row| row.into_iter().map(cell).collect()).collect();
        rows.retain(|row| filled(row).next().is_some());
        let is_page_turned = area.x0.min(area.y0) < 0.0;
        // The area is that of the rules, and cells may stand outside those. Turned lines have
        // coordinates of their own, below or left of the page.
        for line in rows
            .iter()
            .flat_map(|row| filled(row))
            .filter(|line| is_page_turned || line.x.min(line.y) >= 0.0)
        {
            area = area.union(Rect::new(line.x, line.y, line.end_x, line.y + line.size * 0.5));
        }
        Self { area, header_rows: 1, rows }
    }

    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.rows.iter().flat_map(|row| filled(row))
    }

    /// A numbered heading just above a table lines up with its columns, and so becomes its first row.
    pub fn take_heading(&mut self) -> Option<Line> {
        let [first, second, ..] = &self.rows[..] else { return None };
        let [number, title] = filled(first).collect::<Vec<_>>()[..] else { return None };
        let is_like_next = filled(second).next().is_some_and(|next| is_label(&next.text));
        if !is_label(&number.text) || !title.content.is_bold() || is_like_next {
            return None;
        }
        let heading = number.clone().joined(title.clone());
        self.area.y1 = self.area.y1.min(heading.y - heading.size * 0.2);
        self.rows.remove(0);
        Some(heading)
    }

    /// Whether the first row is short titles side by side.
    fn has_header(&self) -> bool {
        let is_title = |cell: &Line| cell.text.len() < 30 && !is_label(&cell.text);
        self.rows.first().is_some_and(|row| filled(row).count() > 1 && filled(row).all(is_title))
    }

    /// Aligned code, a list with hanging markers and a lone row only look like tables.
    pub fn into_pieces(self) -> Vec<Piece> {
        if let Some(items) = self.side_by_side_items() {
            return items.into_iter().map(Piece::Line).collect();
        }
        let is_item = |row: &Vec<GridCell>| match filled(row).collect::<Vec<_>>()[..] {
            [marker, _] => is_bullet(&marker.text),
            ref cells => cells.len() == 1,
        };
        let is_listing =
            self.lines().all(Line::is_code) && self.rows.iter().any(|row| filled(row).count() == 1);
        if self.rows.len() > 1 && !self.rows.iter().all(is_item) && !is_listing {
            return vec![Piece::Table(self)];
        }

        let rows = self.rows.iter().filter_map(|row| filled(row).cloned().reduce(Line::joined));
        rows.map(Piece::Line).collect()
    }

    /// The items of a few lists that stand beside each other, list by list.
    fn side_by_side_items(&self) -> Option<Vec<Line>> {
        let cells = || self.lines();
        let markers = cells().filter(|cell| is_marker(&cell.text)).count();
        let widest = self.rows.iter().map(|row| filled(row).count()).max()?;
        if markers * 3 < cells().count()
            || widest > 6
            || !cells().any(|cell| is_bullet(&cell.text))
            || self
                .rows
                .iter()
                .any(|row| filled(row).last().is_some_and(|last| is_marker(&last.text)))
        {
            return None;
        }
        let mut items = Vec::new();
        for row in &self.rows {
            let row: Vec<_> = filled(row).collect();
            let parts = row.chunk_by(|_, next| !is_marker(&next.text));
            items.extend(
                parts.filter_map(|part| part.iter().copied().cloned().reduce(Line::joined)),
            );
        }
        items.sort_by_key(|item| ((item.x - self.area.x0) / self.area.width() * 3.0) as i32);
        Some(items)
    }

    fn columns(&self) -> u32 {
        let widths = self.rows.iter().take(8).map(|row| row.iter().map(|cell| cell.colspan).sum());
        widths.max().unwrap_or(0)
    }

    /// Takes the rows of `next`, which opens the following page, if it is the same table.
    pub fn continue_with(&mut self, next: &mut Self) -> bool {
        let same = |(a, b): &(&Vec<GridCell>, &Vec<GridCell>)| {
            filled(a).map(|line| &line.text).eq(filled(b).map(|line| &line.text))
        };
        let repeated = self.rows.iter().zip(&next.rows).take(3).take_while(same).count();
        let is_bold = |row: &Vec<GridCell>| filled(row).all(|line| line.content.is_bold());
        let aligned = self.rows.last().zip(next.rows.first()).is_some_and(|(above, below)| {
            !is_bold(below)
                && above.iter().zip(below).all(
                    |(GridCell { line: a, .. }, GridCell { line: b, .. })| {
                        a.text.is_empty() || b.text.is_empty() || a.x < b.end_x && b.x < a.end_x
                    },
                )
        });
        let continues = self.columns() == next.columns() && (repeated > 0 || aligned);
        if continues {
            // A single header row is the common case; more are dropped only above further rows.
            let header = if repeated < next.rows.len() { repeated } else { repeated.min(1) };
            self.rows.extend(next.rows.drain(..).skip(header));
        }
        continues
    }

    pub fn into_block(self) -> Block {
        let row = |(index, cells): (usize, Vec<GridCell>)| {
            let cell = |GridCell { line, colspan, rowspan }| {
                let content = if index < self.header_rows {
                    line.content.without(Mark::Strong)
                } else {
                    line.content
                };
                Cell { colspan, rowspan, ..vec![Block::Paragraph(content.into_inlines())].into() }
            };
            cells.into_iter().map(cell).collect()
        };
        let rows = self.rows.into_iter().enumerate().map(row).collect();
        Block::Table(Box::new(Table { header_rows: self.header_rows, rows, ..Table::default() }))
    }
}

fn is_figure(signs: impl Iterator<Item = char>) -> bool {
    let mut has_digit = false;
    signs.inspect(|c| has_digit |= c.is_ascii_digit()).all(|c| !c.is_alphabetic()) && has_digit
}

fn filled(row: &[GridCell]) -> impl Iterator<Item = &Line> {
    row.iter().map(|cell| &cell.line).filter(|line| !line.text.is_empty())
}

/// A tagged file marks a repeated header row as it does a running header, and pdfboss would take it
/// out of its table. Unlike a running header, it has no subtype and stands right above the content.
pub fn restore_repeated_header(spans: &mut [TextSpan]) {
    let content = spans.iter().filter(|span| span.artifact.is_none());
    let top = content.map(|span| span.y).fold(f32::MIN, f32::max);
    for span in spans {
        let is_near = (0.0..span.size * 2.5).contains(&(span.y - top));
        span.artifact.take_if(|artifact| is_near && artifact.subtype.is_none());
    }
}
