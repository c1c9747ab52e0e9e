//! Tables as pdfboss finds them, joined where they run over a page.

use pdfboss_core::Rect;
use pdfboss_output as layout;
use tp_tree::{Block, Cell, Mark, Table};

use super::lines::{self, Line, Piece};
use crate::styled::Style;

pub struct Grid {
    pub area: Rect,
    pub rows: Vec<Vec<GridCell>>,
}

pub struct GridCell {
    pub line: Line,
    colspan: u32,
    rowspan: u32,
}

impl Grid {
    pub fn new(rows: Vec<Vec<layout::Cell>>, area: Rect, styles: &[Style]) -> Self {
        let cell = |cell: layout::Cell| GridCell {
            line: cell.line.map(|line| lines::line(&line, styles)).unwrap_or_default(),
            colspan: cell.colspan.max(1).into(),
            rowspan: cell.rowspan.max(1).into(),
        };
        let mut rows: Vec<Vec<_>> =
            rows.into_iter().map(|row| row.into_iter().map(cell).collect()).collect();
        rows.retain(|row| filled(row).next().is_some());
        Self { area, rows }
    }

    /// Aligned code, a list with hanging markers and a lone row only look like tables.
    pub fn into_pieces(self) -> Vec<Piece> {
        let is_item = |row: &Vec<GridCell>| match filled(row).collect::<Vec<_>>()[..] {
            [marker, _] => super::paragraphs::is_bullet(&marker.text),
            ref cells => cells.len() == 1,
        };
        let is_listing = self.rows.iter().flat_map(|row| filled(row)).all(Line::is_code)
            && self.rows.iter().any(|row| filled(row).count() == 1);
        if self.rows.len() > 1 && !self.rows.iter().all(is_item) && !is_listing {
            return vec![Piece::Table(self)];
        }
        let join = |mut line: Line, next: Line| {
            line.content.push_text(" ", &Style::default());
            line.content.append(next.content);
            Line { text: line.content.text(), end_x: next.end_x, ..line }
        };
        let rows = self.rows.iter().filter_map(|row| filled(row).cloned().reduce(join));
        rows.map(Piece::Line).collect()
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
                let content =
                    if index == 0 { line.content.without(Mark::Strong) } else { line.content };
                Cell { colspan, rowspan, ..vec![Block::Paragraph(content.into_inlines())].into() }
            };
            cells.into_iter().map(cell).collect()
        };
        let rows = self.rows.into_iter().enumerate().map(row).collect();
        Block::Table(Box::new(Table { header_rows: 1, rows, ..Table::default() }))
    }
}

fn filled(row: &[GridCell]) -> impl Iterator<Item = &Line> {
    row.iter().map(|cell| &cell.line).filter(|line| !line.text.is_empty())
}
