//! Tables, with merged cells and header rows that repeat on each page.

use std::ops::Range;

use tp_tree::{Cell, CellContent, Slot, Table};

use super::columns::{self, Layout, PADDING};
use super::paragraph::Scope;
use super::styles::Style;
use super::writer::Writer;
use crate::palette::FILL;
use crate::xml::put;

impl<'a> Writer<'a> {
    pub fn table(&mut self, table: &'a Table, scope: Scope) {
        if !table.caption.is_empty() {
            self.paragraph(&table.caption, scope.styled(Style::Caption));
        }
        self.flush_marker(scope);
        let grid: Vec<_> = table.grid().collect();
        let needs = columns::needs(&grid);
        if needs.is_empty() {
            return;
        }
        let bands = columns::bands(&needs, scope.room());
        if bands.len() > 1 {
            self.losses.approximated("tables of more than 63 columns, cut into several");
        }
        for band in bands {
            // Programs disagree about the side on which a narrow right-to-left table stands.
            let layout = columns::layout(&needs[band.clone()], scope.room(), scope.right_to_left);
            self.open_table(&layout, table.header_rows > 0, scope);
            for (index, slots) in grid.iter().enumerate() {
                self.row(table, index, slots, band.clone(), &layout, scope);
            }
            self.out.push_str("</w:tbl>");
            self.after_table = true;
        }
    }

    /// Word needs a paragraph at the end of a cell or note, and joins tables that touch.
    pub fn end_with_paragraph(&mut self) {
        if std::mem::take(&mut self.after_table) || !self.out.ends_with("</w:p>") {
            self.out.push_str("<w:p><w:pPr><w:spacing w:after=\"0\"/></w:pPr></w:p>");
        }
    }

    fn open_table(&mut self, layout: &Layout, has_header: bool, scope: Scope) {
        if self.after_table {
            self.end_with_paragraph();
        }
        let (look, first_row) = if has_header { ("0620", 1) } else { ("0600", 0) };
        put!(
            self.out,
            "<w:tbl><w:tblPr><w:tblStyle w:val=\"{}\"/>{}<w:tblW w:w=\"{}\" w:type=\"dxa\"/>\
             <w:tblInd w:w=\"{}\" w:type=\"dxa\"/><w:tblLayout w:type=\"fixed\"/>\
             <w:tblLook w:val=\"{look}\" w:firstRow=\"{first_row}\" w:lastRow=\"0\" \
             w:firstColumn=\"0\" w:lastColumn=\"0\" w:noHBand=\"1\" w:noVBand=\"1\"/>\
             </w:tblPr><w:tblGrid>",
            self.styles.id(Style::Table),
            if scope.right_to_left { "<w:bidiVisual/>" } else { "" },
            layout.widths.iter().sum::<u32>(),
            scope.indent,
        );
        layout.widths.iter().for_each(|width| put!(self.out, "<w:gridCol w:w=\"{width}\"/>"));
        self.out.push_str("</w:tblGrid>");
    }

    fn row(
        &mut self,
        table: &Table,
        index: usize,
        slots: &[Slot<'a>],
        band: Range<usize>,
        layout: &Layout,
        outer: Scope,
    ) {
        let is_header = index < table.header_rows;
        let slot = |column: usize| slots.get(column).copied().unwrap_or(Slot::Vacant);
        // A row that may be taller than a page must be allowed to break.
        let is_short = band.clone().all(|column| match slot(column) {
            Slot::Start(Cell { content: CellContent::Text(text), .. }) => text.len() < 200,
            other => !matches!(other, Slot::Start(_)),
        });
        self.out.extend([
            "<w:tr><w:trPr>",
            if is_short { "<w:cantSplit/>" } else { "<w:cantSplit w:val=\"off\"/>" },
            if is_header { "<w:tblHeader/>" } else { "" },
            "</w:trPr>",
        ]);
        let style = if layout.is_small { Style::SmallTableText } else { Style::TableText };
        let mut column = band.start;
        while column < band.end {
            let beside =
                (column + 1..band.end).take_while(|next| matches!(slot(*next), Slot::Beside));
            let span = 1 + beside.count();
            let width: u32 = layout.widths[column - band.start..][..span].iter().sum();
            put!(self.out, "<w:tc><w:tcPr><w:tcW w:w=\"{width}\" w:type=\"dxa\"/>");
            if span > 1 {
                put!(self.out, "<w:gridSpan w:val=\"{span}\"/>");
            }
            self.out.push_str(match slot(column) {
                Slot::Start(cell) if cell.rowspan > 1 => "<w:vMerge w:val=\"restart\"/>",
                Slot::Below(_) => "<w:vMerge/>",
                _ => "",
            });
            // Some programs give the style's header look to the first row only.
            if is_header && index > 0 {
                put!(self.out, "<w:shd w:val=\"clear\" w:color=\"auto\" w:fill=\"{FILL}\"/>");
            }
            self.out.push_str("</w:tcPr>");
            let scope = Scope {
                style,
                align: table.alignment(column),
                tables: outer.tables.saturating_add(1),
                keep_with_next: is_header,
                ..Scope::new(width - PADDING, outer.right_to_left)
            };
            self.cell(slot(column), scope);
            column += span;
        }
        self.out.push_str("</w:tr>");
    }

    fn cell(&mut self, slot: Slot<'a>, scope: Scope) {
        match slot {
            Slot::Start(Cell { content: CellContent::Blocks(blocks), .. }) => {
                self.blocks(blocks, scope)
            }
            Slot::Start(Cell { content: CellContent::Text(text), .. }) => {
                self.plain_paragraph(text, scope);
            }
            _ => self.plain_paragraph("", scope),
        }
        self.end_with_paragraph();
        self.out.push_str("</w:tc>");
    }
}
