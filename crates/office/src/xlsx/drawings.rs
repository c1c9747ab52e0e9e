//! Reads the pictures, charts, diagrams and text boxes that lie over a sheet.

use tp_package::{Element, Relationships, Xml};
use tp_tree::{Block, Image, Inline, Mark, Marks, NoteKind, Result, Text};

use super::Workbook;
use crate::drawing::{blip_id, chart_or_diagram, describe, equation};
use crate::line::Line;
use crate::sheet::{Sheet, place};

/// The drawing part that is being read.
struct Canvas {
    relationships: Relationships,
    sheet: Text,
    place: String,
    row: u32,
    blocks: Vec<Block>,
    /// The description and the link of the shape last reached.
    image: Image,
    link: Option<Text>,
}

impl Workbook<'_> {
    pub fn read_drawings(&mut self, part: &str, sheet: &mut Sheet) -> Result<()> {
        let Some(mut xml) = self.package.optional_xml(part)? else { return Ok(()) };
        let mut canvas = Canvas {
            relationships: self.package.relationships(part)?,
            place: place(&sheet.name),
            sheet: sheet.name.clone(),
            row: 0,
            blocks: Vec::new(),
            image: Image::default(),
            link: None,
        };
        let root = xml.root()?;
        while let Some(anchor) = xml.child(root)? {
            self.read_shapes(&mut xml, anchor, &mut canvas)?;
            sheet.drawings.push((canvas.row, std::mem::take(&mut canvas.blocks)));
        }
        Ok(())
    }

    fn read_shapes(&mut self, xml: &mut Xml, parent: Element, canvas: &mut Canvas) -> Result<()> {
        while let Some(element) = xml.descendant(parent)? {
            match xml.name() {
                "row" => canvas.row = xml.text(element)?.trim().parse().unwrap_or(0),
                "sp" | "pic" | "grpSp" | "graphicFrame" => {
                    self.read_shapes(xml, element, canvas)?
                }
                "cNvPr" if xml.bool_attr("hidden") == Some(true) && !self.options.hidden => {
                    self.receipt.note(NoteKind::Hidden, "shapes", &canvas.place);
                    xml.skip(parent)?;
                }
                "cNvPr" => {
                    canvas.image = Image::default();
                    describe(&mut canvas.image, xml);
                    let is_linked = xml.child_named(element, "hlinkClick")?.is_some();
                    canvas.link = is_linked
                        .then(|| self.link_target(xml, &canvas.relationships, &canvas.sheet))
                        .flatten();
                }
                "blip" => {
                    let found = blip_id(xml, element)?.and_then(|id| canvas.relationships.get(&id));
                    let target =
                        self.pictures.follow(self.package, found, self.receipt, &canvas.place)?;
                    let image = Image { target, ..std::mem::take(&mut canvas.image) };
                    let mut inline = Inline::Image(Box::new(image));
                    if let Some(link) = canvas.link.take() {
                        inline = Inline::link(link, vec![inline]);
                    }
                    canvas.blocks.push(Block::Paragraph(vec![inline]));
                }
                "chart" | "relIds" => canvas.blocks.extend(chart_or_diagram(
                    xml,
                    self.package,
                    &canvas.relationships,
                    self.receipt,
                    &canvas.place,
                )?),
                "p" => self.read_paragraph(xml, element, canvas)?,
                "cxnSp" => {
                    self.receipt.note(NoteKind::Dropped, "lines and arrows", &canvas.place);
                    xml.skip(element)?;
                }
                "to" | "spPr" | "style" | "lstStyle" | "extLst" | "Fallback" => {
                    xml.skip(element)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn read_paragraph(
        &mut self,
        xml: &mut Xml,
        paragraph: Element,
        canvas: &mut Canvas,
    ) -> Result<()> {
        let mut line = Line::default();
        let mut marks = Marks::NONE;
        while let Some(element) = xml.descendant(paragraph)? {
            match xml.name() {
                "r" | "fld" => {
                    marks = Marks::NONE;
                    line.link_to(canvas.link.as_ref());
                }
                "rPr" => marks = run_marks(xml),
                "hlinkClick" => line
                    .link_to(self.link_target(xml, &canvas.relationships, &canvas.sheet).as_ref()),
                "t" => line.text(&xml.text(element)?, marks),
                "br" => line.line_break(),
                "oMath" => {
                    if let Some(latex) = equation(xml, element, self.receipt, &canvas.place)? {
                        line.between(Inline::Math(latex));
                    }
                }
                "Fallback" => xml.skip(element)?,
                _ => {}
            }
        }
        if !line.is_blank() {
            canvas.blocks.push(Block::Paragraph(line.finish()));
        }
        Ok(())
    }
}

fn run_marks(xml: &Xml) -> Marks {
    let mut marks = Marks::NONE;
    let baseline = xml.parse_attr::<i32>("baseline").unwrap_or(0);
    marks.set(Mark::Strong, xml.bool_attr("b") == Some(true));
    marks.set(Mark::Emphasis, xml.bool_attr("i") == Some(true));
    marks.set(Mark::Strike, xml.raw_attr("strike").is_some_and(|kind| kind != "noStrike"));
    marks.set(Mark::Superscript, baseline > 0);
    marks.set(Mark::Subscript, baseline < 0);
    marks
}
