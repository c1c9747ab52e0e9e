//! Builds a table from cells that say which neighbour they are merged with.

use tp_tree::limits::check_table_size;
use tp_tree::{Align, Block, Cell, CellContent, Inline, Mark, Result, Slot, Table};

use crate::line::unwrap_mark;

/// A cell with the grid column in which it begins.
struct Placed {
    cell: Cell,
    column: usize,
    align: Align,
}

#[derive(Default)]
pub struct TableBuilder {
    rows: Vec<Vec<Placed>>,
    row: Vec<Placed>,
    column: usize,
    width: usize,
    header_rows: usize,
    /// The cells that reach the last row, from left to right: column, row and index in that row.
    above: Vec<(usize, usize, usize)>,
    /// Those of `above` that go on into this row.
    continued: Vec<(usize, usize, usize)>,
}

impl TableBuilder {
    pub fn cell(&mut self, blocks: Vec<Block>, span: u32, align: Align) {
        let cell = Cell { colspan: span.clamp(1, Table::MAX_COLSPAN), ..Cell::from(blocks) };
        let column = self.column;
        self.column += cell.colspan as usize;
        self.row.push(Placed { cell, column, align });
    }

    /// Gives the next position to the cell above it. Returns false where none begins in that column.
    pub fn merge_up(&mut self) -> bool {
        let Ok(found) = self.above.binary_search_by_key(&self.column, |above| above.0) else {
            return false;
        };
        let (_, row, index) = self.above[found];
        self.continued.push(self.above[found]);
        self.column += self.rows[row][index].cell.colspan as usize;
        true
    }

    /// Gives the next position to the cell on its left. Returns false where there is none.
    pub fn merge_left(&mut self) -> bool {
        match self.row.last_mut() {
            Some(left) if left.column + left.cell.colspan as usize == self.column => {
                left.cell.colspan += 1;
                self.column += 1;
                true
            }
            _ => !self.continued.is_empty(),
        }
    }

    /// Adds `block` to the cell that the last position was given to.
    pub fn add_to_merged(&mut self, block: Block) {
        let ends_here =
            |left: &&mut Placed| left.column + left.cell.colspan as usize == self.column;
        let owner = match (self.row.last_mut().filter(ends_here), self.continued.last()) {
            (Some(left), _) => left,
            (None, Some(&(_, row, index))) => &mut self.rows[row][index],
            (None, None) => return,
        };
        let mut blocks = match std::mem::replace(&mut owner.cell.content, Cell::default().content) {
            CellContent::Blocks(blocks) => blocks.into_vec(),
            CellContent::Text(text) => {
                Vec::from_iter((!text.is_empty()).then(|| Block::paragraph(text)))
            }
        };
        blocks.push(block);
        owner.cell.content = CellContent::Blocks(blocks.into());
    }

    /// Rows with nothing in them are left out.
    pub fn end_row(&mut self, is_header: bool) -> Result<()> {
        self.width = self.width.max(std::mem::take(&mut self.column));
        check_table_size(self.rows.len() + 1, self.width)?;
        std::mem::swap(&mut self.above, &mut self.continued);
        self.continued.clear();
        if self.row.iter().all(|placed| placed.cell.is_empty()) {
            self.row.clear();
            return Ok(());
        }
        for &(_, row, index) in &self.above {
            self.rows[row][index].cell.rowspan += 1;
        }
        let row = self.rows.len();
        self.above
            .extend(self.row.iter().enumerate().map(|(index, placed)| (placed.column, row, index)));
        self.above.sort_unstable();
        self.header_rows += usize::from(is_header && self.header_rows == row);
        let next = Vec::with_capacity(self.row.len());
        self.rows.push(std::mem::replace(&mut self.row, next));
        Ok(())
    }

    /// The table, or only the content of a single cell, which is a frame and no table.
    pub fn finish(mut self) -> Vec<Block> {
        match self.rows.as_slice() {
            [] => return Vec::new(),
            [row] if row.len() == 1 => return row[0].cell.blocks().into_owned(),
            _ => {}
        }
        let columns = self.drop_unused_columns();
        let header_rows = self.header_height();
        let alignments = self.alignments(header_rows, columns);
        let cells = |row: Vec<Placed>| row.into_iter().map(|placed| placed.cell).collect();
        let mut rows: Vec<Vec<Cell>> = self.rows.into_iter().map(cells).collect();
        rows.iter_mut().flatten().for_each(demote_lone_heading);
        rows[..header_rows].iter_mut().flatten().for_each(unbold);
        let mut table = Table { caption: Vec::new(), alignments, header_rows, rows };
        fill_short_rows(&mut table, columns);
        vec![Block::Table(Box::new(table))]
    }

    /// Dragging a border leaves grid columns in which no cell begins. Returns how many are left.
    fn drop_unused_columns(&mut self) -> usize {
        let mut begins = vec![false; self.width];
        self.rows.iter().flatten().for_each(|placed| begins[placed.column] = true);
        let mut before = vec![0];
        for begun in begins {
            before.push(before[before.len() - 1] + usize::from(begun));
        }
        for Placed { cell, column, .. } in self.rows.iter_mut().flatten() {
            cell.colspan = (before[*column + cell.colspan as usize] - before[*column]) as u32;
            *column = before[*column];
        }
        before[self.width]
    }

    /// The marked rows or else the first, with the rows that their cells reach into.
    fn header_height(&self) -> usize {
        let marked = if self.header_rows < self.rows.len() { self.header_rows.max(1) } else { 1 };
        let mut height = marked;
        for (index, row) in self.rows.iter().enumerate() {
            if index < height {
                height = row
                    .iter()
                    .map(|placed| index + placed.cell.rowspan as usize)
                    .fold(height, usize::max);
            }
        }
        if height < self.rows.len() || height == 1 { height } else { 0 }
    }

    /// A column is aligned where all its filled body cells agree.
    fn alignments(&self, header_rows: usize, columns: usize) -> Vec<Align> {
        let mut agreed = vec![None; columns];
        let body = self.rows[header_rows..].iter().flatten();
        for placed in body.filter(|placed| placed.cell.colspan == 1 && !placed.cell.is_empty()) {
            let align = agreed[placed.column].get_or_insert(placed.align);
            if *align != placed.align {
                *align = Align::Default;
            }
        }
        agreed.into_iter().map(Option::unwrap_or_default).collect()
    }
}

/// Header cells are bold by themselves.
fn unbold(cell: &mut Cell) {
    if let CellContent::Blocks(blocks) = &mut cell.content {
        for block in blocks.iter_mut() {
            block.for_each_line_mut(&mut |line| unwrap_mark(line, Mark::Strong));
        }
        cell.content = Cell::from(std::mem::take(blocks).into_vec()).content;
    }
}

/// A heading that fills its cell heads no section: it is only a way to get bold text.
fn demote_lone_heading(cell: &mut Cell) {
    if let CellContent::Blocks(blocks) = &mut cell.content
        && let [Block::Heading { content, .. }] = &mut **blocks
    {
        blocks[0] = Block::Paragraph(vec![Inline::Styled(Mark::Strong, std::mem::take(content))]);
    }
}

fn fill_short_rows(table: &mut Table, columns: usize) {
    if table.rows.iter().all(|row| row.len() == columns) {
        return;
    }
    let covered =
        |slots: Vec<Slot>| slots.iter().filter(|slot| !matches!(slot, Slot::Vacant)).count();
    let missing: Vec<_> =
        table.grid().map(|slots| columns.saturating_sub(covered(slots))).collect();
    for (row, missing) in table.rows.iter_mut().zip(missing) {
        row.resize(row.len() + missing, Cell::default());
    }
}
