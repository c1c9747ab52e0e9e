//! Streams the children of an XML file's root, one small tree at a time.

use std::io::{BufReader, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use tp_tree::limits::check_nesting;
use tp_tree::{Error, Result};

use crate::files::Metered;

/// Evernote's largest note is 200 MB, and base64 adds a third.
const MAX_RECORD_BYTES: u64 = 300 << 20;
const MAX_RECORD_ELEMENTS: usize = 500_000;

#[derive(Default)]
pub struct Element {
    /// Confluence's `name` or `class` attribute, or else the tag's name.
    pub name: String,
    pub text: String,
    pub children: Vec<Element>,
}

impl Element {
    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// The trimmed text of the element at `path`, or nothing.
    pub fn at<'a>(&'a self, path: &[&'a str]) -> &'a str {
        let found = path.iter().try_fold(self, |element, name| element.all(name).next());
        found.map_or("", |element| element.text.trim())
    }
}

pub fn for_each(source: impl Read, mut visit: impl FnMut(Element) -> Result<()>) -> Result<()> {
    let allowance = Arc::new(AtomicU64::new(MAX_RECORD_BYTES));
    let metered = Metered { inner: source, allowance: allowance.clone() };
    let mut reader = quick_xml::Reader::from_reader(BufReader::with_capacity(64 << 10, metered));
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let (mut open, mut buffer, mut elements) = (Vec::<Element>::new(), Vec::new(), 0);
    loop {
        buffer.clear();
        let event = reader.read_event_into(&mut buffer);
        if allowance.load(Relaxed) == 0 || elements > MAX_RECORD_ELEMENTS {
            let limit = MAX_RECORD_BYTES >> 20;
            return Err(Error::OverLimit(format!(
                "a page with its files is larger than {limit} MB"
            )));
        }
        let mut append = |text: &str| {
            if let [_root, .., element] = open.as_mut_slice() {
                element.text.push_str(text);
            }
        };
        match event.map_err(Error::damaged)? {
            Event::Text(text) => append(&text),
            Event::CData(text) => append(&text),
            Event::GeneralRef(name) => match name.resolve_char_ref() {
                Ok(Some(c)) => append(c.encode_utf8(&mut [0; 4])),
                _ => append(resolve_predefined_entity(&name).unwrap_or(" ")),
            },
            Event::Start(tag) => {
                elements += 1;
                open.push(Element { name: name(&tag), ..Element::default() });
                check_nesting(open.len())?;
            }
            Event::End(_) => match (open.pop(), open.as_mut_slice()) {
                (Some(element), [_root, .., parent]) => parent.children.push(element),
                (Some(record), [_root]) => {
                    visit(record)?;
                    allowance.store(MAX_RECORD_BYTES, Relaxed);
                    elements = 0;
                }
                _ => return Ok(()),
            },
            Event::Eof => return Err(Error::damaged("it ends in the middle")),
            _ => {}
        }
    }
}

fn name(tag: &BytesStart<'_>) -> String {
    let named = ["name", "class"].into_iter().find_map(|key| tag.try_get_attribute(key).ok()?);
    named.map_or_else(|| tag.name().0.to_owned(), |attribute| attribute.value.into_owned())
}
