//! The inside of a table.

use tp_tree::{Align, Cell, CellContent, Slot, Table};

use super::Renderer;
use crate::script::Letters;
use crate::xml::put;

impl<'a> Renderer<'a> {
    pub(super) fn table(&mut self, table: &'a Table) {
        if !table.caption.is_empty() {
            self.line("caption", &table.caption);
        }
        let (rows, header_rows) = (table.rows.len(), table.header_rows.min(table.rows.len()));
        // A cell cannot reach out of its group, so a header that does stays in the body.
        let is_contained = table.rows[..header_rows].iter().enumerate().all(|(index, row)| {
            row.iter().all(|cell| index + cell.rowspan as usize <= header_rows)
        });
        let head_end = if is_contained { header_rows } else { 0 };
        for (index, slots) in table.grid().enumerate() {
            let group = if index < head_end { "thead" } else { "tbody" };
            if index == 0 || index == head_end {
                put!(self.out, "<{group}>\n");
            }
            self.out.push_str("<tr>\n");
            let tag = if index < header_rows { "th" } else { "td" };
            for (column, slot) in slots.iter().enumerate() {
                if let Slot::Start(cell) = slot {
                    self.cell(tag, cell, table.alignment(column), rows - index);
                }
            }
            self.out.push_str("</tr>\n");
            if index + 1 == head_end || index + 1 == rows {
                put!(self.out, "</{group}>\n");
            }
        }
    }

    fn cell(&mut self, tag: &str, cell: &'a Cell, align: Align, rows_left: usize) {
        self.out.extend(["<", tag]);
        if cell.colspan > 1 {
            put!(self.out, " colspan=\"{}\"", cell.colspan.min(Table::MAX_COLSPAN));
        }
        if cell.rowspan > 1 {
            put!(self.out, " rowspan=\"{}\"", rows_left.min(cell.rowspan as usize));
        }
        let side = match align {
            Align::Default => "",
            Align::Left => "left",
            Align::Center => "center",
            Align::Right => "right",
        };
        self.attribute(if self.is_book() { "class" } else { "align" }, side);
        match &cell.content {
            CellContent::Text(text) => {
                self.finish_element(tag, || Letters::in_text(text), |this| this.text(text));
            }
            CellContent::Blocks(blocks) => {
                let letters = || Letters::in_blocks(blocks);
                self.finish_element(tag, letters, |this| this.bare_blocks(blocks));
            }
        }
    }
}
