//! Reads one sheet, with the parts that hang from it.

use tp_package::{Relationships, Xml};
use tp_tree::{NoteKind, Result, Text};

use super::{Workbook, references};
use crate::sheet::{PRINT_MARGINS, Sheet, has_own_words, place, sheet_link};

impl Workbook<'_> {
    pub fn read_sheet(&mut self, name: Text, part: &str) -> Result<Sheet> {
        let place = place(&name);
        let mut sheet = Sheet { name, ..Sheet::default() };
        let relationships = self.package.relationships(part)?;
        let mut xml = self.package.xml(part)?;
        let root = xml.root()?;
        while let Some(child) = xml.child(root)? {
            match xml.name() {
                "sheetData" => self.read_rows(&mut xml, child, &mut sheet)?,
                "cols" => {
                    while xml.child(child)?.is_some() {
                        if xml.bool_attr("hidden") == Some(true)
                            || xml.raw_attr("width") == Some("0")
                        {
                            let index =
                                |name| xml.parse_attr(name).unwrap_or(1_u32).saturating_sub(1);
                            sheet.hidden.columns.hide(index("min"), index("max"));
                        }
                    }
                }
                "mergeCells" => {
                    while xml.child(child)?.is_some() {
                        sheet.merges.extend(xml.raw_attr("ref").and_then(references::area));
                    }
                }
                "hyperlinks" => {
                    while xml.child(child)?.is_some() {
                        let area = xml.raw_attr("ref").and_then(references::area);
                        let target = self.link_target(&xml, &relationships, &sheet.name);
                        sheet.links.extend(area.zip(target));
                    }
                }
                "headerFooter" => {
                    let count = has_own_words(&xml.text(child)?).into();
                    self.receipt.count(NoteKind::Dropped, PRINT_MARGINS, &place, count)
                }
                _ => {}
            }
        }
        drop(xml);
        self.styles.formats.report(&place, self.receipt);
        for part in relationships.parts_of_kind("drawing") {
            self.read_drawings(part, &mut sheet)?;
        }
        self.read_comments(&relationships, &mut sheet)?;
        for relationship in relationships.iter() {
            let what = match relationship.kind.as_str() {
                "oleObject" | "package" => "embedded objects",
                "ctrlProp" | "control" => "form controls",
                _ => continue,
            };
            self.receipt.note(NoteKind::Dropped, what, &place);
        }
        Ok(sheet)
    }

    pub fn link_target(&self, xml: &Xml, relationships: &Relationships, own: &str) -> Option<Text> {
        let address = xml.relationship_id().and_then(|id| relationships.get(id));
        let location = xml.attr("location").filter(|location| !location.is_empty());
        let inside = |location: &str| {
            sheet_link(location, |name| name != own && self.shown_sheets.contains(name))
        };
        match (address.map(|found| found.target.as_str()), location) {
            (Some(address), _) if address.starts_with('#') => inside(address),
            (Some(address), Some(location)) => Some(format!("{address}#{location}").into()),
            (Some(address), None) => Some(address.into()),
            (None, location) => inside(&location?),
        }
    }
}
