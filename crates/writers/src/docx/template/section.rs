//! Reads a template's page set-up from its last section.

use std::collections::BTreeMap;

use roxmltree::{Document, Node};
use tp_tree::{Paper, Result};

use super::{attribute, children};
use crate::docx::package::{RELATIONSHIP, WORD};
use crate::docx::page::Page;
use crate::xml::{Escaped, put};

/// The properties that are copied, in the schema's order.
const COPIED: [&str; 9] = [
    "pgBorders",
    "lnNumType",
    "pgNumType",
    "cols",
    "vAlign",
    "titlePg",
    "bidi",
    "rtlGutter",
    "docGrid",
];

/// `carry` copies the header or footer behind a relationship, and gives the id of the new one.
pub fn page(
    body: &Document<'_>,
    paper: Paper,
    mut carry: impl FnMut(&str, &str) -> Result<Option<String>>,
) -> Result<Page> {
    let is_current = |node: &Node<'_, '_>| {
        node.has_tag_name((WORD, "sectPr"))
            && !node.parent().is_some_and(|parent| parent.has_tag_name((WORD, "sectPrChange")))
    };
    let sections: Vec<_> = body.descendants().filter(is_current).collect();
    let mut page = Page::new(paper);

    // A section keeps the headers of the one before unless it names its own.
    let mut references = BTreeMap::new();
    for reference in sections.iter().flat_map(Node::children) {
        if let Some(kind @ ("header" | "footer")) =
            reference.tag_name().name().strip_suffix("Reference")
            && let Some(pages @ ("default" | "first" | "even")) = attribute(reference, "type")
            && let Some(id) = reference.attribute((RELATIONSHIP, "id"))
        {
            references.insert((kind, pages), id);
        }
    }
    for ((kind, pages), id) in references {
        if let Some(id) = carry(kind, id)? {
            put!(page.references, "<w:{kind}Reference w:type=\"{pages}\" r:id=\"{id}\"/>");
        }
    }

    let Some(&last) = sections.last() else { return Ok(page) };
    let number = |element, name| {
        let value: f64 = attribute(children(last, element).next()?, name)?.parse().ok()?;
        // Word's largest page measures 22 inches.
        (value.abs() <= 31_680.0).then_some(value as i32)
    };
    page.width = number("pgSz", "w").map_or(page.width, i32::unsigned_abs);
    page.height = number("pgSz", "h").map_or(page.height, i32::unsigned_abs);
    page.columns = number("cols", "num").map_or(1, i32::unsigned_abs).max(1);
    for (margin, side) in page.margins.iter_mut().zip(Page::MARGINS) {
        *margin = number("pgMar", side).unwrap_or(*margin);
    }
    let copied = COPIED.into_iter().filter_map(|name| Some((name, children(last, name).next()?)));
    page.others = copied.map(|(name, element)| (name.into(), copy(element))).collect();
    Ok(page)
}

/// Under our prefix, and without extensions, whose prefixes our body does not declare.
fn copy(element: Node<'_, '_>) -> String {
    let name = element.tag_name().name();
    let mut xml = format!("<w:{name}");
    for attribute in element.attributes().filter(|attribute| attribute.namespace() == Some(WORD)) {
        put!(xml, " w:{}=\"{}\"", attribute.name(), Escaped(attribute.value()));
    }
    let inner = element.children().filter(|child| child.tag_name().namespace() == Some(WORD));
    format!("{xml}>{}</w:{name}>", inner.map(copy).collect::<String>())
}
