//! The words that a reader of some Markdown sees.

use crate::lines::{Kind, lines};
use crate::spans::{code_span, inline_target, nearby};

/// The text on one line, without marks, tags, comments and link targets.
pub fn plain(markdown: &str) -> String {
    let mut text = String::with_capacity(markdown.len());
    for line in lines(markdown) {
        match line.kind {
            Kind::Prose => push_prose(without_block_marks(line.text), &mut text),
            Kind::Literal => text.push_str(line.text),
            Kind::Fence | Kind::Comment => {}
        }
        text.push(' ');
    }
    let mut spaced = String::with_capacity(text.len());
    for word in text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|w| !w.is_empty())
    {
        if !spaced.is_empty() {
            spaced.push(' ');
        }
        spaced.push_str(word);
    }
    spaced
}

fn without_block_marks(line: &str) -> &str {
    if line.bytes().all(|byte| b"-=|:*_ \r\n".contains(&byte)) {
        return "";
    }
    let mut rest = line.trim_start_matches([' ', '\t', '>']);
    if rest.trim_start_matches('#').starts_with(' ') {
        rest = rest.trim_start_matches('#');
    }
    for mark in ["- ", "* ", "+ ", "[ ] ", "[x] "] {
        rest = rest.strip_prefix(mark).unwrap_or(rest);
    }
    match rest.strip_prefix('[').and_then(|label| label.split_once(']')) {
        Some((label, after)) if label.starts_with('!') => after,
        Some((label, after)) if label.starts_with('^') => after.strip_prefix(':').unwrap_or(after),
        Some((_, after)) if after.starts_with(": ") && !after[2..].trim().contains(' ') => "",
        _ => rest,
    }
}

fn push_prose(line: &str, out: &mut String) {
    const MARKS: [char; 12] = ['\\', '`', '*', '_', '~', '=', '|', '!', '[', ']', '<', '&'];
    let mut rest = line;
    while let Some(at) = rest.find(MARKS) {
        out.push_str(&rest[..at]);
        rest = &rest[at..];
        rest = &rest[push_marked(rest, out)..];
    }
    out.push_str(rest);
}

/// Writes what the mark at the start of `text` stands for, and returns the bytes it takes up.
fn push_marked(text: &str, out: &mut String) -> usize {
    let in_word = |after: &str| {
        out.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)
    };
    let (shown, length) = match text.as_bytes() {
        [b'\\', next, ..] if next.is_ascii_punctuation() => (&text[1..2], 2),
        [b'\\', b'\n', ..] | [b'|', ..] => (" ", 1),
        [b'`', ..] => code_span(text),
        [b'=', b'=', ..] | [b'!', b'[', ..] => ("", 2),
        [b'_', ..] if in_word(&text[1..]) => ("_", 1),
        [b'*', b' ', ..] if out.ends_with(' ') => ("*", 1),
        [b'[', b'^', ..] => ("", nearby(text, "]").map_or(1, |end| end + 1)),
        [b']', b'(', ..] => ("", inline_target(text).map_or(1, |(_, end)| end)),
        [b'*' | b'_' | b'~' | b'[' | b']', ..] => ("", 1),
        [b'<', b'!', b'-', b'-', ..] => (" ", text.find("-->").map_or(text.len(), |end| end + 3)),
        [b'<', ..] => tag(text).unwrap_or(("<", 1)),
        [b'&', ..] if let Some(end) = nearby(text, ";").filter(|end| *end < 10) => {
            out.push_str(&html_escape::decode_html_entities(&text[..=end]));
            return end + 1;
        }
        _ => (&text[..1], 1),
    };
    out.push_str(shown);
    length
}

fn tag(text: &str) -> Option<(&str, usize)> {
    const IN_WORDS: [&str; 12] =
        ["a", "b", "i", "u", "s", "em", "strong", "sub", "sup", "ins", "mark", "span"];
    let end = nearby(text, ">")?;
    let inside = text[1..end].trim_start_matches('/');
    let name = inside.split([' ', '/']).next()?;
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return None;
    }
    let is_address = name.contains([':', '@']);
    let shown = if is_address {
        inside
    } else if IN_WORDS.contains(&name) {
        ""
    } else {
        " "
    };
    Some((shown, end + 1))
}
