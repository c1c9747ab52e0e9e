//! Links and pictures.

use std::fmt::Write;

use tp_tree::{Image, Inline, Link};

use super::inlines::{EDGE, Line, Place};
use super::{PICTURE_LABEL, Writer, escape};
use crate::bytes::has_byte;
use crate::markdown::addresses;

impl Writer<'_> {
    /// `rest` and then `end` follow the link.
    pub(super) fn link(&mut self, link: &Link, rest: &[Inline], end: char, line: &mut Line) {
        if let Some(address) = addresses::shown_by(link).filter(|text| !escape::has_entity(text)) {
            let stands_free = matches!(self.last_char(line), EDGE | ' ' | '(')
                && ends_address(rest, end, line.place);
            // Only GFM finds an address with no scheme, so a link that the source made is spelt out.
            let is_found = line.is_unlinked || !address.starts_with("www.");
            if stands_free && is_found && is_plain_address(address) && !line.hazards().has_bracket {
                return self.out.push_str(address);
            }
            if link.target == address || link.target.starts_with("mailto:") {
                return self.out.extend(["<", address, ">"]);
            }
        }
        self.out.push('[');
        line.in_link = true;
        self.inlines(&link.content, ']', line);
        line.in_link = false;
        self.out.push(']');
        self.destination(&link.target, &link.title);
    }

    pub(super) fn image(&mut self, image: &Image, line: &mut Line) {
        self.out.push_str(if image.alt.starts_with('^') { "![\\" } else { "![" });
        let in_link = std::mem::replace(&mut line.in_link, true);
        escape::push_text(&image.alt, ']', line, &mut self.out);
        line.in_link = in_link;
        self.out.push(']');
        match self.embed(&image.target, &image.title) {
            Some(number) => _ = write!(self.out, "[{PICTURE_LABEL}{number}]"),
            None => self.destination(&image.target, &image.title),
        }
    }

    fn destination(&mut self, target: &str, title: &str) {
        self.out.push('(');
        let needs_care = |byte| matches!(byte, 0..=b' ' | b'&'..=b')' | b'<' | b'\\' | 0x7f);
        if !target.is_empty() && !has_byte(target, needs_care) {
            self.out.push_str(target);
        } else if target.contains([' ', '\t', '<', '\u{7f}'])
            || target.is_empty() && !title.is_empty()
            || !escape::is_balanced(target, b'(', b')')
        {
            self.out.push('<');
            push_literal(target, "<>", &mut self.out);
            self.out.push('>');
        } else {
            push_literal(target, "", &mut self.out);
        }
        push_title(title, &mut self.out);
        self.out.push(')');
    }
}

pub(super) fn push_title(title: &str, out: &mut String) {
    if !title.is_empty() {
        out.push_str(" \"");
        push_literal(title, "\"", out);
        out.push('"');
    }
}

/// For targets, titles and languages, where only backslashes, entities and `closers` mean anything.
pub(super) fn push_literal(text: &str, closers: &str, out: &mut String) {
    let mut done = 0;
    for (at, byte) in text.bytes().enumerate() {
        let escaped = match byte {
            b'&' if escape::starts_entity(&text[at..]) => "&amp;",
            b'\\' if at + 1 == text.len() => "&#92;",
            b'\\' if text.as_bytes().get(at + 1).is_some_and(u8::is_ascii_punctuation) => "\\\\",
            b'"' if closers.contains('"') => "\\\"",
            b'<' if closers.contains('<') => "\\<",
            b'>' if closers.contains('>') => "\\>",
            _ => continue,
        };
        out.extend([&text[done..at], escaped]);
        done = at + 1;
    }
    out.push_str(&text[done..]);
}

/// Whether a reader that meets a bare address stops before what follows it.
fn ends_address(rest: &[Inline], end: char, place: Place) -> bool {
    match rest {
        [] => end == EDGE,
        [Inline::Text(text), rest @ ..] => {
            let text = text.strip_prefix(')').unwrap_or(text);
            match text.trim_start_matches(['.', ',', ':', '!', '?']) {
                "" => ends_address(rest, end, place),
                more => more.starts_with(' '),
            }
        }
        [Inline::SoftBreak | Inline::LineBreak, ..] => place == Place::Paragraph,
        _ => false,
    }
}

/// Whether it also stays whole for readers that do not know bare addresses.
fn is_plain_address(address: &str) -> bool {
    let joins_words = |part: &str| {
        part.starts_with(char::is_alphanumeric) && part.ends_with(char::is_alphanumeric)
    };
    !address.contains(['*', '~', '$', '(', ')'])
        && !address.contains("==")
        && (!address.contains('_') || address.split('_').all(joins_words))
}
