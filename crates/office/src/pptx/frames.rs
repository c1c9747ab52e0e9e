//! What a frame can hold: a table, a chart, SmartArt or an embedded object.

use tp_package::{Element, Relationship, Xml};
use tp_tree::{Align, Block, NoteKind, Result, Text};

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
                "oleObj" => self.object(xml, child, frame)?,
                _ => self.note(NoteKind::Dropped, "embedded objects"),
            }
        }
        Ok(())
    }

    fn object(&mut self, xml: &mut Xml, element: Element, frame: &mut Shape) -> Result<()> {
        let id = xml.raw_attr("spid").map(Text::from);
        if let Some(inner) = xml.child_named(element, "pic")? {
            let mut picture = Shape::default();
            self.shape(xml, inner, &mut picture)?;
            frame.blocks = picture.blocks;
        } else if let Some(source) = self.old_preview(id)? {
            self.add_picture(Some(&source), frame)?;
        } else {
            self.note(NoteKind::Dropped, "embedded objects");
            return Ok(());
        }
        self.note(NoteKind::Approximated, "embedded objects, kept as their pictures");
        Ok(())
    }

    /// PowerPoint 2007 keeps an object's picture in a VML part, under the shape's id.
    fn old_preview(&self, id: Option<Text>) -> Result<Option<Relationship>> {
        let part = self.relationships.parts_of_kind("vmlDrawing").next().unwrap_or_default();
        let Some(mut xml) = self.package.optional_xml(part)? else { return Ok(None) };
        let root = xml.root()?;
        while let Some(shape) = xml.child_named(root, "shape")? {
            let is_wanted = xml.attributes().any(|found| Some(found.raw) == id.as_deref());
            if is_wanted && xml.child_named(shape, "imagedata")?.is_some() {
                let id = xml.raw_attr("relid").unwrap_or_default();
                return Ok(self.package.relationships(part)?.get(id).cloned());
            }
        }
        Ok(None)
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
