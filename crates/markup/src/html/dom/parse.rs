//! Runs html5ever's tree builder, with a filter between the tokenizer and it.
//!
//! The tree builder's work for each tag grows with the depth, so the limit is kept while it runs.

use std::cell::Cell;

use html5ever::tokenizer::{Tag, TagKind, Token, TokenSink, TokenSinkResult};
use html5ever::tree_builder::{TreeBuilder, TreeBuilderOpts};
use html5ever::{LocalName, local_name};
use tp_tree::limits::{MAX_NESTING, check_nesting};
use tp_tree::{Error, Result};

use super::sink::{Handle, Sink};
use super::{Dom, Id};

/// From this depth on, wrappers that an editor forgot to close are left out.
const CROWDED: u32 = MAX_NESTING as u32 * 3 / 4;

/// The parser's buffers and the nodes' numbers have 32 bits.
const MAX_BYTES: usize = 1 << 30;

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Html,
    /// `<title/>` is a whole element, and names may have prefixes.
    Xhtml,
}

struct Filter {
    builder: TreeBuilder<Handle, Sink>,
    syntax: Syntax,
    /// Reopening misnested formatting can multiply elements; no honest page has more than bytes.
    max_nodes: usize,
    flattened: Cell<bool>,
}

impl Dom {
    /// Adds a page and returns its root.
    pub fn parse(&mut self, text: &str, syntax: Syntax) -> Result<Id> {
        if text.len() > MAX_BYTES {
            return Err(Error::OverLimit("a page has more than 1 GB of HTML".into()));
        }
        let text = text.trim_start_matches('\u{feff}');
        let root = if syntax == Syntax::Xhtml { self.parse_well_formed(text) } else { None };
        root.map_or_else(|| self.parse_leniently(text, syntax), Ok)
    }

    /// Adds a page as a browser would repair it.
    pub fn parse_leniently(&mut self, text: &str, syntax: Syntax) -> Result<Id> {
        let max_nodes = self.entries.len() + text.len() + 100;
        let sink = Sink::new(std::mem::take(&mut self.entries));
        let options = TreeBuilderOpts { scripting_enabled: false, ..Default::default() };
        let builder = TreeBuilder::new(sink, options);
        let filter = Filter { builder, syntax, max_nodes, flattened: Cell::new(false) };
        super::tokens::feed(text, &mut self.names, &filter);
        filter.check()?;
        self.flattened |= filter.flattened.get();
        self.entries = filter.builder.sink.entries.take();
        Ok(filter.builder.sink.root)
    }
}

impl Filter {
    fn check(&self) -> Result<()> {
        let sink = &self.builder.sink;
        if sink.entries.borrow().len() > self.max_nodes {
            return Err(Error::OverLimit("its misnested tags multiply beyond its own size".into()));
        }
        check_nesting(sink.depth.get() as usize)
    }

    fn tag(&self, mut tag: Tag, line: u64) -> TokenSinkResult<Handle> {
        if self.syntax == Syntax::Xhtml
            && let Some((_, local)) = tag.name.split_once(':')
        {
            tag.name = LocalName::from(local);
        }
        let is_start = tag.kind == TagKind::StartTag;
        if is_start && self.builder.sink.depth.get() > CROWDED && is_wrapper(&tag) {
            self.flattened.set(true);
            tag.name =
                if tag.name == local_name!("div") { local_name!("br") } else { local_name!("wbr") };
        }
        let is_whole = is_start
            && tag.self_closing
            && (self.syntax == Syntax::Xhtml || tag.name == local_name!("title"))
            && tag.name != local_name!("br")
            && !matches!(tag.name, local_name!("svg") | local_name!("math"))
            && !self.adjusted_current_node_present_but_not_in_html_namespace();
        if !is_whole {
            return self.builder.process_token(Token::TagToken(tag), line);
        }
        let end = Tag {
            kind: TagKind::EndTag,
            self_closing: false,
            attrs: Vec::new(),
            name: tag.name.clone(),
            ..tag
        };
        let _ = self.builder.process_token(Token::TagToken(tag), line);
        self.builder.process_token(Token::TagToken(end), line)
    }
}

fn is_wrapper(tag: &Tag) -> bool {
    let may_hide = |attribute: &html5ever::Attribute| {
        attribute.name.local == local_name!("hidden")
            || attribute.name.local == local_name!("style")
                && crate::html::style::Style::parse(&attribute.value).hides
    };
    matches!(&*tag.name, "div" | "span" | "font" | "center" | "b" | "i" | "u" | "em" | "strong")
        && !tag.attrs.iter().any(may_hide)
}

impl TokenSink for Filter {
    type Handle = Handle;

    fn process_token(&self, token: Token, line: u64) -> TokenSinkResult<Handle> {
        match token {
            _ if self.check().is_err() => TokenSinkResult::Continue,
            Token::TagToken(tag) => self.tag(tag, line),
            other => self.builder.process_token(other, line),
        }
    }

    fn end(&self) {
        self.builder.end();
    }

    fn adjusted_current_node_present_but_not_in_html_namespace(&self) -> bool {
        self.builder.adjusted_current_node_present_but_not_in_html_namespace()
    }
}
