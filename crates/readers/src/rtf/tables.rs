//! RTF has no table, only rows that say where their cells end. The columns follow from those edges.

use tp_office::flow::Flow;
use tp_office::merged_cells::TableBuilder;
use tp_tree::{Align, Block, Result};

/// Edges closer than this, in twentieths of a point, are one.
const SAME_EDGE: u32 = 30;

#[derive(Clone, Copy, Default)]
pub struct CellShape {
    pub right: i32,
    pub joins_left: bool,
    pub joins_above: bool,
}

#[derive(Default)]
pub struct RowShape {
    pub cells: Vec<CellShape>,
    /// The cell being described.
    pub next: CellShape,
    pub is_header: bool,
}

type Content = (Vec<Block>, Align);

#[derive(Default)]
pub struct OpenTable {
    pub cell: Flow,
    row: Vec<Content>,
    rows: Vec<(Vec<(Content, CellShape)>, bool)>,
}

impl OpenTable {
    pub fn end_cell(&mut self, align: Align) {
        self.row.push((self.cell.finish(), align));
    }

    pub fn end_row(&mut self, shape: &RowShape) {
        let rest = self.cell.finish();
        self.row.extend((!rest.is_empty()).then_some((rest, Align::Default)));
        let shapes = shape.cells.iter().copied().chain(std::iter::repeat(CellShape::default()));
        self.rows.push((self.row.drain(..).zip(shapes).collect(), shape.is_header));
    }

    pub fn finish(mut self) -> Result<Vec<Block>> {
        self.end_row(&RowShape::default());
        self.rows.retain(|(cells, _)| !cells.is_empty());
        let mut edges: Vec<i32> =
            self.rows.iter().flat_map(|row| &row.0).map(|(_, shape)| shape.right).collect();
        edges.sort_unstable();
        edges.dedup_by(|next, kept| next.abs_diff(*kept) < SAME_EDGE);
        // Rows with equal numbers of cells are a plain grid, however their borders were dragged.
        let is_regular = self.rows.windows(2).all(|pair| pair[0].0.len() == pair[1].0.len());
        let mut table = TableBuilder::default();
        for (cells, is_header) in self.rows {
            let mut column = 0;
            for ((blocks, align), shape) in cells {
                let end =
                    if is_regular { 0 } else { edges.partition_point(|edge| *edge <= shape.right) };
                let span = end.saturating_sub(column).max(1);
                column += span;
                let is_merged = blocks.is_empty()
                    && (shape.joins_left && table.merge_left()
                        || shape.joins_above && table.merge_up());
                if !is_merged {
                    table.cell(blocks, span as u32, align);
                }
            }
            table.end_row(is_header)?;
        }
        Ok(table.finish())
    }
}
