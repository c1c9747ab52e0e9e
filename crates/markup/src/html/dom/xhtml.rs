//! Builds the nodes of well-formed XHTML, which needs none of the HTML parser's repairs.

use html5ever::data::NAMED_ENTITIES;
use html5ever::tendril::StrTendril;
use html5ever::{Attribute, LocalName, QualName, local_name, ns};
use memchr::memmem;
use quick_xml::Reader;
use quick_xml::events::{BytesRef, BytesStart, Event};
use tp_tree::Text;
use tp_tree::limits::MAX_NESTING;

use super::names::Names;
use super::sink::{add, attach};
use super::{Data, Dom, Entry, Id, NONE};

struct Builder<'d> {
    entries: &'d mut Vec<Entry>,
    parent: Id,
    names: &'d mut Names,
}

impl Dom {
    /// Adds a page and returns its root, or adds nothing where the text is not well-formed.
    pub(super) fn parse_well_formed(&mut self, text: &str) -> Option<Id> {
        let root = add(&mut self.entries, local_name!(""), Data::Other);
        let mut builder =
            Builder { entries: &mut self.entries, parent: root, names: &mut self.names };
        if builder.build(text).is_none() || builder.parent != root {
            self.entries.truncate(root as usize);
            return None;
        }
        Some(root)
    }
}

impl Builder<'_> {
    fn build(&mut self, text: &str) -> Option<()> {
        let mut reader = Reader::from_str(text);
        loop {
            match reader.read_event().ok()? {
                Event::Start(tag) => {
                    self.parent = self.element(&tag)?;
                    let end = usize::try_from(reader.buffer_position()).ok()?;
                    if let Some((source, skipped)) = equation(text, &tag, end) {
                        self.append(local_name!(""), Data::Source(source.into()));
                        std::io::BufRead::consume(&mut reader.stream(), skipped);
                    }
                }
                Event::Empty(tag) => _ = self.element(&tag)?,
                Event::End(_) => self.parent = self.entries[self.parent as usize].parent,
                Event::Text(text) => self.text(&text.xml10_content()),
                Event::CData(text) => self.text(&text.xml10_content()),
                Event::GeneralRef(name) => self.text(&entity(&name)?),
                Event::Eof => return Some(()),
                _ => {}
            }
        }
    }

    fn append(&mut self, name: LocalName, data: Data) -> Id {
        let id = add(self.entries, name, data);
        attach(self.entries, id, self.parent, NONE);
        id
    }

    fn text(&mut self, text: &str) {
        let last = self.entries[self.parent as usize].last;
        match self.entries.get_mut(last as usize) {
            Some(Entry { data: Data::Text(before), .. }) => before.push_slice(text),
            _ => _ = self.append(local_name!(""), Data::Text(text.into())),
        }
    }

    fn element(&mut self, tag: &BytesStart) -> Option<Id> {
        let name = tag.local_name().into_inner();
        let depth = self.entries[self.parent as usize].depth as usize;
        // Tags in capitals are HTML's, and its parser knows how to cope with depth.
        if name.starts_with(|c: char| c.is_ascii_uppercase()) || depth > MAX_NESTING / 2 {
            return None;
        }
        let mut attributes = Vec::new();
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.ok()?;
            let key = attribute.key.into_inner();
            let key = self.names.get(key.strip_prefix("xlink:").unwrap_or(key));
            let value: StrTendril = if attribute.value.contains('&') {
                quick_xml::escape::unescape(&attribute.value).ok()?.as_ref().into()
            } else {
                attribute.value.as_ref().into()
            };
            attributes.push(Attribute { name: QualName::new(None, ns!(), key), value });
        }
        let name = self.names.get(name);
        Some(self.append(name, Data::Element(attributes)))
    }
}

/// An equation's whole source and the length of its content, if `tag` opens one and ends at `end`.
///
/// Most of a mathematical book is MathML, which only its own parser needs to take apart.
fn equation<'t>(text: &'t str, tag: &BytesStart, end: usize) -> Option<(&'t str, usize)> {
    (tag.local_name().into_inner() == "math").then_some(())?;
    let closing = format!("</{}>", tag.name().into_inner());
    let rest = text.get(end..)?;
    // The first mention must be the end, which also keeps the search short.
    let mention = memmem::find(rest.as_bytes(), b"math>")? + "math>".len();
    let content = rest[..mention].strip_suffix(&closing)?;
    let has = |needle: &str| memmem::find(content.as_bytes(), needle.as_bytes()).is_some();
    let source = text.get(end.checked_sub(tag.len() + "<>".len())?..end + mention)?;
    (!has(" id=")).then_some((source, content.len()))
}

fn entity(name: &BytesRef) -> Option<Text> {
    if let Some(c) = name.resolve_char_ref().ok()? {
        // HTML reads these numbers as Windows characters, as their authors meant.
        return (!matches!(c, '\u{80}'..='\u{9f}')).then(|| Text::from_iter([c]));
    }
    let &(first, second) = NAMED_ENTITIES.get(&*(Text::from(&**name) + ";"))?;
    [first, second].into_iter().filter(|&code| code != 0).map(char::from_u32).collect()
}
