//! A pull cursor over XML that holds only a window of it.
//!
//! Elements are matched by local name, so any prefix works, and so do Strict and Transitional
//! alike. Whatever a reader does not descend into is passed over without being tokenised:
//!
//! ```text
//! let root = xml.root()?;
//! while let Some(child) = xml.child(root)? {
//!     if xml.name() == "t" { out.push_str(&xml.text(child)?) }
//! }
//! ```
//!
//! Plain tags are found by their delimiters, because building an event for each is most of a
//! reader's time. quick-xml reads everything else: entities, comments, CDATA and declarations.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;
use std::str::FromStr;

use quick_xml::events::Event;
use quick_xml::parser::{ElementParser, Parser};
use tp_tree::limits::{MAX_NESTING, check_nesting};
use tp_tree::{Result, Text};

use crate::attributes::{Attributes, find, unescape};
use crate::part::Part;
use crate::window::Window;

/// An open element. It stays valid until the cursor moves past its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Element {
    depth: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    Element(Element),
    /// Read it with `Xml::characters`.
    Text,
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Start,
    End,
    Text,
    Other,
}

/// Offsets into the window of the last start tag's pieces: `<` name local-name attributes `>`.
#[derive(Clone, Copy, Default)]
struct Tag {
    name: usize,
    local: usize,
    attributes: usize,
    end: usize,
    /// The offset where its content starts, where it has any.
    after: usize,
}

pub struct Xml<'a> {
    window: Window<'a>,
    position: usize,
    depth: usize,
    tag: Tag,
    /// The last start tag closes itself, and that end has not been reported.
    self_closed: bool,
    characters: Range<usize>,
    is_cdata: bool,
    /// The window keeps its text from here on.
    pinned: Option<usize>,
    root_attributes: String,
}

impl<'a> Xml<'a> {
    /// A cursor over XML that is already in memory.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self::over(Part::plain(bytes))
    }

    pub(crate) fn over(part: Part<'a>) -> Self {
        Self {
            window: Window::new(part),
            position: 0,
            depth: 0,
            tag: Tag::default(),
            self_closed: false,
            characters: 0..0,
            is_cdata: false,
            pinned: None,
            root_attributes: String::new(),
        }
    }

    /// Moves to the outermost element. Call it first.
    pub fn root(&mut self) -> Result<Element> {
        while self.step()? != Token::Start {}
        self.root_attributes = self.attributes().0.into();
        Ok(Element { depth: self.depth })
    }

    /// Moves to the next child element of `parent`, passing over what is left of the last one.
    #[inline]
    pub fn child(&mut self, parent: Element) -> Result<Option<Element>> {
        self.close_to(parent.depth)?;
        self.descendant(parent)
    }

    /// Moves to the next child of `parent` that is called `name`.
    pub fn child_named(&mut self, parent: Element, name: &str) -> Result<Option<Element>> {
        while let Some(child) = self.child(parent)? {
            if self.name() == name {
                return Ok(Some(child));
            }
        }
        Ok(None)
    }

    /// Moves to the next element inside `ancestor`, at any depth.
    #[inline]
    pub fn descendant(&mut self, ancestor: Element) -> Result<Option<Element>> {
        while self.depth >= ancestor.depth {
            if self.step()? == Token::Start {
                return Ok(Some(Element { depth: self.depth }));
            }
        }
        Ok(None)
    }

    /// Like `child`, for mixed content: it also stops at text.
    pub fn node(&mut self, parent: Element) -> Result<Option<Node>> {
        self.close_to(parent.depth)?;
        while self.depth >= parent.depth {
            match self.step()? {
                Token::Start => return Ok(Some(Node::Element(Element { depth: self.depth }))),
                Token::Text => return Ok(Some(Node::Text)),
                Token::End | Token::Other => {}
            }
        }
        Ok(None)
    }

    /// Passes over the rest of `element`. Only loops over `descendant` need it.
    pub fn skip(&mut self, element: Element) -> Result<()> {
        self.close_to(element.depth - 1)
    }

    /// The local name of the element just reached. Like its attributes, it is gone once the cursor moves.
    #[inline]
    pub fn name(&self) -> &str {
        self.slice(self.tag.local..self.tag.attributes)
    }

    /// The namespace of the element just reached, where it or the root declares it.
    pub fn namespace(&self) -> Option<&str> {
        let mut declarations = self.attributes().chain(Attributes(&self.root_attributes));
        let wanted = match self.prefix() {
            "" => ("", "xmlns"),
            prefix => ("xmlns", prefix),
        };
        declarations.find(|found| (found.prefix, found.name) == wanted).map(|found| found.raw)
    }

    #[inline]
    pub fn attributes(&self) -> Attributes<'_> {
        Attributes(self.slice(self.tag.attributes..self.tag.end))
    }

    /// The first attribute with this local name, with entities resolved.
    #[inline]
    pub fn attr(&self, name: &str) -> Option<Cow<'_, str>> {
        self.raw_attr(name).map(unescape)
    }

    /// The same with entities unresolved, which is enough for keywords.
    #[inline]
    pub fn raw_attr(&self, name: &str) -> Option<&str> {
        self.attributes().named(name)
    }

    /// An attribute as a number, or `None` where it is absent or not one.
    #[inline]
    pub fn parse_attr<T: FromStr>(&self, name: &str) -> Option<T> {
        self.raw_attr(name)?.trim_ascii().parse().ok()
    }

    /// An attribute in any of the spellings of true and false.
    #[inline]
    pub fn bool_attr(&self, name: &str) -> Option<bool> {
        self.raw_attr(name).map(|value| !matches!(value, "0" | "false" | "off" | "False" | "f"))
    }

    /// `r:id`, which may stand beside a plain `id`.
    pub fn relationship_id(&self) -> Option<&str> {
        self.attributes()
            .find(|found| found.name == "id" && !found.prefix.is_empty())
            .map(|found| found.raw)
    }

    /// The text that `node` just reached, with entities resolved.
    #[inline]
    pub fn characters(&self) -> Cow<'_, str> {
        let raw = self.slice(self.characters.clone());
        if self.is_cdata { Cow::Borrowed(raw) } else { unescape(raw) }
    }

    /// All the text in the rest of `element`, at any depth. Plain text is borrowed.
    pub fn text(&mut self, element: Element) -> Result<Cow<'_, str>> {
        let rest = &self.window.text.as_bytes()[self.position..];
        if self.depth == element.depth
            && !self.self_closed
            && let Some(length) = find(b'<', rest)
            && rest.get(length + 1) == Some(&b'/')
            && let Some(end_tag) = find(b'>', &rest[length..])
        {
            let start = self.position;
            self.position += length + end_tag + 1;
            self.depth -= 1;
            return Ok(unescape(self.slice(start..start + length)));
        }
        let mut text = String::new();
        while self.depth >= element.depth {
            if self.step()? == Token::Text {
                text.push_str(&self.characters());
            }
        }
        Ok(Cow::Owned(text))
    }

    /// The element just reached as a document of its own, with every prefix in it declared.
    pub fn raw(&mut self, element: Element) -> Result<String> {
        let name_end = self.tag.attributes - self.tag.name + 1;
        let is_declaration = |prefix: &str| prefix == "xmlns";
        let declared: BTreeSet<Text> = self
            .attributes()
            .filter(|found| is_declaration(found.prefix))
            .map(|found| found.name.into())
            .collect();
        let mut used = BTreeSet::new();
        self.pinned = Some(self.tag.name.saturating_sub(1));
        loop {
            used.insert(Text::from(self.prefix()));
            used.extend(self.attributes().map(|found| Text::from(found.prefix)));
            if self.descendant(element)?.is_none() {
                break;
            }
        }
        let start = self.pinned.take().unwrap_or_default();
        let (head, tail) =
            self.slice(start..self.position).split_at_checked(name_end).unwrap_or_default();
        let mut raw = String::from(head);
        let mut undeclared: BTreeSet<&str> = used.difference(&declared).map(Text::as_str).collect();
        undeclared.retain(|prefix| !matches!(*prefix, "" | "xml" | "xmlns"));
        for found in Attributes(&self.root_attributes) {
            if is_declaration(found.prefix) && undeclared.remove(found.name) {
                raw.extend([" xmlns:", found.name, "=\"", found.raw, "\""]);
            }
        }
        for prefix in undeclared {
            raw.extend([" xmlns:", prefix, "=\"urn:undeclared:", prefix, "\""]);
        }
        raw.push_str(tail);
        Ok(raw)
    }

    fn prefix(&self) -> &str {
        self.slice(self.tag.name..self.tag.local.saturating_sub(1))
    }

    #[inline]
    fn slice(&self, range: Range<usize>) -> &str {
        self.window.text.get(range).unwrap_or_default()
    }

    /// Moves on until only `depth` elements are open.
    #[inline]
    fn close_to(&mut self, depth: usize) -> Result<()> {
        if self.self_closed && self.depth > depth {
            self.self_closed = false;
            self.depth -= 1;
        }
        if self.depth > depth { self.pass_over(depth) } else { Ok(()) }
    }

    fn pass_over(&mut self, depth: usize) -> Result<()> {
        while self.depth > depth {
            if !self.self_closed && self.position == self.tag.after {
                self.jump_to_end_tag();
            }
            self.step()?;
        }
        Ok(())
    }

    /// From just after a start tag, moves to its end tag, unless a namesake, a comment or the end
    /// of the window comes first.
    fn jump_to_end_tag(&mut self) {
        let bytes = self.window.text.as_bytes();
        let name = &bytes[self.tag.name..self.tag.attributes];
        let Some(last) = name.last() else { return };
        let is_named = |at: usize| {
            bytes.get(at + name.len() - 1) == Some(last)
                && bytes.get(at + name.len()).is_some_and(|byte| ends_name(*byte))
                && bytes[at..].starts_with(name)
        };
        for open in memchr::memchr_iter(b'<', &bytes[self.position..]) {
            let open = self.position + open;
            match bytes.get(open + 1) {
                Some(b'/') if is_named(open + 2) => {
                    self.position = open;
                    return;
                }
                Some(b'!' | b'?') => return,
                _ if is_named(open + 1) => return,
                _ => {}
            }
        }
    }

    #[inline]
    fn step(&mut self) -> Result<Token> {
        if self.self_closed {
            self.self_closed = false;
            self.depth -= 1;
            return Ok(Token::End);
        }
        loop {
            match self.token() {
                Some(token) if self.depth <= MAX_NESTING => return Ok(token),
                _ => self.refill()?,
            }
        }
    }

    #[cold]
    fn refill(&mut self) -> Result<()> {
        check_nesting(self.depth)?;
        let spent = self.pinned.unwrap_or(self.position);
        self.window.advance(spent)?;
        self.position -= spent;
        self.pinned = self.pinned.map(|_| 0);
        self.tag = Tag { after: usize::MAX, ..Tag::default() };
        Ok(())
    }

    /// Takes the next token, or returns `None` where the window ends inside it.
    fn token(&mut self) -> Option<Token> {
        let start = self.position;
        let rest = &self.window.text.as_bytes()[start..];
        match rest {
            [b'<', b'/', ..] => {
                self.position += find(b'>', rest)? + 1;
                self.depth = self.depth.saturating_sub(1);
                Some(Token::End)
            }
            [b'<', b'!' | b'?', ..] => self.unusual_token(),
            [b'<', ..] => {
                let (mut local, mut name_end) = (1, 1);
                loop {
                    match *rest.get(name_end)? {
                        b':' => local = name_end + 1,
                        byte if ends_name(byte) => break,
                        _ => {}
                    }
                    name_end += 1;
                }
                let mut close = name_end;
                if rest[name_end] != b'>' {
                    close += find(b'>', &rest[name_end..])?;
                    // A `>` may stand in an attribute's value, but a `<` may not.
                    if rest.get(close + 1) != Some(&b'<') {
                        close = name_end + ElementParser::Outside.feed(&rest[name_end..])?;
                    }
                }
                self.self_closed = rest[close - 1] == b'/';
                self.position += close + 1;
                self.depth += 1;
                self.tag = Tag {
                    name: start + 1,
                    local: start + local,
                    attributes: start + name_end,
                    end: start + close,
                    after: if self.self_closed { usize::MAX } else { self.position },
                };
                Some(Token::Start)
            }
            _ => {
                self.position += find(b'<', rest)?;
                (self.characters, self.is_cdata) = (start..self.position, false);
                Some(Token::Text)
            }
        }
    }

    #[cold]
    fn unusual_token(&mut self) -> Option<Token> {
        let start = self.position;
        let mut reader = quick_xml::Reader::from_str(self.window.text.get(start..)?);
        let event = reader.read_event().ok()?;
        self.position += usize::try_from(reader.buffer_position()).ok()?;
        if matches!(event, Event::CData(_)) {
            (self.characters, self.is_cdata) =
                (start + "<![CDATA[".len()..self.position - "]]>".len(), true);
            return Some(Token::Text);
        }
        Some(Token::Other)
    }
}

#[inline]
fn ends_name(byte: u8) -> bool {
    matches!(byte, b'>' | b'/' | 0..=b' ')
}
