//! Links, and the places that they lead to.

use percent_encoding::percent_decode_str;
use tp_tree::{Inline, NoteKind, Result, Text, one_line};

use super::dom::Node;
use super::elements::heading_level;
use super::flow::Wrapper;
use super::reader::{Reader, Source};
use super::targets::{BOOK_SCHEME, Destination};

pub enum Address {
    Outside(Text),
    /// The path of a file in the book's package.
    InBook(Text),
}

impl<'a> Reader<'a, '_> {
    pub fn mark_place(&mut self, node: Node, id: &str) {
        if self.source != Source::Markdown {
            if let Some(name) = self.targets.names.get(&node.id) {
                self.flow.anchor(name.clone());
            }
            return;
        }
        let name = if id.is_empty() && node.is("a") { node.value("name") } else { id };
        match name {
            "" => {}
            name if node.is("a") => self.flow.push(Inline::Anchor(name.into())),
            name => self.flow.anchor(name.into()),
        }
    }

    pub fn resolve(&self, reference: &str) -> Address {
        let base = self.page.and_then(|page| page.base.as_ref());
        let is_relative =
            !["#", "data:", "http://", "https://"].iter().any(|start| reference.starts_with(start));
        match base.filter(|_| is_relative).and_then(|base| base.join(reference).ok()) {
            Some(url) if url.scheme() == BOOK_SCHEME && url.host().is_none() => {
                let path = url.path().trim_start_matches('/');
                Address::InBook(percent_decode_str(path).decode_utf8_lossy().into())
            }
            Some(url) if url.scheme() != BOOK_SCHEME => Address::Outside(url.as_str().into()),
            _ if reference.contains(['\n', '\r']) => {
                Address::Outside(reference.replace(['\n', '\r', '\t'], "").into())
            }
            _ => Address::Outside(reference.into()),
        }
    }

    pub fn link(&mut self, node: Node<'a>) -> Result<()> {
        let href = node.value("href");
        if self.note.is_some() && self.targets.leads_back(node)
            || is_permalink(node, href) && !self.flow.verbatim
        {
            return Ok(());
        }
        let target = match self.targets.links.get(&node.id).copied() {
            Some(Destination::Note(note)) => {
                let mark = self.targets.cite(note).map(Inline::FootnoteRef);
                mark.into_iter().for_each(|mark| self.flow.push(mark));
                return Ok(());
            }
            Some(Destination::Place(place)) => {
                self.targets.names.get(&place).map(|name| Text::from("#") + name)
            }
            None => self.outside_target(href),
        };
        let Some(target) = target.filter(|_| !self.flow.in_link()) else {
            return self.children(node);
        };
        let is_outside = !target.starts_with('#');
        // Sites repeat the link's text or its target as a tooltip.
        let title =
            if self.flow.verbatim { node.attribute("title").unwrap_or_default() } else { "" };
        self.flow.open(Wrapper::Link { target, title: title.into() });
        let before = self.flow.added;
        self.children(node)?;
        if self.flow.added == before && is_outside {
            let label =
                node.attribute("aria-label").or(node.attribute("title")).unwrap_or_default();
            if !label.is_empty() {
                self.flow.space();
                self.flow.text(&one_line(label));
                self.flow.space();
            }
        }
        self.flow.close();
        Ok(())
    }

    pub fn outside_target(&mut self, href: &str) -> Option<Text> {
        let scheme = href.split_once(':').map_or("", |(scheme, _)| scheme);
        let is = |name: &str| {
            scheme
                .bytes()
                .filter(u8::is_ascii_graphic)
                .map(|byte| byte.to_ascii_lowercase())
                .eq(name.bytes())
        };
        if href.is_empty()
            || href == "#" && !self.flow.verbatim
            || ["javascript", "vbscript", "data"].into_iter().any(is)
        {
            return None;
        }
        match self.resolve(href) {
            Address::Outside(target) => Some(target),
            Address::InBook(_) => {
                self.note(NoteKind::Dropped, "links to files that are not chapters");
                None
            }
        }
    }
}

/// The "¶" or "#" that sites put beside a heading.
fn is_permalink(link: Node, href: &str) -> bool {
    let is_sign = |text: &str| {
        text.trim()
            .chars()
            .all(|c| matches!(c, '#' | '¶' | '§' | '🔗' | '\u{200b}' | '\u{e000}'..='\u{f8ff}'))
    };
    href.contains('#')
        && link.texts().all(is_sign)
        && link.find("img").is_none()
        && (href.starts_with('#') || link.parent().and_then(heading_level).is_some())
}
