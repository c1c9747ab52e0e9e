//! Links in double brackets, which name a page and not an address.

use std::ops::Range;

use crate::lines::{Kind, lines};
use crate::spans::{code_span, nearby};

/// Where each `[[link]]` and `![[embed]]` stands, brackets and all.
pub fn wiki_links(markdown: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    for line in lines(markdown).filter(|line| line.kind == Kind::Prose) {
        let mut at = 0;
        while let Some(skipped) = line.text[at..].find(['\\', '`', '[']) {
            at += skipped;
            let (before, rest) = line.text.split_at(at);
            at += match rest.as_bytes() {
                [b'[', b'[', ..] => match nearby(rest, "]]") {
                    Some(end)
                        if !rest[2..end].contains('[') && !rest[end + 2..].starts_with('(') =>
                    {
                        let start = line.start + at;
                        found.push(start - usize::from(before.ends_with('!'))..start + end + 2);
                        end + 2
                    }
                    _ => 1,
                },
                [b'`', ..] => code_span(rest).1,
                [b'\\', next, ..] if next.is_ascii() => 2,
                _ => 1,
            };
        }
    }
    found
}
