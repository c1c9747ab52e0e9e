//! Obsidian's `%%comments%%`, which plain Markdown shows as text.

use crate::lines::{Kind, lines};
use crate::spans::code_span;

/// The text that Obsidian shows. As there, a comment that is never closed runs to the end.
pub fn without_obsidian_comments(markdown: &str) -> String {
    let (mut shown, mut copied) = (String::new(), 0);
    for line in lines(markdown).filter(|line| line.kind == Kind::Prose) {
        let end = line.start + line.text.len();
        let mut at = line.start.max(copied);
        while at < end
            && let Some(skipped) = markdown[at..end].find(['`', '%'])
        {
            at += skipped;
            at += match markdown.as_bytes()[at..end] {
                [b'%', b'%', ..] => {
                    shown.push_str(&markdown[copied..at]);
                    let Some(length) = markdown[at + 2..].find("%%") else { return shown };
                    copied = at + length + 4;
                    length + 4
                }
                [b'`', ..] => code_span(&markdown[at..end]).1,
                _ => 1,
            };
        }
    }
    shown + &markdown[copied..]
}
