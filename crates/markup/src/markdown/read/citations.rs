//! The tokens that assistants' own interfaces turn into source badges, and that stay in pasted text.

use std::borrow::Cow;
use std::ops::Range;

use tp_tree::Inline;

/// ChatGPT fences its tokens with these, and parts their fields with the last.
const OPEN: char = '\u{e200}';
const CLOSE: char = '\u{e201}';
const FIELD: char = '\u{e202}';

const LONGEST_TOKEN: usize = 600;

/// Keeps an address inside a token from becoming a link that takes the token's end with it.
pub fn shield_addresses(text: &str) -> Cow<'_, str> {
    let field = format!("{FIELD}http");
    match memchr::memmem::find(text.as_bytes(), field.as_bytes()) {
        Some(_) => text
            .replace(&format!("{field}s:"), &format!("{field}s&#58;"))
            .replace(&format!("{field}:"), &format!("{field}&#58;"))
            .into(),
        None => text.into(),
    }
}

pub fn may_hold_one(text: &str) -> bool {
    text.contains("cite") || !text.is_ascii() && text.contains([OPEN, '†'])
}

/// The first token, and what is worth showing of it.
pub fn find(text: &str) -> Option<(Range<usize>, Option<Inline>)> {
    text.match_indices([OPEN, '【', '[', ':', 'c', 'f']).find_map(|(at, _)| {
        let rest = &text[at..text.floor_char_boundary(at + LONGEST_TOKEN)];
        let (length, shown) = token(rest)?;
        Some((at..at + length, shown))
    })
}

fn token(text: &str) -> Option<(usize, Option<Inline>)> {
    let through = |end: char| text.find(end).map(|at| at + end.len_utf8());
    let length = match text.chars().next()? {
        OPEN => {
            let length = through(CLOSE)?;
            return Some((length, fenced(text[..length].trim_matches([OPEN, CLOSE]))));
        }
        '【' => through('】').filter(|&length| text[..length].contains('†'))?,
        ':' if text.starts_with(":contentReference[oaicite:") => through('}')?,
        '[' if ["[cite_start]", "[cite_end]", "[oaicite:"]
            .iter()
            .any(|start| text.starts_with(start)) =>
        {
            through(']')?
        }
        '[' => {
            let numbers = text.strip_prefix("[cite:")?.split_once(']')?.0;
            numbers
                .chars()
                .all(|c| c.is_ascii_digit() || ", -".contains(c))
                .then(|| through(']'))??
        }
        // The fences are invisible and often lost, which leaves "citeturn0search1".
        _ => {
            let turn = text.trim_start_matches("file").strip_prefix("citeturn")?;
            turn.starts_with(|c: char| c.is_ascii_digit()).then_some(())?;
            text.bytes().take_while(u8::is_ascii_alphanumeric).count()
        }
    };
    Some((length, None))
}

fn fenced(token: &str) -> Option<Inline> {
    let mut fields = token.split(FIELD);
    match (fields.next()?, fields.next()?) {
        ("entity" | "product_entity", list) => {
            let fields: Vec<serde_json::Value> = serde_json::from_str(list).ok()?;
            fields.get(1)?.as_str().map(Inline::text)
        }
        ("url" | "link_title" | "video", label) => {
            Some(match fields.find(|field| field.starts_with("http")) {
                Some(address) => Inline::link(address, vec![Inline::text(label)]),
                None => Inline::text(label),
            })
        }
        _ => None,
    }
}
