//! The filled cells of a sheet, held sparsely so that a far-flung cell costs no more than a near one.

use tp_tree::Cell;

/// A row and a column, both from zero.
pub type Position = (u32, u32);

/// A rectangle of cells, both corners included.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub first: Position,
    pub last: Position,
}

impl Area {
    pub fn cell(position: Position) -> Self {
        Self { first: position, last: position }
    }
}

/// The filled cells of one row, of which there is at least one.
pub struct Row {
    pub index: u32,
    pub cells: Vec<Cell>,
    first_column: u32,
    /// Each cell's column. Empty where the cells stand side by side, as in most rows of a large sheet.
    scattered: Box<[u32]>,
}

impl Row {
    pub fn column(&self, cell: usize) -> u32 {
        self.scattered.get(cell).copied().unwrap_or(self.first_column + cell as u32)
    }

    pub fn columns(&self) -> impl Iterator<Item = u32> {
        (0..self.cells.len()).map(|cell| self.column(cell))
    }

    pub fn first_column(&self) -> u32 {
        self.first_column
    }

    pub fn last_column(&self) -> u32 {
        self.column(self.cells.len().saturating_sub(1))
    }

    pub fn get(&self, column: u32) -> Option<&Cell> {
        let cell = self.cells_before(column);
        self.cells.get(cell).filter(|_| self.column(cell) == column)
    }

    pub fn into_cells(self) -> impl Iterator<Item = (u32, Cell)> {
        let Self { cells, first_column, scattered, .. } = self;
        let column = move |cell| scattered.get(cell).copied().unwrap_or(first_column + cell as u32);
        cells.into_iter().enumerate().map(move |(index, cell)| (column(index), cell))
    }

    /// The cells from column `first` to column `last`.
    pub fn between(&mut self, first: u32, last: u32) -> &mut [Cell] {
        let cells = self.cells_before(first)..self.cells_before(last.saturating_add(1));
        self.cells.get_mut(cells).unwrap_or_default()
    }

    pub fn has_cells_between(&self, first: u32, last: u32) -> bool {
        self.cells_before(first) < self.cells_before(last.saturating_add(1))
    }

    fn cells_before(&self, column: u32) -> usize {
        if self.scattered.is_empty() {
            (column.saturating_sub(self.first_column) as usize).min(self.cells.len())
        } else {
            self.scattered.partition_point(|&other| other < column)
        }
    }
}

/// Takes cells in any order, and fastest in reading order.
#[derive(Default)]
pub struct Grid {
    rows: Vec<Row>,
    open_row: u32,
    open_cells: Vec<Cell>,
    open_columns: Vec<u32>,
    disordered: bool,
}

impl Grid {
    /// An empty cell is passed over. Of two cells at one position, the first stays.
    #[inline]
    pub fn put(&mut self, (row, column): Position, cell: Cell) {
        if cell.is_empty() {
            return;
        }
        if let Some(&last_column) = self.open_columns.last() {
            let follows = (row, column) > (self.open_row, last_column);
            if row != self.open_row || !follows {
                self.disordered |= !follows;
                self.close_row();
            }
        }
        self.open_row = row;
        self.open_columns.push(column);
        self.open_cells.push(cell);
    }

    /// The rows from top to bottom.
    pub fn into_rows(mut self) -> Vec<Row> {
        self.close_row();
        if !self.disordered {
            return self.rows;
        }
        let mut cells: Vec<_> = positioned(self.rows).collect();
        cells.sort_by_key(|(position, _)| *position);
        cells.dedup_by_key(|(position, _)| *position);
        Self::from_iter(cells).into_rows()
    }

    fn close_row(&mut self) {
        let (Some(&first), Some(&last)) = (self.open_columns.first(), self.open_columns.last())
        else {
            return;
        };
        let side_by_side = (last - first) as usize + 1 == self.open_columns.len();
        let scattered = if side_by_side { Box::default() } else { self.open_columns[..].into() };
        let mut cells = Vec::with_capacity(self.open_cells.len());
        cells.append(&mut self.open_cells);
        self.rows.push(Row { index: self.open_row, cells, first_column: first, scattered });
        self.open_columns.clear();
    }
}

impl FromIterator<(Position, Cell)> for Grid {
    fn from_iter<I: IntoIterator<Item = (Position, Cell)>>(cells: I) -> Self {
        let mut grid = Self::default();
        cells.into_iter().for_each(|(position, cell)| grid.put(position, cell));
        grid
    }
}

pub fn positioned(rows: Vec<Row>) -> impl Iterator<Item = (Position, Cell)> {
    rows.into_iter().flat_map(|row| {
        let index = row.index;
        row.into_cells().map(move |(column, cell)| ((index, column), cell))
    })
}

/// The rows from index `first` to index `last`.
pub fn rows_between(rows: &mut [Row], first: u32, last: u32) -> &mut [Row] {
    let start = rows.partition_point(|row| row.index < first);
    let end = rows.partition_point(|row| row.index <= last);
    rows.get_mut(start..end).unwrap_or_default()
}

pub fn cell_at(rows: &mut [Row], (row, column): Position) -> Option<&mut Cell> {
    rows_between(rows, row, row).first_mut()?.between(column, column).first_mut()
}
