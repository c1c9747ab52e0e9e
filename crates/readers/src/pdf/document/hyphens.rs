//! Joins lines, telling a hyphen that only splits a word from one that belongs to it.

use std::borrow::Cow;
use std::sync::OnceLock;

use rustc_hash::FxHashSet;
use tp_tree::Inline;

use crate::pdf::lines::push_bridging;
use crate::pdf::styled::{Style, Styled};

const HYPHENS: [char; 3] = ['-', '\u{2010}', '\u{AD}'];

/// The document's own spellings, which are the only dictionary at hand for its language and jargon.
pub struct Spellings<'a> {
    text: &'a str,
    words: OnceLock<FxHashSet<Cow<'a, str>>>,
}

impl<'a> Spellings<'a> {
    /// `text` is the document, a line for each of its lines.
    pub fn new(text: &'a str) -> Self {
        Self { text, words: OnceLock::new() }
    }

    fn has(&self, word: &str) -> bool {
        let words = self.words.get_or_init(|| {
            let mut words = FxHashSet::default();
            let mut is_second_half = false;
            for word in self.text.split_ascii_whitespace() {
                if !std::mem::replace(&mut is_second_half, word.ends_with('-'))
                    && !is_second_half
                    && word.len() > 3
                {
                    let word = word.trim_matches(|c: char| !c.is_alphabetic());
                    let has_capital = word.contains(char::is_uppercase);
                    words.insert(if has_capital {
                        word.to_lowercase().into()
                    } else {
                        word.into()
                    });
                }
            }
            words
        });
        words.contains(word.to_lowercase().as_str())
    }

    fn keeps_hyphen(&self, before: &str, after: &str) -> bool {
        let is_word = |half: &str| half.chars().count() > 3 && self.has(half);
        !after.starts_with(char::is_lowercase) && !before.chars().all(char::is_uppercase)
            || before.is_empty()
            || self.has(&format!("{before}-{after}"))
            || !self.has(&format!("{before}{after}"))
                && (is_word(before) && is_word(after) || !before.ends_with(char::is_lowercase))
    }

    /// Joins the lines of `content` that soft breaks part.
    pub fn join_wrapped(&self, content: &mut Styled) {
        if content.0.iter().any(|run| run.1 == Inline::SoftBreak) {
            let runs = std::mem::take(&mut content.0);
            let lines = runs.split(|run| run.1 == Inline::SoftBreak);
            lines.for_each(|line| self.join(content, Styled(line.to_vec())));
        }
    }

    /// Continues `content` with the line that follows it.
    pub fn join(&self, content: &mut Styled, next: Styled) {
        let start = next.texts().next().map_or("", |(_, text)| text);
        if let Some((style, Inline::Text(text))) = content.0.last_mut() {
            let same_link = style.link.is_some() && next.0.first().is_some_and(|n| n.0 == *style);
            let word = text.rsplit(' ').next().unwrap_or_default();
            let is_address = word.contains("://") || word.starts_with("www.");
            if let Some(stem) = word.strip_suffix(HYPHENS).filter(|stem| !stem.is_empty()) {
                let is_gap = |c: char| !c.is_alphabetic();
                let before = stem.rsplit(is_gap).next().unwrap_or_default();
                let after = start.split(is_gap).next().unwrap_or_default();
                // No code or part number is hyphenated.
                let next_word = start.split([' ', ',', '.']).next().unwrap_or_default();
                let is_code = [stem, next_word].iter().all(|half| half.contains(char::is_numeric));
                if matches!(after, "and" | "or" | "und" | "oder") {
                    text.push(' ');
                } else if word.ends_with('\u{AD}')
                    || !is_address && !is_code && !self.keeps_hyphen(before, after)
                {
                    text.pop();
                }
            } else if !(is_address && same_link || runs_on(text, start)) {
                content.push_text(" ", &Style::default());
            }
        }
        for (style, inline) in next.0 {
            match inline {
                Inline::Text(text) => push_bridging(content, &text, &style),
                other => content.push(other, &style),
            }
        }
    }
}

/// Chinese, Japanese and Thai put no space where a line ends, and neither does a closed dash.
fn runs_on(before: &str, after: &str) -> bool {
    let unspaced =
        |c| matches!(c, '\u{E00}'..='\u{E7F}' | '\u{2E80}'..='\u{9FFF}' | '\u{FF00}'..='\u{FFEF}');
    before.ends_with(unspaced) && after.starts_with(unspaced)
        || before.strip_suffix(['—', '–']).is_some_and(|rest| rest.ends_with(char::is_alphanumeric))
}
