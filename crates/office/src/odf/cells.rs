//! Reads the cells in one row of a sheet.

use std::ops::Range;

use compact_str::format_compact;
use tp_package::{Element, Xml};
use tp_tree::{Block, Cell, CellContent, Inline, Result, Text};

use super::{Body, Context, Reader, is_shape};
use crate::sheet::{Area, Budget, Position, Sheet, general, hyperlink_formula};

/// `rows` are all those that repeat it.
pub fn read_row(
    reader: &mut Reader,
    xml: &mut Xml,
    element: Element,
    rows: Range<u32>,
    sheet: &mut Sheet,
) -> Result<()> {
    let mut filled = Vec::new();
    let mut column = 0_u32;
    while let Some(child) = xml.child(element)? {
        let (position, before) = ((rows.start, column), reader.weight);
        let (cell, count) = read_cell(reader, xml, child, position, sheet)?;
        let columns = column..column.saturating_add(count);
        column = columns.end;
        if !cell.is_empty() {
            let bytes = match &cell.content {
                CellContent::Text(text) => text.len(),
                CellContent::Blocks(_) => reader.weight - before + Budget::RICH_CELL_BYTES,
            };
            reader.budget.spend(rows.len().saturating_mul(columns.len()), bytes)?;
            filled.push((columns, cell));
        }
    }
    if filled.is_empty() {
        return Ok(());
    }
    for (filled, row) in std::iter::repeat_n(filled, rows.len()).zip(rows) {
        for (columns, cell) in filled {
            for (cell, column) in std::iter::repeat_n(cell, columns.len()).zip(columns) {
                sheet.grid.put((row, column), cell);
            }
        }
    }
    Ok(())
}

/// Also returns how many columns repeat it.
fn read_cell(
    reader: &mut Reader,
    xml: &mut Xml,
    element: Element,
    position: Position,
    sheet: &mut Sheet,
) -> Result<(Cell, u32)> {
    let (mut count, mut last, mut value) = (1, position, None);
    let (mut figure, mut is_percentage, mut has_text) = (None, false, false);
    for attribute in xml.attributes() {
        let number = || attribute.raw.parse().unwrap_or(1_u32).max(1);
        match attribute.name {
            "number-columns-repeated" => count = number(),
            "number-rows-spanned" => last.0 = position.0.saturating_add(number() - 1),
            "number-columns-spanned" => last.1 = position.1.saturating_add(number() - 1),
            "value" => figure = attribute.raw.parse::<f64>().ok(),
            "boolean-value" => value = Some(Text::from(attribute.raw).to_ascii_uppercase()),
            "time-value" => value = Some(duration(attribute.raw)),
            "value-type" => is_percentage = attribute.raw == "percentage",
            "date-value" | "string-value" => value = Some(attribute.value().into()),
            "formula" if attribute.raw.contains("=HYPERLINK(") => {
                let formula = attribute.value();
                let link = formula.split_once('=').and_then(|(_, call)| hyperlink_formula(call));
                sheet.links.extend(link.map(|target| (Area::cell(position), target.into())));
            }
            _ => {}
        }
    }
    if last != position {
        sheet.merges.push(Area { first: position, last });
    }
    let mut body = Body::default();
    while let Some(child) = xml.child(element)? {
        match xml.name() {
            "annotation" if reader.admits_comment() => {
                sheet.comments.push((position, reader.annotation(xml, child)?))
            }
            name if is_shape(name) => sheet.drawings.push((position.0, reader.shape(xml, child)?)),
            name => {
                has_text |= name == "p";
                reader.read_block(xml, child, Context::default(), &mut body)?
            }
        }
    }
    // Programs that write workbooks may give only the value.
    let cell = match (figure, value) {
        (Some(figure), _) if !has_text && is_percentage => {
            Cell::text(general(figure * 100.0) + "%")
        }
        (Some(figure), _) if !has_text => Cell::text(general(figure)),
        (_, Some(value)) if !has_text => Cell::text(value),
        _ => join_lines(body.flow.finish()).into(),
    };
    Ok((cell, count))
}

/// `PT26H30M` as 26:30:00. One of days or fractions of a second stays as it is written.
fn duration(iso: &str) -> Text {
    match iso.parse::<jiff::SignedDuration>() {
        Ok(duration) if duration.subsec_nanos() == 0 => {
            let (sign, seconds) =
                (if duration.is_negative() { "-" } else { "" }, duration.as_secs().unsigned_abs());
            format_compact!("{sign}{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
        }
        _ => iso.into(),
    }
}

/// The paragraphs of a cell are its lines.
fn join_lines(mut blocks: Vec<Block>) -> Vec<Block> {
    blocks.dedup_by(|next, kept| match (kept, next) {
        (Block::Paragraph(kept), Block::Paragraph(next)) => {
            kept.push(Inline::LineBreak);
            kept.append(next);
            true
        }
        _ => false,
    });
    blocks
}
