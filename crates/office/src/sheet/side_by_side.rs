//! Parts tables that stand side by side, where one's header would land among the other's values.

use super::grid::{Grid, Row, positioned};
use super::hidden::Hidden;
use super::layout::is_figure;
use super::table::Merges;

/// Each gap that is tried costs a pass over the rows.
const MAX_GAPS: usize = 16;

/// The columns at which further tables begin. `columns` are those that hold something.
pub fn cuts(rows: &[Row], columns: &[u32], merges: &Merges, hidden: &Hidden) -> Vec<u32> {
    let is_apart = |pair: &&[u32]| hidden.has_blank_column_between(pair[0], pair[1]);
    let starts = columns.windows(2).filter(is_apart).map(|pair| pair[1]);
    let mut cuts = Vec::new();
    let mut end = u32::MAX;
    for start in starts.rev().take(MAX_GAPS) {
        let inside = |column: &u32| (start..end).contains(column);
        let figures = |row: &Row| -> Vec<bool> {
            let cells = row.columns().zip(&row.cells);
            cells.filter(|(column, _)| inside(column)).map(|(_, cell)| is_figure(cell)).collect()
        };
        let reaches_in = |row: &Row| row.has_cells_between(start, end - 1);
        let Some(top) = rows.iter().position(reaches_in).filter(|top| *top > 0) else { continue };
        let header = figures(&rows[top]);
        let is_table = header.len() > 1
            && !header.contains(&true)
            && rows[top + 1..].iter().take(2).any(|row| figures(row).contains(&true));
        let mut cells = rows[top].columns().zip(&rows[top].cells);
        let beside_values = cells.any(|(column, cell)| column < start && is_figure(cell));
        if is_table && beside_values && !rows.iter().any(|row| merges.crosses(row, start)) {
            cuts.insert(0, start);
            end = start;
        }
    }
    cuts
}

pub fn split(rows: Vec<Row>, cuts: &[u32]) -> Vec<Vec<Row>> {
    let mut grids: Vec<Grid> = (0..=cuts.len()).map(|_| Grid::default()).collect();
    for (position, cell) in positioned(rows) {
        grids[cuts.partition_point(|&cut| cut <= position.1)].put(position, cell);
    }
    grids.into_iter().map(Grid::into_rows).collect()
}
