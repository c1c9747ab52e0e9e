//! Reads a worksheet's rows.

use tp_package::{Element, Xml};
use tp_tree::{Block, Cell, CellContent, Error, Inline, Mark, NoteKind, Result, Text};

use super::strings::{read_item, unescape};
use super::{Workbook, references};
use crate::sheet::{
    Area, Budget, Position, Sheet, hyperlink_formula, is_shown_as_written, place, text_cell,
};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Number,
    Shared,
    Boolean,
    Date,
    Error,
    Text,
}

/// Reused from cell to cell.
#[derive(Default)]
struct Scratch {
    text: String,
    formula: String,
}

impl Workbook<'_> {
    pub fn read_rows(&mut self, xml: &mut Xml, data: Element, sheet: &mut Sheet) -> Result<()> {
        let mut scratch = Scratch::default();
        let mut next_row = 0;
        while let Some(element) = xml.child(data)? {
            let (mut row, mut is_hidden) = (next_row, false);
            for attribute in xml.attributes() {
                match attribute.name {
                    "r" => row = attribute.raw.parse::<u32>().map_or(row, |r| r.saturating_sub(1)),
                    "hidden" => is_hidden |= matches!(attribute.raw, "1" | "true"),
                    "ht" => is_hidden |= attribute.raw == "0",
                    _ => {}
                }
            }
            if is_hidden {
                sheet.hidden.rows.hide(row, row);
            }
            let mut position = (row, 0);
            while let Some(cell) = xml.child(element)? {
                self.read_cell(xml, cell, &mut position, sheet, &mut scratch)?;
                position.1 = position.1.saturating_add(1);
            }
            next_row = row.saturating_add(1);
        }
        Ok(())
    }

    #[inline]
    fn read_cell(
        &mut self,
        xml: &mut Xml,
        element: Element,
        position: &mut Position,
        sheet: &mut Sheet,
        Scratch { text, formula }: &mut Scratch,
    ) -> Result<()> {
        let (mut kind, mut style, mut has_rich_value) = (Kind::Number, 0, false);
        for attribute in xml.attributes() {
            match attribute.name {
                "r" => position.1 = references::column(attribute.raw).map_or(position.1, |r| r.0),
                "s" => style = attribute.raw.parse().unwrap_or(0),
                "t" => kind = Kind::named(attribute.raw),
                "vm" => has_rich_value = true,
                _ => {}
            }
        }
        let (mut cell, mut has_formula) = (None, false);
        while let Some(child) = xml.child(element)? {
            match xml.name() {
                "v" => cell = self.value(&xml.text(child)?, kind, style)?.or(cell),
                "is" => {
                    text.clear();
                    cell = read_item(xml, child, text)?.or_else(|| Some(self.text(text, style)));
                }
                "f" => {
                    formula.clear();
                    formula.push_str(&xml.text(child)?);
                    has_formula = true;
                }
                _ => {}
            }
        }
        if has_formula {
            let link = hyperlink_formula(formula);
            sheet.links.extend(link.map(|target| (Area::cell(*position), target.into())));
            // Programs that write workbooks leave the working out to Excel.
            if cell.is_none() && kind != Kind::Text {
                let what = "formulas shown as such, because the file holds no results for them";
                self.receipt.note(NoteKind::Approximated, what, place(&sheet.name));
                cell = Some(text_cell(&format!("={formula}")));
            }
        }
        if has_rich_value && kind == Kind::Error {
            let what = "pictures and linked data inside cells";
            self.receipt.note(NoteKind::Dropped, what, place(&sheet.name));
        } else if let Some(cell) = cell {
            self.budget.spend(1, 0)?;
            let cell = if self.styles.is_struck(style) { struck(cell) } else { cell };
            sheet.grid.put(*position, cell);
        }
        Ok(())
    }

    #[inline]
    fn value(&mut self, value: &str, kind: Kind, style: usize) -> Result<Option<Cell>> {
        let formats = &mut self.styles.formats;
        let trimmed = value.trim_ascii();
        Ok(Some(match kind {
            _ if trimmed.is_empty() => return Ok(None),
            Kind::Number if formats.is_general(style) && is_shown_as_written(value) => {
                one_line_cell(value.into())
            }
            Kind::Number => match trimmed.parse() {
                Ok(number) => one_line_cell(formats.number(number, style)),
                Err(_) => text_cell(value),
            },
            Kind::Shared => {
                let found = trimmed.parse().ok().and_then(|index| self.strings.get(index));
                let (text, formatted) =
                    found.ok_or_else(|| Error::damaged("the text of a cell is missing"))?;
                let weight = if formatted.is_some() { Budget::RICH_CELL_BYTES } else { 0 };
                self.budget.spend_bytes(text.len() + weight)?;
                match formats.text(text, style) {
                    Some(shown) => text_cell(&shown),
                    None => formatted.cloned().unwrap_or_else(|| text_cell(text)),
                }
            }
            Kind::Boolean => {
                text_cell(if matches!(trimmed, "0" | "false") { "FALSE" } else { "TRUE" })
            }
            Kind::Date => Cell::text(formats.date(trimmed, style)),
            Kind::Error => text_cell(value),
            Kind::Text => self.text(&unescape(value), style),
        }))
    }

    #[inline]
    fn text(&mut self, text: &str, style: usize) -> Cell {
        text_cell(self.styles.formats.text(text, style).as_deref().unwrap_or(text))
    }
}

impl Kind {
    #[inline]
    fn named(name: &str) -> Self {
        match name {
            "n" => Self::Number,
            "s" => Self::Shared,
            "b" => Self::Boolean,
            "d" => Self::Date,
            "e" => Self::Error,
            _ => Self::Text,
        }
    }
}

#[inline]
fn one_line_cell(text: Text) -> Cell {
    Cell { content: CellContent::Text(text), colspan: 1, rowspan: 1 }
}

/// A formatted string carries its own marks.
fn struck(cell: Cell) -> Cell {
    match cell.content {
        CellContent::Text(text) if !text.is_empty() => {
            vec![Block::Paragraph(vec![Inline::Styled(Mark::Strike, vec![Inline::Text(text)])])]
                .into()
        }
        _ => cell,
    }
}
