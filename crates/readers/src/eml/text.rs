//! The text of a part, and plain-text mail's own conventions: quoting and flowed lines.

use std::borrow::Cow;

use mail_parser::decoders::base64::base64_decode;
use mail_parser::decoders::quoted_printable::quoted_printable_decode;
use mail_parser::{Encoding, Message, MessagePart, MimeHeaders as _};
use tp_tree::{Block, NoteKind, Receipt};

use crate::txt;

/// Deeper replies are shown at this depth.
const MAX_QUOTE_DEPTH: usize = 32;

pub fn of<'a>(message: &Message, part: &'a MessagePart, receipt: &mut Receipt) -> Cow<'a, str> {
    let text = part.text_contents().unwrap_or_default();
    if part.is_encoding_problem {
        receipt.note(NoteKind::Approximated, "parts whose transfer encoding is damaged", "");
    }
    // mail-parser takes a part with no charset for UTF-8, but a saved page declares its own inside.
    match text.contains('\u{FFFD}').then(|| bytes(message, part)).flatten() {
        Some(bytes) if part.is_text_html() => {
            tp_markup::html::decode(&bytes, receipt).into_owned().into()
        }
        Some(bytes) => tp_tree::decode(&bytes, None, receipt).into_owned().into(),
        None => text.into(),
    }
}

fn bytes(message: &Message, part: &MessagePart) -> Option<Vec<u8>> {
    let raw = message.raw_message.get(part.offset_body as usize..part.offset_end as usize)?;
    match part.encoding {
        Encoding::None => Some(raw.to_vec()),
        Encoding::QuotedPrintable => quoted_printable_decode(raw),
        Encoding::Base64 => base64_decode(raw),
    }
}

pub fn blocks(message: &Message, part: &MessagePart, receipt: &mut Receipt) -> Vec<Block> {
    let says = |name, value: &str| {
        let found = part.content_type().and_then(|kind| kind.attribute(name));
        found.is_some_and(|found| found.eq_ignore_ascii_case(value))
    };
    let (is_flowed, deletes_space) = (says("format", "flowed"), says("delsp", "yes"));
    let text = txt::printable(&of(message, part, receipt), receipt);
    let mut stretches: Vec<(usize, String)> = Vec::new();
    for (depth, line) in text.lines().map(unquoted) {
        let (line, end) = match line.strip_suffix(' ').filter(|_| is_flowed && line != "-- ") {
            Some(joined) => (if deletes_space { joined } else { line }, ""),
            None => (line, "\n"),
        };
        match stretches.last_mut() {
            Some((last, stretch)) if *last == depth => stretch.extend([line, end]),
            _ => stretches.push((depth, [line, end].concat())),
        }
    }
    quoted(&stretches, 0)
}

fn unquoted(mut line: &str) -> (usize, &str) {
    let mut depth = 0;
    while let Some(rest) = line.strip_prefix('>') {
        (depth, line) = (depth + 1, rest.strip_prefix(' ').unwrap_or(rest));
    }
    (depth.min(MAX_QUOTE_DEPTH), line)
}

fn quoted(stretches: &[(usize, String)], depth: usize) -> Vec<Block> {
    let groups = stretches.chunk_by(|a, b| a.0 > depth && b.0 > depth);
    let blocks = groups.flat_map(|group| match group {
        [(own, text)] if *own == depth => txt::blocks(text),
        _ => vec![Block::Quote(quoted(group, depth + 1))],
    });
    blocks.collect()
}
