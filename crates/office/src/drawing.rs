//! Small pieces of DrawingML and Office Math that every Office format embeds.

use std::fmt::Display;

use tp_package::{Element, Package, Relationships, Xml};
use tp_tree::{Block, Image, NoteKind, Receipt, Result, Text, one_line};

use crate::{chart, diagram};

const EMUS_PER_PIXEL: u64 = 9525;

/// The words in the rest of `element`, on one line.
pub fn plain_text(xml: &mut Xml, element: Element) -> Result<Text> {
    let mut text = String::new();
    while let Some(inner) = xml.descendant(element)? {
        match xml.name() {
            "t" | "v" => text.push_str(&xml.text(inner)?),
            "p" | "br" | "pt" => text.push(' '),
            "pPr" | "rPr" | "endParaRPr" | "txPr" | "spPr" | "Fallback" => xml.skip(inner)?,
            _ => {}
        }
    }
    Ok(one_line(&text))
}

/// Takes a picture's description from the element just reached, where it has one.
pub fn describe(image: &mut Image, xml: &Xml) {
    let (mut description, mut title) = (Text::default(), Text::default());
    for attribute in xml.attributes() {
        match attribute.name {
            "descr" | "alt" => description = one_line(&attribute.value()),
            "title" => title = one_line(&attribute.value()),
            _ => {}
        }
    }
    // Office fills in the path that a picture was inserted from.
    if description.is_empty() || description.contains(":\\") {
        description = std::mem::take(&mut title);
    }
    if !description.is_empty() {
        (image.alt, image.title) = (description, title);
    }
}

pub fn pixels(emus: u64) -> Option<u32> {
    u32::try_from(emus.saturating_add(EMUS_PER_PIXEL / 2) / EMUS_PER_PIXEL)
        .ok()
        .filter(|pixels| *pixels > 0)
}

/// The id of the relationship to the picture of `blip`, just reached: its SVG where it has one too.
pub fn blip_id(xml: &mut Xml, blip: Element) -> Result<Option<Text>> {
    let id = |xml: &Xml| {
        let names = ["embed", "link"].into_iter();
        names.filter_map(|name| xml.raw_attr(name)).find(|id| !id.is_empty()).map(Text::from)
    };
    let mut found = id(xml);
    while xml.descendant(blip)?.is_some() {
        if xml.name() == "svgBlip" {
            found = id(xml).or(found);
        }
    }
    Ok(found)
}

/// The `oMath` element just reached as LaTeX, or `None` where it is empty.
pub fn equation(
    xml: &mut Xml,
    element: Element,
    receipt: &mut Receipt,
    place: impl Display,
) -> Result<Option<Text>> {
    let source = xml.raw(element)?;
    let latex = match tp_math::omml_to_latex(&source) {
        Ok(latex) => latex,
        Err(_) => {
            receipt.note(NoteKind::Approximated, "equations kept as their plain signs", place);
            let mut signs = Xml::new(source.as_bytes());
            let root = signs.root()?;
            plain_text(&mut signs, root)?.into()
        }
    };
    Ok(Some(Text::from(latex.trim())).filter(|latex| !latex.is_empty()))
}

/// Moves into the branch of an `AlternateContent` to read: the first that needs nothing we lack.
pub fn alternative(xml: &mut Xml, element: Element) -> Result<Option<Element>> {
    let is_known = |prefix: &str| {
        matches!(prefix, "wps" | "wpg" | "wpc" | "wp14" | "w14" | "w15" | "a14")
            || prefix.starts_with("cx")
    };
    while let Some(branch) = xml.child(element)? {
        if xml.raw_attr("Requires").unwrap_or_default().split_whitespace().all(is_known) {
            return Ok(Some(branch));
        }
    }
    Ok(None)
}

/// What the `chart` or SmartArt's `relIds` just reached leads to.
pub fn chart_or_diagram(
    xml: &Xml,
    package: &Package,
    relationships: &Relationships,
    receipt: &mut Receipt,
    place: impl Display,
) -> Result<Vec<Block>> {
    let is_chart = xml.name() == "chart";
    let id = if is_chart { xml.relationship_id() } else { xml.raw_attr("dm") };
    let part = id.and_then(|id| relationships.part(id)).unwrap_or_default();
    let blocks = if is_chart { chart::read(package, part)? } else { diagram::read(package, part)? };
    let is_empty = blocks.iter().all(|block| is_chart && !matches!(block, Block::Table(_)));
    let (kind, what) = match (is_chart, is_empty) {
        (true, true) => (NoteKind::Dropped, "charts whose values the file does not hold"),
        (true, false) => (NoteKind::Approximated, "charts, given as their values"),
        (false, true) => (NoteKind::Dropped, "SmartArt with no text"),
        (false, false) => (NoteKind::Approximated, "SmartArt, given as a list"),
    };
    receipt.note(kind, what, place);
    Ok(blocks)
}
