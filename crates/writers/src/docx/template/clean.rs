//! Cuts out of a template's part whatever would make Word reach outside the file.

use std::collections::HashSet;
use std::ops::Range;

use roxmltree::{Attribute, Document, Node};

use super::attribute;
use crate::docx::package::{RELATIONSHIP, WORD};

const VML_OFFICE: &str = "urn:schemas-microsoft-com:office:office";

/// The fields that only show something of the document itself.
const HARMLESS_FIELDS: &str = "AUTHOR CREATEDATE DATE DOCPROPERTY FILENAME IF KEYWORDS NUMPAGES PAGE \
    PAGEREF PRINTDATE REF REVNUM SAVEDATE SECTION SECTIONPAGES STYLEREF SUBJECT TIME TITLE";

/// The attributes of `element` that name a relationship.
pub fn references<'a, 'i>(element: Node<'a, 'i>) -> impl Iterator<Item = Attribute<'a, 'i>> {
    element.attributes().filter(|attribute| {
        attribute.namespace() == Some(RELATIONSHIP)
            || (attribute.namespace(), attribute.name()) == (Some(VML_OFFICE), "relid")
    })
}

/// The root element's source with only the relationships in `kept`, and how many things went.
pub fn clean(tree: &Document<'_>, kept: &HashSet<&str>) -> (String, u64) {
    let mut cuts = Cuts::default();
    for element in tree.descendants().filter(Node::is_element) {
        cuts.references(element, kept);
        if element.tag_name().namespace() == Some(WORD) {
            cuts.fields(element);
        }
    }
    let Cuts { mut ranges, open_fields, count } = cuts;
    ranges.extend(open_fields.into_iter().flat_map(|field| field.ranges));
    ranges.sort_by_key(|range| range.start);
    let (source, whole) = (tree.input_text(), tree.root_element().range());
    let (mut xml, mut done) = (String::new(), whole.start);
    for range in ranges {
        xml.push_str(source.get(done..range.start).unwrap_or_default());
        done = done.max(range.end);
    }
    xml.push_str(source.get(done..whole.end).unwrap_or_default());
    (xml, count)
}

#[derive(Default)]
struct Cuts {
    ranges: Vec<Range<usize>>,
    open_fields: Vec<Field>,
    count: u64,
}

/// A field's instruction may be spread over many runs.
#[derive(Default)]
struct Field {
    instruction: String,
    ranges: Vec<Range<usize>>,
}

impl Cuts {
    fn references(&mut self, element: Node<'_, '_>, kept: &HashSet<&str>) {
        // The old drawing format can also name an address directly.
        let is_vml = element.tag_name().namespace() == Some("urn:schemas-microsoft-com:vml");
        let direct =
            element.attributes().filter(|at| is_vml && matches!(at.name(), "src" | "href"));
        self.ranges.extend(direct.map(|attribute| attribute.range()));
        for reference in references(element).filter(|found| !kept.contains(found.value())) {
            self.count += u64::from(!reference.value().is_empty());
            let run = || element.ancestors().find(|node| node.has_tag_name((WORD, "r")));
            self.ranges.push(match element.tag_name().name() {
                "hyperlink" | "blip" | "imagedata" | "fill" => reference.range(),
                "hlinkClick" | "hlinkHover" | "OLEObject" | "control" => element.range(),
                "svgBlip" => element.parent().unwrap_or(element).range(),
                "imgLayer" => element.ancestors().nth(2).unwrap_or(element).range(),
                _ => run().unwrap_or(element).range(),
            });
        }
    }

    /// A field that goes leaves the text that it last showed.
    fn fields(&mut self, element: Node<'_, '_>) {
        match (element.tag_name().name(), attribute(element, "fldCharType")) {
            ("fldSimple", _) if !is_harmless(attribute(element, "instr").unwrap_or_default()) => {
                let whole = element.range();
                let start = element.first_child().map_or(whole.end, |first| first.range().start);
                let end = element.last_child().map_or(whole.end, |last| last.range().end);
                self.ranges.extend([whole.start..start, end..whole.end]);
                self.count += 1;
            }
            ("fldChar", Some("begin")) => {
                self.open_fields.push(Field { ranges: vec![element.range()], ..Field::default() });
            }
            ("fldChar", Some("end")) => match self.open_fields.pop() {
                Some(field) if is_harmless(&field.instruction) => {}
                field => {
                    self.ranges.extend(field.unwrap_or_default().ranges);
                    self.ranges.push(element.range());
                    self.count += 1;
                }
            },
            (name @ ("fldChar" | "instrText"), _) => match self.open_fields.last_mut() {
                Some(field) => {
                    field.instruction.extend(element.text().filter(|_| name == "instrText"));
                    field.ranges.push(element.range());
                }
                None => self.ranges.push(element.range()),
            },
            _ => {}
        }
    }
}

fn is_harmless(instruction: &str) -> bool {
    let name = instruction.trim_start().split([' ', '\\']).next().unwrap_or_default();
    HARMLESS_FIELDS.split(' ').any(|harmless| harmless.eq_ignore_ascii_case(name))
}
