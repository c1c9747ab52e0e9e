//! The few lines of a document that show why it was found.

use std::ops::Range;

use serde::Serialize;
use utoipa::ToSchema;

use super::query::Query;
use super::words::{for_each_word, is_unspaced};

const BYTES_BEFORE: usize = 60;
const BYTES: usize = 240;

/// A piece of a snippet. The pieces in order are its plain text.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Fragment {
    pub text: String,
    /// Whether the query matched these words.
    pub matched: bool,
}

struct Match {
    range: Range<usize>,
    phrase: usize,
}

/// The stretch of plain `text` in which the most different phrases of `query` stand together.
pub fn snippet(text: &str, query: &Query) -> Vec<Fragment> {
    let matches = matches(text, query);
    let variety = |first: usize| {
        let end = matches[first].range.start + BYTES - BYTES_BEFORE;
        let near = matches[first..].iter().take_while(|found| found.range.end <= end);
        near.fold(0u64, |seen, found| seen | 1 << found.phrase).count_ones()
    };
    let best = (0..matches.len()).rev().max_by_key(|first| variety(*first));
    let window = window(text, best.map_or(0, |best| matches[best].range.start));

    let mut fragments: Vec<Fragment> = Vec::new();
    let mut push = |text: &str, matched| match fragments.last_mut() {
        _ if text.is_empty() => {}
        Some(last) if last.matched == matched => last.text.push_str(text),
        _ => fragments.push(Fragment { text: text.into(), matched }),
    };
    push(if window.start > 0 { "…" } else { "" }, false);
    let mut at = window.start;
    for found in &matches {
        let start = found.range.start.clamp(at, window.end);
        let end = found.range.end.clamp(start, window.end);
        push(&text[at..start], false);
        push(&text[start..end], true);
        at = end;
    }
    push(&text[at..window.end], false);
    push(if window.end < text.len() { "…" } else { "" }, false);
    fragments
}

fn matches(text: &str, query: &Query) -> Vec<Match> {
    let (mut words, mut places) = (Vec::new(), Vec::new());
    for_each_word(text, |word, range| {
        words.push(word.to_owned());
        places.push(range);
    });
    let mut matches = Vec::new();
    for (first, place) in places.iter().enumerate() {
        for (index, phrase) in query.phrases().enumerate() {
            if phrase.starts(&words[first..]) {
                let last = &places[first + phrase.words.len() - 1];
                let end = match text[last.clone()].chars().next() {
                    Some(c) if phrase.open_ended && is_unspaced(c) => last.start + c.len_utf8(),
                    _ => last.end,
                };
                matches.push(Match { range: place.start..end, phrase: index });
            }
        }
    }
    matches
}

/// Ends between words where the script has spaces.
fn window(text: &str, focus: usize) -> Range<usize> {
    let mut start = text.floor_char_boundary(focus.saturating_sub(BYTES_BEFORE));
    if start > 0 {
        start += text[start..focus].find(' ').map_or(0, |space| space + 1);
    }
    let mut end = text.floor_char_boundary(start + BYTES);
    if end < text.len() {
        end = text[..end].rfind(' ').filter(|space| space + 30 > end).unwrap_or(end);
    }
    start..end
}
