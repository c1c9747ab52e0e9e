//! Tables, which come out as full rectangles.

use tp_tree::{Block, Cell, CellContent, Inline, Slot, Table};

use super::blocks::push_paragraph;
use super::{Kind, Reducer, joined};

impl Reducer<'_> {
    pub(super) fn table(&mut self, table: &Table, out: &mut Vec<Block>) {
        let caption = self.line(&table.caption);
        self.label(caption, out);
        let columns = table.column_count();
        if columns == 0 {
            return;
        }
        if !self.holds(Kind::Table) {
            return self.table_as_lines(table, out);
        }
        let merges = self.can.merged_cells;
        if !merges && table.has_spans() {
            self.losses.approximated("merged cells, split with the text in the first");
        }
        let mut rows = Vec::with_capacity(table.rows.len());
        for (index, mut slots) in table.grid().enumerate() {
            slots.resize(columns, Slot::Vacant);
            let mut row = Vec::with_capacity(columns);
            for covered in slots.chunk_by(|_, next| merges && matches!(next, Slot::Beside)) {
                match covered[0] {
                    Slot::Start(cell) => {
                        let rows_left = if merges { (table.rows.len() - index) as u32 } else { 1 };
                        let (colspan, rowspan) =
                            (covered.len() as u32, cell.rowspan.clamp(1, rows_left));
                        row.push(Cell { colspan, rowspan, ..self.cell(cell) });
                    }
                    Slot::Below(_) if merges => {}
                    _ => row.push(Cell::default()),
                }
            }
            rows.push(row);
        }
        let (alignments, header_rows) = (table.alignments.clone(), table.header_rows);
        let table = Table { caption: Vec::new(), alignments, header_rows, rows };
        out.push(Block::Table(Box::new(table)));
    }

    fn cell(&mut self, cell: &Cell) -> Cell {
        match &cell.content {
            CellContent::Text(text) => Cell::text(self.printable(text)),
            CellContent::Blocks(blocks) => self.within(Kind::Table, blocks).into(),
        }
    }

    fn table_as_lines(&mut self, table: &Table, out: &mut Vec<Block>) {
        self.losses.approximated("nested tables, shown as a line for each row");
        let around = std::mem::replace(&mut self.only_paragraphs, true);
        for row in table.grid() {
            let mut line = Vec::new();
            for (column, slot) in row.iter().enumerate() {
                line.extend((column > 0).then(|| Inline::text(" | ")));
                if let Slot::Start(cell) = slot {
                    line.append(&mut joined(&self.cell(cell).blocks(), &Inline::text(" ")));
                }
            }
            push_paragraph(line, out);
        }
        self.only_paragraphs = around;
    }
}
