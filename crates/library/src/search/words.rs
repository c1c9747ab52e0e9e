//! Cuts text into the words that are indexed and searched for.
//!
//! The databases' own tokenisers disagree with each other and miss Chinese and Japanese, so both
//! only ever see words from here.

use std::ops::Range;

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// Longer words are cut, in the index and in queries alike.
const MAX_WORD_BYTES: usize = 48;

/// Calls `visit` with each folded word and its place in `text`.
///
/// Scripts that are written without spaces give overlapping pairs of characters and then the last
/// one alone, so that every character starts a word.
pub fn for_each_word(text: &str, mut visit: impl FnMut(&str, Range<usize>)) {
    let mut word = String::new();
    let mut rest = text;
    while let Some(skipped) = rest.find(char::is_alphanumeric) {
        rest = &rest[skipped..];
        let start = text.len() - rest.len();
        let unspaced = rest.starts_with(is_unspaced);
        let goes_on = |c: char| match c {
            '\0'..='\x7f' => !unspaced && c.is_ascii_alphanumeric(),
            _ if is_attached(c) => true,
            _ => c.is_alphanumeric() && is_unspaced(c) == unspaced,
        };
        let run;
        (run, rest) = rest.split_at(rest.find(|c| !goes_on(c)).unwrap_or(rest.len()));
        let mut emit = |range: Range<usize>| {
            word.clear();
            fold_into(&run[range.clone()], &mut word);
            word.truncate(word.floor_char_boundary(MAX_WORD_BYTES));
            if !word.is_empty() {
                visit(&word, start + range.start..start + range.end);
            }
        };
        if unspaced {
            let cuts: Vec<_> =
                run.char_indices().filter(|(_, c)| !is_attached(*c)).map(|(at, _)| at).collect();
            for (index, from) in cuts.iter().enumerate() {
                emit(*from..cuts.get(index + 2).copied().unwrap_or(run.len()));
            }
        } else {
            emit(0..run.len());
        }
    }
}

/// The text without case and accents, for sorting names.
pub fn folded(text: &str) -> String {
    let mut key = String::new();
    for piece in text.split_inclusive(|c: char| !c.is_alphanumeric() && !is_attached(c)) {
        fold_into(piece, &mut key);
        key.extend(piece.chars().last().filter(|c| !c.is_alphanumeric() && !is_attached(*c)));
    }
    key
}

fn fold_into(text: &str, word: &mut String) {
    for c in text.chars() {
        if c.is_ascii() {
            word.extend(c.is_ascii_alphanumeric().then(|| c.to_ascii_lowercase()));
            continue;
        }
        decompose_compatible(c, |part| {
            for lower in part.to_lowercase() {
                match lower {
                    'ß' => word.push_str("ss"),
                    'æ' => word.push_str("ae"),
                    'œ' => word.push_str("oe"),
                    'ø' => word.push('o'),
                    'đ' | 'ð' => word.push('d'),
                    'ł' => word.push('l'),
                    'ı' => word.push('i'),
                    'ς' => word.push('σ'),
                    _ if is_accent(lower) => {}
                    _ if lower.is_alphanumeric() || is_combining_mark(lower) => word.push(lower),
                    _ => {}
                }
            }
        });
    }
}

/// Marks that people leave out when they type: Latin, Greek and Cyrillic accents, and Hebrew and
/// Arabic vowel points. The marks of Indic scripts and kana make a different word, and stay.
fn is_accent(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5c7}' | '\u{640}' | '\u{64b}'..='\u{65f}' | '\u{670}' | '\u{fe00}'..='\u{fe0f}')
}

/// Belongs to the character before it: a combining mark, a soft hyphen or a joiner.
fn is_attached(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200c}' | '\u{200d}' | '\u{ff9e}' | '\u{ff9f}')
        || is_combining_mark(c)
}

/// Thai, Lao, Burmese, Khmer, kana and Han, and Hangul, whose words carry their particles.
pub fn is_unspaced(c: char) -> bool {
    matches!(c,
        '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}'
        | '\u{3005}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}'
        | '\u{f900}'..='\u{faff}' | '\u{ff66}'..='\u{ff9f}' | '\u{20000}'..='\u{323af}')
}
