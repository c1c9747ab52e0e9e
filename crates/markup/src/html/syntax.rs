//! The little HTML that has to be written: in Markdown, and for the parser.

use tp_tree::Mark;

use crate::bytes::has_byte;

pub fn tag(mark: Mark) -> &'static str {
    match mark {
        Mark::Inserted => "ins",
        Mark::Strike => "del",
        Mark::Highlight => "mark",
        Mark::Underline => "u",
        Mark::Emphasis => "em",
        Mark::Strong => "strong",
        Mark::Superscript => "sup",
        Mark::Subscript => "sub",
    }
}

/// Without `strict`, quotes and a lone ampersand stay, as people type them between tags.
pub(crate) fn push_escaped(text: &str, strict: bool, out: &mut String) {
    if !has_byte(text, |byte| (byte == b'&') | (byte == b'<') | (byte == b'>') | (byte == b'"')) {
        return out.push_str(text);
    }
    let mut done = 0;
    for (at, byte) in text.bytes().enumerate() {
        let escaped = match byte {
            b'&' if strict || !text[at + 1..].starts_with(' ') => "&amp;",
            b'<' => "&lt;",
            b'>' => "&gt;",
            b'"' if strict => "&quot;",
            _ => continue,
        };
        out.extend([&text[done..at], escaped]);
        done = at + 1;
    }
    out.push_str(&text[done..]);
}
