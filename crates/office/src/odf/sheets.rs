//! Reads a sheet of a workbook.

use tp_package::{Element, Xml};
use tp_tree::{Result, Text};

use super::tables::repeats;
use super::{Reader, cells};
use crate::sheet::{Book, Position, Sheet};

impl Reader<'_> {
    pub fn read_sheet(
        &mut self,
        xml: &mut Xml,
        table: Element,
        name: Text,
        book: &mut Book,
    ) -> Result<()> {
        let mut sheet = Sheet { name, ..Sheet::default() };
        read_lines(self, xml, table, &mut (0, 0), &mut sheet)?;
        book.add(sheet, &mut self.footnotes, self.options, self.receipt)
    }
}

/// `next` counts the rows and the columns that have been declared.
fn read_lines(
    reader: &mut Reader,
    xml: &mut Xml,
    parent: Element,
    next: &mut Position,
    sheet: &mut Sheet,
) -> Result<()> {
    while let Some(element) = xml.child(parent)? {
        let (counter, hidden, attribute) = match xml.name() {
            "table-row" => (&mut next.0, &mut sheet.hidden.rows, "number-rows-repeated"),
            "table-column" => (&mut next.1, &mut sheet.hidden.columns, "number-columns-repeated"),
            "shapes" => {
                sheet.drawings.push((u32::MAX, reader.blocks(xml, element)?));
                continue;
            }
            _ => {
                if xml.name().starts_with("table-") {
                    read_lines(reader, xml, element, next, sheet)?;
                }
                continue;
            }
        };
        let lines = *counter..counter.saturating_add(repeats(xml, attribute));
        *counter = lines.end;
        if xml.raw_attr("visibility").is_some_and(|state| state != "visible") {
            hidden.hide(lines.start, lines.end - 1);
        }
        if xml.name() == "table-row" {
            cells::read_row(reader, xml, element, lines, sheet)?;
        }
    }
    Ok(())
}
