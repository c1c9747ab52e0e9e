//! Reads frames and drawn shapes: pictures, text boxes, and what is embedded in them.

use base64::Engine;
use tp_package::{Element, Xml};
use tp_tree::{Block, Image, Inline, NoteKind, Result, Text, one_line};

use super::inlines::link_target;
use super::{Body, Context, Reader, pixels};
use crate::sheet::Budget;

pub fn is_shape(name: &str) -> bool {
    matches!(
        name,
        "frame"
            | "custom-shape"
            | "g"
            | "a"
            | "rect"
            | "ellipse"
            | "circle"
            | "polygon"
            | "regular-polygon"
            | "path"
            | "caption"
            | "line"
            | "polyline"
            | "connector"
            | "measure"
            | "control"
    )
}

impl Reader<'_> {
    /// The shape just reached, as blocks.
    pub fn shape(&mut self, xml: &mut Xml, element: Element) -> Result<Vec<Block>> {
        self.weight += Budget::RICH_CELL_BYTES;
        if !self.admits(xml.raw_attr("display") == Some("none"), "shapes") {
            return Ok(Vec::new());
        }
        match xml.name() {
            "frame" => return self.frame(xml, element),
            "a" => return self.linked_shape(xml, element),
            "control" => self.note(NoteKind::Dropped, "form controls"),
            "line" | "polyline" | "connector" => self.note(NoteKind::Dropped, "lines and arrows"),
            _ => {}
        }
        self.blocks(xml, element)
    }

    fn linked_shape(&mut self, xml: &mut Xml, element: Element) -> Result<Vec<Block>> {
        let target = xml.attr("href").and_then(|href| link_target(&href));
        let mut blocks = self.blocks(xml, element)?;
        if let (Some(target), [Block::Paragraph(inlines)]) = (target, blocks.as_mut_slice())
            && matches!(inlines[..], [Inline::Image(_)])
        {
            *inlines = vec![Inline::link(target, std::mem::take(inlines))];
        }
        Ok(blocks)
    }

    /// A frame's children are the same thing in several forms, the best first.
    fn frame(&mut self, xml: &mut Xml, element: Element) -> Result<Vec<Block>> {
        let width = xml.raw_attr("width").and_then(pixels).map(|width| width.round() as u32);
        let mut image = Image { width: width.filter(|width| *width > 0), ..Image::default() };
        let (mut body, mut has_content, mut has_picture) = (Body::default(), false, false);
        let mut unread = None;
        while let Some(child) = xml.child(element)? {
            match xml.name() {
                "title" => image.title = one_line(&xml.text(child)?),
                "desc" => image.alt = one_line(&xml.text(child)?),
                _ if has_content => {}
                "text-box" => {
                    self.read_blocks(xml, child, Context::default(), &mut body)?;
                    has_content = true;
                }
                "table" => {
                    self.read_block(xml, child, Context::default(), &mut body)?;
                    has_content = true;
                }
                "object" => {
                    for block in self.embedded(xml, child)? {
                        body.flow.push(block);
                        has_content = true;
                    }
                    unread = Some("embedded objects");
                }
                "object-ole" | "applet" | "floating-frame" => unread = Some("embedded objects"),
                "plugin" => unread = Some("sounds and videos"),
                "image" => {
                    if let Some(target) = self.picture(xml, child, &mut body)? {
                        (image.target, has_picture, has_content) = (target, true, true);
                    }
                }
                _ => {}
            }
        }
        if let Some(what) = unread.filter(|_| has_picture || !has_content) {
            self.note(NoteKind::Dropped, what);
        }
        let mut blocks = body.flow.finish();
        if has_picture {
            if image.alt.is_empty() {
                image.alt = std::mem::take(&mut image.title);
            }
            blocks.insert(0, Block::Paragraph(vec![Inline::Image(Box::new(image))]));
        }
        Ok(blocks)
    }

    /// `None` for a preview that only LibreOffice can show. Text on the picture goes to `body`.
    fn picture(
        &mut self,
        xml: &mut Xml,
        element: Element,
        body: &mut Body,
    ) -> Result<Option<Text>> {
        let href = xml.attr("href").unwrap_or_default();
        let part = href.trim_start_matches("./");
        let mut target = match self.package {
            _ if part.is_empty() || part.starts_with("ObjectReplacements/") => None,
            Some(package) if !part.starts_with(['.', '/']) && !part.contains(':') => {
                let part = format!("{}/{part}", self.embedded.as_deref().unwrap_or_default());
                Some(self.pictures.load(package, &part, self.receipt, &self.place)?)
            }
            _ => link_target(part),
        };
        while let Some(child) = xml.child(element)? {
            if xml.name() != "binary-data" {
                self.read_block(xml, child, Context::default(), body)?;
            } else if self.options.omit_pictures {
                target = Some(Text::default());
            } else {
                let mut encoded = xml.text(child)?.into_owned().into_bytes();
                encoded.retain(|byte| !byte.is_ascii_whitespace());
                match base64::prelude::BASE64_STANDARD.decode(encoded) {
                    Ok(bytes) => target = Some(self.pictures.add(bytes, self.receipt, &self.place)),
                    Err(_) => self.note(NoteKind::Dropped, "pictures that cannot be read"),
                }
            }
        }
        Ok(target)
    }
}
