//! Tables of data, and tables that only lay a page out.

use tp_tree::limits::check_table_size;
use tp_tree::{Align, Block, Cell, Result, Slot, Table};

use super::dom::Node;
use super::reader::{Reader, Source, take_line};
use super::style;

impl<'a> Reader<'a, '_> {
    pub fn table(&mut self, node: Node<'a>) -> Result<()> {
        let caption = node.elements().find(|child| child.is("caption"));
        let mut before = caption.map(|caption| self.part(caption)).transpose()?.unwrap_or_default();
        self.flow.end_paragraph();
        let groups = self.row_groups(node);
        if self.source != Source::Markdown && is_layout(node, &groups) {
            self.flow.blocks.append(&mut before);
            return groups.into_iter().flatten().try_for_each(|row| self.layout_row(row));
        }
        let mut table = Table { caption: take_line(&mut before), ..Table::default() };
        self.flow.blocks.append(&mut before);
        let (mut aligns, mut body_has_begun) = (Vec::new(), false);
        for group in &groups {
            for (index, &row) in group.iter().enumerate() {
                self.mark_place(row, row.value("id"));
                let mut read = Vec::new();
                for cell in cells(row) {
                    aligns.push(
                        cell.attribute("align").map_or(self.common(cell).style.align, style::align),
                    );
                    read.push(self.cell(cell, group.len() - index)?);
                }
                let heads = |(cell, read): (Node, &Cell)| cell.is("th") || read.is_empty();
                let is_header = row.parent().is_some_and(|group| group.is("thead"))
                    || cells(row).any(|cell| cell.is("th")) && cells(row).zip(&read).all(heads);
                body_has_begun |= !is_header && !read.is_empty();
                table.rows.push(read);
                if is_header && !body_has_begun {
                    table.header_rows = table.rows.len();
                }
            }
        }
        check_table_size(table.rows.len(), widest_possible(&table))?;
        if self.source != Source::Markdown {
            aligns = remove_spacers(&mut table, aligns);
        }
        table.set_alignments(alignments(&table, aligns));
        if !table.rows.is_empty() || !table.caption.is_empty() {
            self.flow.blocks.push(Block::Table(Box::new(table)));
        }
        Ok(())
    }

    /// The rows that show, by group in the order shown. A cell cannot span out of its group.
    fn row_groups(&mut self, table: Node<'a>) -> Vec<Vec<Node<'a>>> {
        let mut groups: Vec<_> = table
            .elements()
            .filter(|child| matches!(&**child.name(), "thead" | "tbody" | "tfoot"))
            .collect();
        groups.retain(|&group| self.enters(group));
        // In XHTML, rows may stand in the table itself.
        groups.push(table);
        groups.sort_by_key(|group| group.is("tfoot"));
        let mut shows = |row: &Node<'a>| {
            let common = self.common(*row);
            row.is("tr") && !self.is_left_out(*row, &common)
        };
        groups.into_iter().map(|group| group.elements().filter(&mut shows).collect()).collect()
    }

    fn cell(&mut self, node: Node<'a>, rows_left: usize) -> Result<Cell> {
        let span = |name| node.value(name).parse::<u32>().ok();
        let rows_left = rows_left as u32;
        let rowspan = span("rowspan")
            .map_or(1, |rows| if rows == 0 { rows_left } else { rows.min(rows_left) });
        let colspan = span("colspan").unwrap_or(1).clamp(1, Table::MAX_COLSPAN);
        Ok(Cell { colspan, rowspan, ..self.part(node)?.into() })
    }

    /// Cells of one line each stand side by side, as a bullet and its text do.
    fn layout_row(&mut self, row: Node<'a>) -> Result<()> {
        self.mark_place(row, "");
        let parts: Vec<_> = cells(row).map(|cell| self.part(cell)).collect::<Result<_>>()?;
        let is_line =
            parts.iter().all(|blocks| matches!(blocks.as_slice(), [] | [Block::Paragraph(_)]));
        let mut blocks: Vec<_> = parts.into_iter().flatten().collect();
        if is_line && blocks.len() > 1 {
            blocks = vec![Block::Paragraph(take_line(&mut blocks))];
        }
        self.flow.blocks.append(&mut blocks);
        Ok(())
    }
}

fn cells(row: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    row.elements().filter(|cell| cell.is("td") || cell.is("th"))
}

fn is_layout(table: Node, groups: &[Vec<Node>]) -> bool {
    let rows = || groups.iter().flatten();
    let has_headers = rows().any(|&row| cells(row).any(|cell| cell.is("th")));
    let is_grid = rows().nth(1).is_some() && rows().any(|&row| cells(row).nth(1).is_some());
    let holds = |name| table.find(name).is_some();
    let has_border = table.attribute("border").is_some_and(|width| width != "0");
    match table.value("role") {
        "presentation" | "none" => true,
        _ if has_headers => !is_grid && holds("table"),
        _ => !is_grid || holds("h1") || holds("table") && !has_border,
    }
}

/// No fewer than the columns of the grid, found without laying the grid out.
fn widest_possible(table: &Table) -> usize {
    let mut ending = vec![0; table.rows.len() + 1];
    let (mut width, mut widest) = (0, 0);
    for (index, row) in table.rows.iter().enumerate() {
        width -= ending[index];
        for cell in row {
            width += cell.colspan as usize;
            ending[index + cell.rowspan as usize] += cell.colspan as usize;
        }
        widest = widest.max(width);
    }
    widest
}

/// Each cell with its row and first column, in the order of the source.
fn positions(table: &Table) -> impl Iterator<Item = (usize, usize, &Cell)> {
    table.grid().enumerate().flat_map(|(row, slots)| {
        slots.into_iter().enumerate().filter_map(move |(column, slot)| match slot {
            Slot::Start(cell) => Some((row, column, cell)),
            _ => None,
        })
    })
}

/// Takes out the rows and columns in which nothing begins: they only make room. `aligns` follows the cells.
fn remove_spacers(table: &mut Table, aligns: Vec<Align>) -> Vec<Align> {
    let places: Vec<_> =
        positions(table).map(|(row, column, cell)| (row, column, cell.is_empty())).collect();
    // How many filled rows and columns come before each one.
    let mut rows_before = vec![0; table.rows.len() + 1];
    let mut columns_before = vec![0; table.column_count() + 1];
    for &(row, column, _) in places.iter().filter(|(.., is_empty)| !is_empty) {
        (rows_before[row + 1], columns_before[column + 1]) = (1, 1);
    }
    for counts in [&mut rows_before, &mut columns_before] {
        (1..counts.len()).for_each(|at| counts[at] += counts[at - 1]);
    }
    let filled = |counts: &[u32], from: usize, span: u32| {
        counts[(from + span as usize).min(counts.len() - 1)] - counts[from]
    };
    let mut rows = vec![Vec::new(); filled(&rows_before, 0, table.rows.len() as u32) as usize];
    let mut kept = Vec::with_capacity(aligns.len());
    for ((mut cell, (row, column, _)), align) in
        table.rows.drain(..).flatten().zip(places).zip(aligns)
    {
        cell.rowspan = filled(&rows_before, row, cell.rowspan);
        cell.colspan = filled(&columns_before, column, cell.colspan);
        if cell.rowspan > 0 && cell.colspan > 0 {
            rows[rows_before[row] as usize].push((column, cell, align));
        }
    }
    for mut row in rows {
        row.sort_by_key(|(column, ..)| *column);
        kept.extend(row.iter().map(|(.., align)| *align));
        table.rows.push(row.into_iter().map(|(_, cell, _)| cell).collect());
    }
    table.header_rows = rows_before[table.header_rows] as usize;
    kept
}

/// A column is aligned as its body's filled cells all are, or failing those, as its other cells.
fn alignments(table: &Table, aligns: Vec<Align>) -> Vec<Align> {
    if aligns.iter().all(|&align| align == Align::Default) {
        return Vec::new();
    }
    let mut columns = vec![(None, Align::Default); table.column_count()];
    for ((row, column, cell), align) in
        positions(table).zip(aligns).filter(|((.., cell), _)| cell.colspan == 1)
    {
        let (weight, agreed) = &mut columns[column];
        let own = Some(row >= table.header_rows && !cell.is_empty());
        if own > *weight {
            (*weight, *agreed) = (own, align);
        } else if own == *weight && align != *agreed {
            *agreed = Align::Default;
        }
    }
    columns.into_iter().map(|(_, align)| align).collect()
}
