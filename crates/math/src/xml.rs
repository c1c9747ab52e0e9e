//! A small XML tree of bounded depth that ignores prefixes, since equations arrive cut out of their documents.

use compact_str::CompactString;
use quick_xml::escape::{escape, resolve_predefined_entity};
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::{Result, Untranslatable};

const MAX_DEPTH: usize = 128;

#[derive(Debug, Default)]
pub struct Element {
    pub name: CompactString,
    pub attributes: Vec<(CompactString, CompactString)>,
    pub children: Vec<Element>,
    /// The text directly inside.
    pub text: CompactString,
}

impl Element {
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| *key == name).map(|(_, value)| value.as_str())
    }

    pub fn set(&mut self, name: &str, value: &str) {
        self.attributes.retain(|(key, _)| *key != name);
        self.attributes.push((name.into(), value.into()));
    }

    pub fn child(&self, name: &str) -> Option<&Element> {
        self.children.iter().find(|child| child.name == name)
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Element> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn deep_text(&self) -> CompactString {
        self.children.iter().fold(self.text.clone(), |text, child| text + &child.deep_text())
    }

    pub fn write(&self, out: &mut String) {
        out.extend(["<", self.name.as_str()]);
        for (key, value) in &self.attributes {
            out.extend([" ", key, "=\"", &escape(value.as_str()), "\""]);
        }
        out.extend([">", &escape(self.text.as_str())]);
        self.children.iter().for_each(|child| child.write(out));
        out.extend(["</", self.name.as_str(), ">"]);
    }
}

pub fn parse(xml: &str) -> Result<Element> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    loop {
        match (reader.read_event().map_err(Untranslatable::because)?, open.last_mut()) {
            (Event::Start(start), _) => {
                if open.len() >= MAX_DEPTH {
                    return Err(Untranslatable::because("it nests too deeply"));
                }
                open.push(element(&start));
            }
            (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                (Some(done), Some(parent)) => {
                    if parent.text.trim_ascii().is_empty() {
                        parent.text.clear();
                    }
                    parent.children.push(done);
                }
                (done, _) => return Ok(done.unwrap_or_default()),
            },
            // Indentation between elements.
            (Event::Text(text), Some(parent))
                if !parent.children.is_empty()
                    && parent.text.is_empty()
                    && text.trim_ascii().is_empty() => {}
            (Event::Text(text), Some(parent)) => parent.text.push_str(&text),
            (Event::CData(text), Some(parent)) => parent.text.push_str(&text),
            (Event::GeneralRef(entity), Some(parent)) => parent.text.push(resolve(&entity)?),
            (Event::Eof, _) => return Err(Untranslatable::because("it is cut short")),
            _ => {}
        }
    }
}

fn element(start: &BytesStart<'_>) -> Element {
    let mut element = Element::named(start.local_name().into_inner());
    for attribute in start.attributes().with_checks(false).flatten() {
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).unwrap_or_default();
        element.attributes.push((attribute.key.local_name().into_inner().into(), value.into()));
    }
    element
}

fn resolve(entity: &BytesRef<'_>) -> Result<char> {
    let named = || match &**entity {
        "nbsp" => Some('\u{a0}'),
        name => resolve_predefined_entity(name)?.chars().next(),
    };
    let resolved = entity.resolve_char_ref().ok().flatten().or_else(named);
    resolved.ok_or_else(|| Untranslatable(format!("the entity {} is unknown", &**entity)))
}
