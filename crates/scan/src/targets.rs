//! The addresses that links and pictures lead to.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;

use crate::lines::{Kind, lines};
use crate::spans::{code_span, destination, inline_target};

const MAX_LABEL_BYTES: usize = 1000;
const MAX_OPEN_BRACKETS: usize = 16;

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

/// Those of [`targets`] that are shown as pictures.
pub fn picture_targets(markdown: &str) -> Vec<Range<usize>> {
    // Where each `![...]` ends, and the labels that pictures refer to.
    let (mut ends, mut labels, mut open) = (HashSet::new(), HashSet::new(), Vec::new());
    for (at, bracket) in markdown.match_indices(['[', ']']) {
        if bracket == "[" {
            open.push(at);
            open.drain(..open.len().saturating_sub(MAX_OPEN_BRACKETS));
        } else if let Some(start) = open.pop() {
            let is_picture = markdown[..start].ends_with('!');
            ends.extend(is_picture.then_some(at + 1));
            if (is_picture || ends.contains(&start)) && at - start < MAX_LABEL_BYTES {
                labels.insert(markdown[start + 1..at].to_lowercase());
            }
        }
    }
    let is_picture = |range: &Range<usize>| {
        let before = markdown[..range.start].trim_end_matches([' ', '<', '"', '\'']);
        match before.strip_suffix("]:").and_then(|rest| rest.rsplit_once('[')) {
            Some((_, label)) => labels.contains(&label.to_lowercase()),
            None => {
                before.ends_with(" src=")
                    || (before.ends_with('(') && ends.contains(&(before.len() - 1)))
            }
        }
    };
    targets(markdown).into_iter().filter(is_picture).collect()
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
    before.len() < MAX_LABEL_BYTES
        && before.trim_start().strip_prefix('[').is_some_and(|label| !label.starts_with('^'))
}
