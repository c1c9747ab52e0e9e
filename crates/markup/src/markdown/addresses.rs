//! Web and mail addresses typed bare, which Markdown readers turn into links.

use std::ops::Range;

use tp_tree::{Document, Inline, Link, Text, walk_inlines};

use crate::bytes::has_byte;

/// Whether the byte at `at` is the one by which a reader would notice an address.
pub fn is_trigger(text: &[u8], at: usize) -> bool {
    let ends_with = |word: &[u8]| {
        at.checked_sub(word.len()).is_some_and(|from| text[from..at].eq_ignore_ascii_case(word))
    };
    match text[at] {
        b'.' => ends_with(b"www"),
        b':' => {
            text[at..].starts_with(b"://")
                && (ends_with(b"http") || ends_with(b"https") || ends_with(b"ftp"))
        }
        b'@' => {
            let domain = || text[at + 1..].iter().take_while(|&&byte| is_mail_byte(byte));
            at > 0
                && (is_mail_byte(text[at - 1]) || text[at - 1] == b':')
                && domain().any(|&byte| byte == b'.')
        }
        _ => false,
    }
}

fn triggers(text: &str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    memchr::memchr3_iter(b'.', b':', b'@', bytes).filter(|&at| is_trigger(bytes, at))
}

pub fn may_hold_one(text: &str) -> bool {
    has_byte(text, |byte| (byte == b'.') | (byte == b':') | (byte == b'@'))
        && triggers(text).next().is_some()
}

/// Makes links of the `www.` addresses in plain text, as reading the document's Markdown would.
pub fn link_www_addresses(document: &mut Document) {
    document.for_each_block_mut(|block| {
        block.for_each_line_mut(&mut |line| {
            let mut found = false;
            walk_inlines(line, &mut |inline| {
                found |= matches!(inline, Inline::Text(text) if text.contains("www."));
            });
            if found {
                link_addresses(line);
            }
        });
    });
}

/// Makes links of the addresses in the text of `line`.
pub fn link_addresses(line: &mut Vec<Inline>) {
    let mut found = false;
    for inline in line.iter_mut() {
        match inline {
            Inline::Styled(_, content) => link_addresses(content),
            Inline::Text(text) => found |= may_hold_one(text),
            _ => {}
        }
    }
    if found {
        for inline in std::mem::take(line) {
            match inline {
                Inline::Text(text) => link_all(&text, line),
                other => line.push(other),
            }
        }
    }
}

/// Appends `text` with its addresses as links.
fn link_all(text: &str, out: &mut Vec<Inline>) {
    let mut done = 0;
    for at in triggers(text) {
        let Some((range, scheme)) = (at >= done).then(|| around(text, at)).flatten() else {
            continue;
        };
        if range.start < done {
            continue;
        }
        if range.start > done {
            out.push(Inline::text(&text[done..range.start]));
        }
        done = range.end;
        let shown = &text[range];
        out.push(Inline::link(Text::from(scheme) + shown, vec![Inline::text(shown)]));
    }
    if done < text.len() {
        out.push(Inline::text(&text[done..]));
    }
}

/// The text of a link that says no more than that text does when typed bare.
pub fn shown_by(link: &Link) -> Option<&str> {
    let [Inline::Text(text)] = link.content.as_slice() else { return None };
    let (range, scheme) = around(text, triggers(text).next()?)?;
    let same = link.target.strip_prefix(scheme) == Some(text.as_str());
    (same && range == (0..text.len()) && link.title.is_empty()).then_some(text)
}

/// The address whose trigger is at `at`, and what its target adds in front.
fn around(text: &str, at: usize) -> Option<(Range<usize>, &'static str)> {
    let bytes = text.as_bytes();
    const LONGEST_NAME: usize = 65;
    let back = |within: fn(u8) -> bool| {
        let length =
            bytes[..at].iter().rev().take(LONGEST_NAME).take_while(|&&byte| within(byte)).count();
        (length < LONGEST_NAME).then(|| at - length)
    };
    match bytes[at] {
        b'@' => {
            let start = back(is_mail_byte)?;
            let end = host_end(text, at + 1)?;
            let whole = !matches!(bytes.get(end), Some(b'@' | b'_' | b'-'))
                && !text[..start].ends_with([':', '/', '@'])
                && bytes[start].is_ascii_alphanumeric()
                && bytes[end - 1].is_ascii_alphabetic();
            (whole && text[at..end].contains('.')).then_some((start..end, "mailto:"))
        }
        b':' => {
            let start = back(|byte| byte.is_ascii_alphabetic())?;
            matches!(&text[start..at], "http" | "https" | "ftp").then_some(())?;
            Some((start..path_end(text, host_end(text, at + 3)?), ""))
        }
        _ => {
            let start = back(|byte| is_mail_byte(byte) || matches!(byte, b'/' | b'@'))?;
            (&text[start..at] == "www").then_some(())?;
            let end = host_end(text, at + 1)?;
            text[at + 1..end].contains('.').then(|| (start..path_end(text, end), "http://"))
        }
    }
}

fn host_end(text: &str, from: usize) -> Option<usize> {
    const LONGEST_HOST: usize = 253;
    let within = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-');
    let length = text[from..].bytes().take(LONGEST_HOST).take_while(within).count();
    let host = &text[from..from + length];
    let gap = host.as_bytes().windows(2).position(|pair| matches!(pair, b".." | b".-" | b"-."));
    let host = host[..gap.unwrap_or(length)].trim_end_matches(['.', '-']);
    host.starts_with(|c: char| c.is_ascii_alphanumeric()).then_some(from + host.len())
}

/// Leaves out the sentence's own punctuation.
fn path_end(text: &str, from: usize) -> usize {
    let rest = &text[from..];
    if !rest.starts_with(['/', ':', '?', '#']) {
        return from;
    }
    let mut depth = 0u32;
    let ends = |c: char| {
        match c {
            '(' => depth += 1,
            ')' if depth == 0 => return true,
            ')' => depth -= 1,
            _ => {}
        }
        !(c.is_ascii_graphic() || c.is_alphanumeric())
            || matches!(c, '<' | '>' | '"' | '`' | '\\' | '[' | ']' | '|')
    };
    // Most of a path is passed over a byte at a time, without decoding.
    let is_usual =
        |byte: &u8| matches!(byte, b'a'..=b'z' | b'-'..=b';' | b'A'..=b'Z' | b'_' | b'=' | b'?');
    let usual = rest.bytes().take_while(is_usual).count();
    let path = &rest[..rest[usual..].find(ends).map_or(rest.len(), |at| usual + at)];
    from + path.trim_end_matches(['?', '!', '.', ',', ':', ';', '*', '_', '~', '\'']).len()
}

fn is_mail_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'+' | b'-' | b'_')
}
