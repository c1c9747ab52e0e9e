//! Reads a table in a text or on a slide.

use tp_package::{Element, Xml};
use tp_tree::{Align, Block, NoteKind, Result, Table};

use super::{Body, Context, Reader};
use crate::merged_cells::TableBuilder;
use crate::sheet::Budget;

/// How often the row, column or cell just reached stands.
pub fn repeats(xml: &Xml, attribute: &str) -> u32 {
    xml.parse_attr(attribute).unwrap_or(1).max(1)
}

/// Places cells by their spans alone, because not every program writes the covered ones.
#[derive(Default)]
struct Rows {
    builder: TableBuilder,
    column: usize,
    /// By column: how many more rows the cell that begins there covers, and its width.
    hanging: Vec<(u32, u32)>,
}

impl Rows {
    fn add(&mut self, blocks: Vec<Block>, (rows, columns): (u32, u32), align: Align) {
        self.pass_covered();
        self.hanging.resize(self.hanging.len().max(self.column + 1), (0, 0));
        self.hanging[self.column] = (rows - 1, columns);
        self.builder.cell(blocks, columns, align);
        self.column += columns as usize;
    }

    fn pass_covered(&mut self) {
        while let Some((rows @ 1.., columns)) = self.hanging.get_mut(self.column) {
            *rows -= 1;
            self.column += *columns as usize;
            if !self.builder.merge_up() {
                self.builder.cell(Vec::new(), *columns, Align::Default);
            }
        }
    }

    fn end_row(&mut self, is_header: bool) -> Result<()> {
        self.pass_covered();
        self.column = 0;
        self.builder.end_row(is_header)
    }
}

#[derive(Clone)]
struct ReadCell {
    blocks: Vec<Block>,
    span: (u32, u32),
    align: Align,
}

impl Reader<'_> {
    pub(super) fn read_table(&mut self, xml: &mut Xml, element: Element) -> Result<Vec<Block>> {
        let (mut rows, mut covered) = (Rows::default(), Vec::new());
        self.read_rows(xml, element, false, &mut rows, &mut covered)?;
        let mut blocks = rows.builder.finish();
        blocks.append(&mut covered);
        Ok(blocks)
    }

    fn read_rows(
        &mut self,
        xml: &mut Xml,
        parent: Element,
        is_header: bool,
        rows: &mut Rows,
        covered: &mut Vec<Block>,
    ) -> Result<()> {
        while let Some(element) = xml.child(parent)? {
            match xml.name() {
                "table-header-rows" => self.read_rows(xml, element, true, rows, covered)?,
                "table-rows" | "table-row-group" => {
                    self.read_rows(xml, element, is_header, rows, covered)?
                }
                "soft-page-break" => self.pages.turn(),
                "table-row" => {
                    let is_hidden =
                        xml.raw_attr("visibility").is_some_and(|state| state != "visible");
                    if !self.admits(is_hidden, "rows") {
                        continue;
                    }
                    let (count, before) = (repeats(xml, "number-rows-repeated"), self.weight);
                    let cells = self.read_cells(xml, element, covered)?;
                    let count = if cells.iter().all(|cell| cell.blocks.is_empty()) {
                        1
                    } else {
                        count as usize
                    };
                    let width: usize = cells.iter().map(|cell| cell.span.1 as usize).sum();
                    self.repeat(count - 1, before)?;
                    self.budget.spend(count.saturating_mul(width), 0)?;
                    for cells in std::iter::repeat_n(cells, count) {
                        cells
                            .into_iter()
                            .for_each(|cell| rows.add(cell.blocks, cell.span, cell.align));
                        rows.end_row(is_header)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn read_cells(
        &mut self,
        xml: &mut Xml,
        row: Element,
        covered: &mut Vec<Block>,
    ) -> Result<Vec<ReadCell>> {
        let mut cells = Vec::new();
        // Each cell of a row that runs over a page may mark that break.
        let (top, mut bottom) = (self.pages, self.pages);
        while let Some(element) = xml.child(row)? {
            if xml.name() == "covered-table-cell" {
                let footnotes = self.footnotes.len();
                let blocks = self.blocks(xml, element)?;
                if self.options.hidden {
                    covered.extend(blocks);
                } else if !blocks.is_empty() {
                    self.footnotes.truncate(footnotes);
                    self.note(NoteKind::Hidden, "cells under merged cells");
                }
                continue;
            }
            let (mut count, mut span) = (1, (1, 1));
            for attribute in xml.attributes() {
                let number = || attribute.raw.parse().unwrap_or(1_u32).max(1);
                match attribute.name {
                    "number-columns-repeated" => count = number().min(Table::MAX_COLSPAN) as usize,
                    "number-rows-spanned" => span.0 = number(),
                    "number-columns-spanned" => span.1 = number().min(Table::MAX_COLSPAN),
                    _ => {}
                }
            }
            let (mut body, before) = (Body::default(), self.weight);
            self.read_blocks(xml, element, Context::default(), &mut body)?;
            let reached = std::mem::replace(&mut self.pages, top);
            bottom = std::cmp::max_by_key(bottom, reached, |pages| pages.current());
            self.weight += Budget::RICH_CELL_BYTES;
            self.repeat(count - 1, before)?;
            let cell = ReadCell { blocks: body.flow.finish(), span, align: body.align };
            cells.extend(std::iter::repeat_n(cell, count));
        }
        self.pages = bottom;
        Ok(cells)
    }

    /// Accounts for more `copies` of all that was read since the weight was `before`.
    fn repeat(&mut self, copies: usize, before: usize) -> Result<()> {
        let added = copies.saturating_mul(self.weight - before);
        self.budget.spend_bytes(added)?;
        self.weight += added;
        Ok(())
    }
}
