//! Reads ODP.

mod slide;

use tp_package::{Element, Xml};
use tp_tree::{Block, Boundary, Document, ReadOptions, Receipt, Result};

use crate::odf::{self, Reader};

pub fn read(bytes: &[u8], options: &ReadOptions, receipt: &mut Receipt) -> Result<Document> {
    let mut document = odf::read(bytes, options, receipt, read_slides)?;
    document.resolve_anchors_and_dead_links();
    Ok(document)
}

fn read_slides(reader: &mut Reader, xml: &mut Xml, element: Element) -> Result<Vec<Block>> {
    let (mut blocks, mut footers) = (Vec::new(), Vec::new());
    let mut number = 0;
    while let Some(child) = xml.child(element)? {
        match xml.name() {
            "header-decl" | "footer-decl" => {
                let text = tp_tree::one_line(&xml.text(child)?);
                footers.extend((!text.is_empty()).then(|| Block::paragraph(text)));
            }
            "page" => {
                number += 1;
                let boundary = Boundary::Slide(number);
                reader.place = boundary.to_string();
                let is_hidden = reader.styles.drawing(xml).is_hidden == Some(true);
                if reader.admits(is_hidden, "slides") {
                    blocks.push(Block::Boundary(boundary));
                    blocks.extend(slide::read(reader, xml, child, is_hidden)?);
                }
            }
            _ => {}
        }
    }
    blocks.extend((!footers.is_empty()).then_some(Block::Rule));
    blocks.append(&mut footers);
    Ok(blocks)
}
