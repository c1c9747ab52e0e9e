//! What a frame can hold: a table, a chart, SmartArt or an embedded object.

use tp_package::{Element, Xml};
use tp_tree::{Align, Block, NoteKind, Result};

use super::Reader;
use super::shapes::Shape;
use crate::drawing::{alternative, chart_or_diagram};
use crate::merged_cells::TableBuilder;

impl Reader<'_, '_> {
    pub fn graphic(&mut self, xml: &mut Xml, element: Element, frame: &mut Shape) -> Result<()> {
        while let Some(child) = xml.child(element)? {
            match xml.name() {
                "graphicData" => self.graphic(xml, child, frame)?,
                "tbl" => frame.blocks = self.table(xml, child)?,
                "chart" | "relIds" => {
                    let Self { package, relationships, receipt, place, .. } = self;
                    frame.blocks = chart_or_diagram(xml, package, relationships, receipt, &*place)?;
                }
                "AlternateContent" => {
                    if let Some(branch) = alternative(xml, child)? {
                        self.graphic(xml, branch, frame)?;
                    }
                }
                "oleObj" => {
                    let mut picture = Shape::default();
                    match xml.child_named(child, "pic")? {
                        Some(inner) => {
                            self.shape(xml, inner, &mut picture)?;
                            self.note(
                                NoteKind::Approximated,
                                "embedded objects, kept as their pictures",
                            );
                        }
                        None => self.note(NoteKind::Dropped, "embedded objects"),
                    }
                    frame.blocks = picture.blocks;
                }
                _ => self.note(NoteKind::Dropped, "embedded objects"),
            }
        }
        Ok(())
    }

    fn table(&mut self, xml: &mut Xml, element: Element) -> Result<Vec<Block>> {
        let mut builder = TableBuilder::default();
        while let Some(row) = xml.child_named(element, "tr")? {
            while let Some(cell) = xml.child_named(row, "tc")? {
                let is_set = |name| xml.bool_attr(name) == Some(true);
                let is_merged = if is_set("hMerge") {
                    builder.merge_left()
                } else {
                    is_set("vMerge") && builder.merge_up()
                };
                if !is_merged {
                    let (blocks, align) = match xml.child_named(cell, "txBody")? {
                        Some(body) => self.text_body(xml, body, None, None)?,
                        None => (Vec::new(), Align::Default),
                    };
                    builder.cell(blocks, 1, align);
                }
            }
            builder.end_row(false)?;
        }
        Ok(builder.finish())
    }
}
