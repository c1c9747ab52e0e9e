//! Small pieces of DrawingML and Office Math that every Office format embeds.

use std::fmt::Display;

use tp_package::{Element, Xml};
use tp_tree::{Image, NoteKind, Receipt, Result, Text};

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

pub fn one_line(text: &str) -> Text {
    let mut line = Text::default();
    for word in text.split_whitespace() {
        line.extend([if line.is_empty() { "" } else { " " }, word]);
    }
    line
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

/// The id of the relationship to the picture of the `blip` just reached.
pub fn blip_id<'a>(xml: &'a Xml) -> Option<&'a str> {
    ["embed", "link"].into_iter().find_map(|name| xml.raw_attr(name).filter(|id| !id.is_empty()))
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
