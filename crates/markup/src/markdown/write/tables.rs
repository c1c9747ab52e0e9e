//! Tables: between pipes where that says everything, else as HTML with Markdown inside.

use std::fmt::Write;

use tp_tree::{Align, Block, Cell, CellContent, Inline, Slot, Table, walk_inlines};

use super::inlines::Place;
use super::{Writer, escape};
use crate::markdown::{shape, tidy};

impl Writer<'_> {
    pub(super) fn table(&mut self, table: &Table) {
        match shape::pipe_rows(table) {
            Some(rows) => self.pipe_table(table, rows),
            None => self.html_table(table),
        }
    }

    fn pipe_table(&mut self, table: &Table, rows: &[Vec<Cell>]) {
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        for (index, row) in rows.iter().enumerate() {
            if index > 0 {
                self.new_line();
            }
            self.out.push('|');
            for cell in row {
                self.pipe_cell(cell);
                self.out.push_str(" |");
            }
            (row.len()..columns).for_each(|_| self.out.push_str(" |"));
            if index == 0 {
                self.new_line();
                self.out.push('|');
                self.out.extend((0..columns).map(|column| match table.alignment(column) {
                    Align::Default => " --- |",
                    Align::Left => " :--- |",
                    Align::Center => " :---: |",
                    Align::Right => " ---: |",
                }));
            }
        }
    }

    fn pipe_cell(&mut self, cell: &Cell) {
        if shape::is_blank_cell(cell) {
            return;
        }
        self.out.push(' ');
        let start = self.out.len();
        match &cell.content {
            CellContent::Text(text) if escape::is_inert(text) => return self.out.push_str(text),
            CellContent::Text(text) => self.line(&[Inline::Text(text.clone())], Place::Title),
            CellContent::Blocks(blocks)
                if let [Block::Paragraph(only)] = &**blocks
                    && !has_breaks(only) =>
            {
                self.line(only, Place::Title);
            }
            CellContent::Blocks(blocks) => {
                let mut joined = Vec::new();
                for block in blocks {
                    let Block::Paragraph(content) = block else { continue };
                    for paragraph in tidy::cell_paragraphs(content) {
                        if !joined.is_empty() {
                            joined.extend([Inline::LineBreak, Inline::LineBreak]);
                        }
                        joined.extend(paragraph);
                    }
                }
                self.tidy_line(&joined, Place::Title);
            }
        }
        if self.out[start..].contains('|') {
            let written = self.out.split_off(start);
            self.out.push_str(&written.replace('|', "\\|"));
        }
    }

    fn html_table(&mut self, table: &Table) {
        self.out.push_str("<table>");
        if !shape::is_blank_line(&table.caption) {
            self.new_line();
            self.out.push_str("<caption>");
            self.html_line(&table.caption);
            self.out.push_str("</caption>");
        }
        for (index, slots) in table.grid().enumerate() {
            let tag = if index < table.header_rows { "th" } else { "td" };
            self.new_line();
            self.out.push_str("<tr>");
            for (column, slot) in slots.into_iter().enumerate() {
                if let Slot::Start(cell) = slot {
                    self.html_cell(cell, tag, table.alignment(column), table.rows.len() - index);
                }
            }
            self.out.push_str("</tr>");
        }
        self.new_line();
        self.out.push_str("</table>");
    }

    fn html_cell(&mut self, cell: &Cell, tag: &str, align: Align, rows_left: usize) {
        self.out.push('<');
        self.out.push_str(tag);
        if cell.colspan > 1 {
            let _ = write!(self.out, " colspan=\"{}\"", cell.colspan.min(Table::MAX_COLSPAN));
        }
        let rowspan = rows_left.min(cell.rowspan as usize);
        if rowspan > 1 {
            let _ = write!(self.out, " rowspan=\"{rowspan}\"");
        }
        self.out.push_str(match align {
            _ if cell.colspan > 1 => ">",
            Align::Default => ">",
            Align::Left => " align=\"left\">",
            Align::Center => " align=\"center\">",
            Align::Right => " align=\"right\">",
        });
        match &cell.content {
            CellContent::Text(text) if escape::is_inert(text) && !text.contains('>') => {
                self.out.push_str(text)
            }
            CellContent::Text(text) => self.html_line(&[Inline::Text(text.clone())]),
            CellContent::Blocks(blocks) => {
                let mut shown = shape::shown(blocks);
                match (shown.next(), shown.next()) {
                    (None, _) => {}
                    (Some(Block::Paragraph(content)), None) => self.html_line(content),
                    _ => self.markdown_in_html(|writer| writer.blocks(blocks)),
                }
            }
        }
        self.out.extend(["</", tag, ">"]);
    }
}

fn has_breaks(line: &[Inline]) -> bool {
    let mut found = false;
    walk_inlines(line, &mut |inline| found |= matches!(inline, Inline::LineBreak));
    found
}
