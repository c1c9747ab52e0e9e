//! Makes a table of a sheet's rows, without the columns that hold nothing.

use rustc_hash::{FxHashMap, FxHashSet};
use tp_tree::{Cell, Table};

use super::grid::{Area, Position, Row};
use super::layout::is_figure;

/// The last position of each merged cell, by its first.
pub struct Merges(FxHashMap<Position, Position>);

impl Merges {
    pub fn new(areas: &[Area]) -> Self {
        Self(areas.iter().map(|area| (area.first, area.last)).collect())
    }

    /// Whether a cell of `row` reaches from the left into `column`.
    pub fn crosses(&self, row: &Row, column: u32) -> bool {
        let mut left = row.columns().take_while(|&left| left < column);
        left.any(|left| self.0.get(&(row.index, left)).is_some_and(|end| end.1 >= column))
    }

    /// The lowest row that a cell of `row` reaches.
    pub fn last_row(&self, row: &Row) -> u32 {
        if self.0.is_empty() {
            return row.index;
        }
        let ends = row.columns().filter_map(|column| self.0.get(&(row.index, column)));
        ends.fold(row.index, |lowest, end| lowest.max(end.0))
    }
}

/// The columns that hold something, from left to right.
pub fn used_columns(rows: &[Row]) -> Vec<u32> {
    let mut used = FxHashSet::default();
    let mut full_run = None;
    for row in rows {
        let run = (row.first_column(), row.last_column());
        if full_run.is_some_and(|(first, last)| first <= run.0 && run.1 <= last) {
            continue;
        }
        used.extend(row.columns());
        if (run.1 - run.0) as usize + 1 == row.cells.len() {
            full_run = Some(run);
        }
    }
    let mut columns: Vec<u32> = used.into_iter().collect();
    columns.sort_unstable();
    columns
}

/// Also returns the cells that merged cells cover, which the sheet does not show.
pub fn build(rows: Vec<Row>, columns: &[u32], merges: &Merges) -> (Table, Vec<Cell>) {
    let mut covered = Vec::new();
    let rows = if merges.0.is_empty() {
        rows.into_iter().map(|row| spread(row, columns)).collect()
    } else {
        merge(rows, columns, merges, &mut covered)
    };
    (Table { header_rows: header_rows(&rows), rows, ..Table::default() }, covered)
}

/// One cell for each of `columns`.
fn spread(row: Row, columns: &[u32]) -> Vec<Cell> {
    if row.cells.len() == columns.len() {
        return row.cells;
    }
    let mut filled = row.into_cells().peekable();
    let mut take = |column| filled.next_if(|(at, _)| *at == column).map(|(_, cell)| cell);
    columns.iter().map(|&column| take(column).unwrap_or_default()).collect()
}

fn merge(
    rows: Vec<Row>,
    columns: &[u32],
    merges: &Merges,
    covered: &mut Vec<Cell>,
) -> Vec<Vec<Cell>> {
    let indexes: Vec<u32> = rows.iter().map(|row| row.index).collect();
    // By column: the first of the table's rows that no merged cell covers.
    let mut free_from = vec![0; columns.len()];
    let mut merged = Vec::with_capacity(rows.len());
    for (y, row) in rows.into_iter().enumerate() {
        let mut cells = spread(row, columns);
        let mut places = 0..;
        cells.retain_mut(|cell| {
            let x = places.next().unwrap_or_default();
            if free_from[x] > y {
                covered.extend((!cell.is_empty()).then(|| std::mem::take(cell)));
                return false;
            }
            if !cell.is_empty()
                && let Some(last) = merges.0.get(&(indexes[y], columns[x]))
            {
                let height = indexes[y..].partition_point(|&index| index <= last.0).max(1);
                let reached =
                    (x..columns.len()).take_while(|&x| columns[x] <= last.1 && free_from[x] <= y);
                let width = reached.take(Table::MAX_COLSPAN as usize).count().max(1);
                free_from[x..x + width].fill(y + height);
                (cell.rowspan, cell.colspan) = (height as u32, width as u32);
            }
            true
        });
        merged.push(cells);
    }
    merged
}

/// The first row heads the table. So does the second, where it names the columns of a group.
fn header_rows(rows: &[Vec<Cell>]) -> usize {
    let [first, second, _, ..] = rows else { return 1 };
    let has_groups = first.iter().any(|cell| cell.colspan > 1);
    let ends_there =
        first.iter().all(|cell| cell.rowspan <= 2) && second.iter().all(|cell| cell.rowspan == 1);
    let reaches_down = first.iter().any(|cell| cell.rowspan == 2);
    1 + usize::from(has_groups && ends_there && (reaches_down || !second.iter().any(is_figure)))
}
