//! Pictures, text boxes, charts and embedded objects, in DrawingML and in the older VML.

use tp_package::{Element, Xml};
use tp_tree::{Block, Image, Inline, NoteKind, Result, one_line};

use super::paragraph::{Paragraph, target};
use super::reader::Reader;
use crate::drawing::{alternative, blip_id, chart_or_diagram, describe, pixels};

#[derive(Default)]
struct Drawing {
    /// What is known so far of the next picture.
    image: Image,
    shows_anything: bool,
    has_connectors: bool,
}

impl Reader<'_, '_> {
    pub fn drawing(
        &mut self,
        xml: &mut Xml,
        element: Element,
        paragraph: &mut Paragraph,
    ) -> Result<()> {
        let mut drawing = Drawing::default();
        self.drawing_parts(xml, element, paragraph, &mut drawing)?;
        self.follow_links();
        self.pages.follows_typed_break = false;
        if (!drawing.shows_anything || drawing.has_connectors) && !self.margins.are_being_read {
            self.note(NoteKind::Dropped, "drawn shapes, lines and arrows");
        }
        Ok(())
    }

    fn drawing_parts(
        &mut self,
        xml: &mut Xml,
        element: Element,
        paragraph: &mut Paragraph,
        drawing: &mut Drawing,
    ) -> Result<()> {
        while let Some(inner) = xml.descendant(element)? {
            match xml.name() {
                "extent" => drawing.image.width = xml.parse_attr("cx").and_then(pixels),
                "docPr" if xml.bool_attr("hidden") == Some(true) && !self.options.hidden => {
                    self.note(NoteKind::Hidden, "shapes");
                    drawing.shows_anything = true;
                    return Ok(());
                }
                "docPr" | "shape" => describe(&mut drawing.image, xml),
                "cNvPr" if drawing.image.alt.is_empty() => describe(&mut drawing.image, xml),
                "wgp" | "wpc" | "group" => drawing.image.width = None,
                "hlinkClick" if !self.is_in_link() => {
                    let address = xml.relationship_id().and_then(|id| self.relationships.get(id));
                    let link = target(address.map(|found| found.target.as_str()), None);
                    self.has_cross_references = true;
                    self.pen.line.link_to(link.as_ref());
                }
                "blip" => self.picture(blip_id(xml, inner)?.as_deref(), paragraph, drawing)?,
                "imagedata" => self.picture(xml.relationship_id(), paragraph, drawing)?,
                "txbxContent" => {
                    let mut blocks = self.aside(xml, inner)?;
                    drawing.shows_anything |= !blocks.is_empty();
                    paragraph.floats.append(&mut blocks);
                }
                "chart" | "relIds" => {
                    let Self { package, relationships, receipt, place, .. } = self;
                    let blocks = chart_or_diagram(xml, package, relationships, receipt, &*place)?;
                    paragraph.floats.extend(blocks);
                    drawing.shows_anything = true;
                }
                // WordArt and watermarks hold their words in an attribute, and canvases in DrawingML.
                "textpath" | "txBody" => {
                    let words = match xml.attr("string").map(|words| one_line(&words)) {
                        Some(words) => words,
                        None => crate::drawing::plain_text(xml, inner)?,
                    };
                    drawing.shows_anything |= !words.is_empty();
                    paragraph.floats.extend((!words.is_empty()).then(|| Block::paragraph(words)));
                }
                "rect" if xml.bool_attr("hr") == Some(true) => {
                    paragraph.is_rule = true;
                    drawing.shows_anything = true;
                }
                "cNvCnPr" | "line" => drawing.has_connectors = true,
                "OLEObject" | "objectEmbed" | "control" => {
                    self.note(NoteKind::Approximated, "embedded objects, kept as their pictures");
                }
                "videoFile" | "webVideoPr" => self.note(NoteKind::Dropped, "video and sound"),
                "AlternateContent" => {
                    if let Some(branch) = alternative(xml, inner)? {
                        self.drawing_parts(xml, branch, paragraph, drawing)?;
                    }
                    xml.skip(inner)?;
                }
                "shapetype" | "style" | "bodyPr" | "custGeom" | "wrapTight" | "wrapThrough" => {
                    xml.skip(inner)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn picture(
        &mut self,
        id: Option<&str>,
        paragraph: &mut Paragraph,
        drawing: &mut Drawing,
    ) -> Result<()> {
        let Some(id) = id else { return Ok(()) };
        let source = self.relationships.get(id);
        let target = self.pictures.follow(self.package, source, self.receipt, &self.place)?;
        let image = Image { target, ..std::mem::take(&mut drawing.image) };
        drawing.shows_anything = true;
        if !image.target.is_empty() || !image.alt.is_empty() {
            paragraph.typed = None;
            self.pen.line.push(Inline::Image(Box::new(image)), self.pen.revision);
        }
        Ok(())
    }
}
