//! Tables. One that is too wide gets smaller type, then a page turned sideways, then several parts.

use tp_tree::{
    Align, Block, Cell, CellContent, Inline, Slot, Table, plain_text, walk_blocks, walk_inlines,
};
use tp_writers::columns::{self, Need, PADDING, Typeface};
use tp_writers::put;
use tp_writers::script::Letters;

use super::source::{CODE_ADVANCE, Frame, Source};

const TYPEFACE: Typeface = Typeface { advance: crate::fonts::advance, code_advance: CODE_ADVANCE };
const USUAL_SIZE: f32 = 10.0;
const SMALLEST_UPRIGHT_SIZE: f32 = 7.5;
const SMALLEST_SIZE: f32 = 7.0;
/// Type shrinks a little further than it must, so that cells are more than one word wide.
const BREATHING_ROOM: f32 = 1.12;
/// A taller header would leave little of each page for the rows.
const MAX_REPEATED_ROWS: usize = 4;
const MAX_REPEATED_CELL_EMS: f32 = 80.0;
/// A taller row may break across pages.
const MAX_UNBROKEN_LINES: f32 = 8.0;

impl Source<'_> {
    pub fn table(&mut self, table: &Table) {
        let grid: Vec<_> = table.grid().collect();
        let needs = columns::needs(&grid, TYPEFACE);
        let least = columns::least(&needs);
        let outer = self.frame;
        let is_turned = outer.depth == 0 && least * SMALLEST_UPRIGHT_SIZE > outer.width;
        if is_turned {
            self.out.push_str("#page(flipped:true)[");
            (self.frame.width, self.frame.height) = (outer.height, outer.width);
        }
        let fitting = self.frame.width / (least * BREATHING_ROOM);
        self.frame.font_size = fitting.min(outer.font_size).clamp(SMALLEST_SIZE, USUAL_SIZE);
        if !table.caption.is_empty() {
            self.call("caption", |source| source.inlines(&table.caption));
        }
        let room = self.frame.width / self.frame.font_size;
        if least <= room * 1.1 {
            self.part(table, &grid, &needs, (0..needs.len()).collect());
        } else {
            self.losses.approximated("tables too wide for a page, continued in parts");
            // The first column names the rows, so each part repeats it.
            let key = needs.first().filter(|first| !table.has_spans() && first.least < room / 3.0);
            let skipped = usize::from(key.is_some());
            for band in columns::bands(&needs[skipped..], room - key.map_or(0.0, |need| need.least))
            {
                self.part(
                    table,
                    &grid,
                    &needs,
                    (0..skipped).chain(band.map(|column| column + skipped)).collect(),
                );
            }
        }
        self.frame = outer;
        if is_turned {
            self.out.push(']');
        }
    }

    fn part(&mut self, table: &Table, grid: &[Vec<Slot<'_>>], needs: &[Need], shown: Vec<usize>) {
        if shown.is_empty() {
            return;
        }
        let size = self.frame.font_size;
        let needs: Vec<_> = shown.iter().map(|column| needs[*column]).collect();
        let widths = columns::widths(&needs, self.frame.width / size);
        let lengths: String =
            widths.iter().map(|width| format!("{:.2}pt,", width * size)).collect();
        let alignments: String =
            shown.iter().map(|column| alignment(table.alignment(*column))).collect();
        let header_rows = table.header_rows.min(grid.len());
        put!(
            self.out,
            "#text({size:.2}pt,table(columns:({lengths}),align:({alignments}),fill:(_,y)=>if y < {header_rows}{{tint}},\n"
        );
        let repeated = if can_repeat(grid, header_rows) { header_rows } else { 0 };
        for (index, row) in grid.iter().enumerate() {
            if index == 0 && repeated > 0 {
                self.out.push_str("table.header(");
            }
            let slots: Vec<_> = shown
                .iter()
                .map(|column| row.get(*column).copied().unwrap_or(Slot::Vacant))
                .collect();
            self.row(&slots, &widths, grid.len() - index, index < header_rows);
            self.out.push_str(if index + 1 == repeated { "),\n" } else { "\n" });
        }
        self.out.push_str("))\n\n");
    }

    fn row(&mut self, slots: &[Slot<'_>], widths: &[f32], rows_left: usize, is_header: bool) {
        let mut column = 0;
        let breakable = if stays_whole(slots, widths) { ",breakable:false" } else { "" };
        while let Some(slot) = slots.get(column) {
            let beside =
                slots[column + 1..].iter().take_while(|slot| matches!(slot, Slot::Beside)).count();
            let span = if matches!(slot, Slot::Start(_) | Slot::Below(_)) { 1 + beside } else { 1 };
            match slot {
                Slot::Start(cell) => {
                    let rowspan = (cell.rowspan as usize).clamp(1, rows_left);
                    if span > 1 || rowspan > 1 || !breakable.is_empty() {
                        put!(self.out, "table.cell(colspan:{span},rowspan:{rowspan}{breakable})");
                    }
                    let width = (widths[column..column + span].iter().sum::<f32>() - PADDING)
                        * self.frame.font_size;
                    self.within(Frame { width, ..self.frame }, |source| match is_header {
                        true => source.call("strong", |source| source.cell(cell)),
                        false => source.cell(cell),
                    });
                    self.out.push(',');
                }
                Slot::Below(_) => {}
                Slot::Beside | Slot::Vacant => self.out.push_str("[],"),
            }
            column += span;
        }
    }

    fn cell(&mut self, cell: &Cell) {
        self.unbroken = 0.0;
        match &cell.content {
            CellContent::Text(text) => self
                .directed(self.has_right_to_left.then(|| Letters::in_text(text)), |source| {
                    source.text(text)
                }),
            CellContent::Blocks(blocks) => self.bare_blocks(blocks),
        }
    }
}

/// A row of one line cannot break anyway, and asking costs typst a second layout.
fn stays_whole(slots: &[Slot<'_>], widths: &[f32]) -> bool {
    let lines = slots.iter().zip(widths).map(|(slot, width)| match slot {
        Slot::Start(cell) if cell.rowspan == 1 => lines(cell, (width - PADDING).max(0.1)),
        Slot::Start(_) | Slot::Below(_) => f32::INFINITY,
        Slot::Beside | Slot::Vacant => 0.0,
    });
    (2.0..=MAX_UNBROKEN_LINES).contains(&lines.fold(0.0, f32::max))
}

/// Roughly; infinite for content whose height is not known.
fn lines(cell: &Cell, width: f32) -> f32 {
    let of_text = |text: &str| (text.chars().map(TYPEFACE.advance).sum::<f32>() / width).ceil();
    let mut lines = 0.0;
    match &cell.content {
        CellContent::Text(text) => lines = of_text(text),
        CellContent::Blocks(blocks) => walk_blocks(blocks, &mut |block| match block {
            Block::List(list) => lines += list.items.len() as f32 / 2.0,
            Block::Paragraph(line) => {
                lines += of_text(&plain_text(line));
                walk_inlines(line, &mut |inline| match inline {
                    Inline::LineBreak => lines += 1.0,
                    Inline::Image(_) | Inline::Math(_) => lines = f32::INFINITY,
                    _ => {}
                });
            }
            _ => lines = f32::INFINITY,
        }),
    }
    lines
}

fn can_repeat(grid: &[Vec<Slot<'_>>], header_rows: usize) -> bool {
    let Some(first_of_body) = grid.get(header_rows) else { return false };
    header_rows <= MAX_REPEATED_ROWS
        && !first_of_body.iter().any(|slot| matches!(slot, Slot::Below(_)))
        && columns::needs(&grid[..header_rows], TYPEFACE)
            .iter()
            .all(|need| need.most < MAX_REPEATED_CELL_EMS)
}

fn alignment(align: Align) -> &'static str {
    match align {
        Align::Default => "start,",
        Align::Left => "left,",
        Align::Center => "center,",
        Align::Right => "right,",
    }
}
