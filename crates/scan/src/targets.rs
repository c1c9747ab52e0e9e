//! The addresses that links and pictures lead to.

use std::borrow::Cow;
use std::ops::Range;

use crate::lines::{Kind, lines};
use crate::plain::{code_span, nearby};

/// Where the targets of links, pictures, reference definitions and HTML tags stand, in order.
pub fn targets(markdown: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    for line in lines(markdown).filter(|line| line.kind == Kind::Prose) {
        let mut at = 0;
        while let Some(skipped) = line.text[at..].find(['\\', '`', ']', '=']) {
            at += skipped;
            let (before, rest) = line.text.split_at(at);
            let target = match rest.as_bytes() {
                [b']', b'(', ..] => inline_target(rest),
                [b']', b':', ..] if is_definition(before) => destination(rest, 2),
                [b'=', b'"' | b'\'', ..]
                    if before.ends_with(" src") || before.ends_with(" href") =>
                {
                    rest[2..].find(&rest[1..2]).map(|length| (2..2 + length, 2 + length))
                }
                _ => None,
            };
            let start = line.start + at;
            at += match (target, rest.as_bytes()) {
                (Some((range, end)), _) => {
                    found.push(start + range.start..start + range.end);
                    end
                }
                (None, [b'`', ..]) => code_span(rest).1,
                (None, [b'\\', next, ..]) if next.is_ascii() => 2,
                (None, _) => 1,
            };
        }
    }
    found
}

/// Whether the target at `range`, one of [`targets`], is shown as a picture.
pub fn is_picture(markdown: &str, range: &Range<usize>) -> bool {
    let near = markdown.floor_char_boundary(range.start.saturating_sub(2048));
    let before = markdown[near..range.start].trim_end_matches([' ', '<', '"', '\'']);
    if let Some(label) = before.strip_suffix("]:").and_then(|rest| rest.rsplit_once('[')) {
        let used = format!("[{}]", label.1);
        let opens_picture = |(at, _)| closes_picture(markdown, at) || markdown[..at].ends_with('!');
        return markdown.match_indices(&used).take(8).any(opens_picture);
    }
    before.ends_with(" src=")
        || (before.ends_with('(') && closes_picture(markdown, near + before.len() - 1))
}

/// Whether `![...]` ends just before `at`.
fn closes_picture(markdown: &str, at: usize) -> bool {
    let before = &markdown.as_bytes()[at.saturating_sub(2048)..at];
    let mut depth = 0;
    let opening = before.iter().rposition(|byte| {
        depth += i32::from(*byte == b']') - i32::from(*byte == b'[');
        depth == 0
    });
    before.ends_with(b"]") && opening.is_some_and(|opening| before[..opening].ends_with(b"!"))
}

/// Swaps each target for which `replacement` has another, and changes no other byte.
pub fn replace_targets(
    markdown: &str,
    mut replacement: impl FnMut(&str) -> Option<String>,
) -> Cow<'_, str> {
    let mut out = String::new();
    let mut copied = 0;
    for range in targets(markdown) {
        if let Some(target) = replacement(&markdown[range.clone()]) {
            out.push_str(&markdown[copied..range.start]);
            out.push_str(&target);
            copied = range.end;
        }
    }
    if copied == 0 { Cow::Borrowed(markdown) } else { Cow::Owned(out + &markdown[copied..]) }
}

fn is_definition(before: &str) -> bool {
    before.len() < 1000
        && before.trim_start().strip_prefix('[').is_some_and(|label| !label.starts_with('^'))
}

/// For text that starts with `](`: the target, and where the link ends.
pub(crate) fn inline_target(text: &str) -> Option<(Range<usize>, usize)> {
    let (range, end) = destination(text, 2)?;
    Some((range, nearby(&text[end..], ")").map_or(end, |closing| end + closing + 1)))
}

fn destination(text: &str, from: usize) -> Option<(Range<usize>, usize)> {
    let rest = text[from..].trim_start_matches(' ');
    let start = text.len() - rest.len();
    if rest.starts_with('<') {
        return nearby(rest, ">").map(|end| (start + 1..start + end, start + end + 1));
    }
    let mut depth = 0;
    let ends = |c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth < 0 || c.is_ascii_whitespace()
    };
    let end = start + rest.find(ends).unwrap_or(rest.len());
    Some((start..end, end))
}
