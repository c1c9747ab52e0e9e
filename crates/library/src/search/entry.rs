//! What the index holds about one document.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::terms::{Terms, Weight, pair_hash};
use super::words::for_each_word;
use crate::text::{Outline, plain};

const PASSAGE_BYTES: usize = 1500;
/// A passage repeats this much of the one before, so that a phrase is found across the cut.
const OVERLAP_BYTES: usize = 100;
/// PostgreSQL holds at most 1 MB of terms in a row, so a larger vocabulary goes into several.
const PART_BYTES: usize = 500_000;
const HEADING_COUNTS_AS: u32 = 4;
/// Counts in longer documents are scaled down, by the root of the length.
const ORDINARY_WORDS: f64 = 500.0;

/// A piece of the text that a snippet can be cut from and a phrase checked against.
#[derive(Debug)]
pub struct Passage {
    pub range: Range<usize>,
    pub section: Option<(String, String)>,
    pub place: Option<String>,
    /// Each word between spaces.
    pub words: String,
}

#[derive(Debug, Default)]
pub struct Entry {
    /// The text's passages, then an empty one with the name's words.
    pub passages: Vec<Passage>,
    weighty: Vec<(String, Weight)>,
    pairs: BTreeSet<u16>,
    /// The distinct words. Nearly every document has one part.
    parts: Vec<Vec<String>>,
}

impl Entry {
    pub fn new(name: &str, markdown: &str) -> Self {
        let outline = Outline::of(markdown);
        let mut passages = Vec::new();
        for stretch in outline.stretches() {
            for range in cut(markdown, stretch.range) {
                let words = spaced_words(&plain(&markdown[range.clone()]));
                let section = stretch.section.map(|s| (short(&s.title), short(&s.anchor)));
                let place = stretch.place.map(|place| short(&place.name));
                if words.len() > 1 {
                    passages.push(Passage { range, section, place, words });
                }
            }
        }
        let name = spaced_words(name);
        let headings: String = outline.sections.iter().map(|s| spaced_words(&s.title)).collect();
        let weighty = weighty_words(&name, &headings, &passages);
        passages.push(Passage { range: 0..0, section: None, place: None, words: name });
        let pairs = passages.iter().flat_map(|passage| {
            let words = || passage.words.split_ascii_whitespace();
            words().zip(words().skip(1)).map(|(first, second)| pair_hash(first, second))
        });
        Self { pairs: pairs.collect(), parts: parts(&passages), weighty, passages }
    }

    /// The terms of each row of the index, between spaces.
    pub fn rows(&self, terms: Terms, key: i64) -> impl Iterator<Item = String> {
        let mut common = vec![terms.every_document(), terms.group(key)];
        common.extend((self.parts.len() > 1).then(|| terms.in_parts()));
        common.extend(self.pairs.iter().map(|hash| terms.pair(*hash)));
        for (word, highest) in &self.weighty {
            let reached = Weight::ALL.into_iter().skip(1).filter(|weight| weight <= highest);
            common.extend(reached.map(|weight| terms.word(weight, word)));
        }
        let common = common.join(" ");
        let prefix = format!(" {}", terms.word(Weight::Mentioned, ""));
        self.parts
            .iter()
            .map(move |words| words.iter().fold(common.clone(), |row, word| row + &prefix + word))
    }
}

fn short(text: &str) -> String {
    text.chars().filter(|c| !c.is_control()).take(200).collect()
}

fn spaced_words(text: &str) -> String {
    let mut words = String::from(" ");
    for_each_word(text, |word, _| words.extend([word, " "]));
    words
}

/// Prefers the end of a paragraph, then of a line, then of a word.
fn cut(markdown: &str, stretch: Range<usize>) -> Vec<Range<usize>> {
    let mut pieces = Vec::new();
    let mut start = stretch.start;
    while stretch.end - start > PASSAGE_BYTES {
        let earliest = markdown.floor_char_boundary(start + PASSAGE_BYTES / 2);
        let latest = markdown.floor_char_boundary(start + PASSAGE_BYTES);
        let last = |gap| markdown[earliest..latest].rfind(gap).map(|at| earliest + at + 1);
        let paragraph_end = last("\n\n");
        let end = paragraph_end.or_else(|| last("\n")).or_else(|| last(" ")).unwrap_or(latest);
        pieces.push(start..end);
        start = paragraph_end.unwrap_or_else(|| {
            let back = markdown.floor_char_boundary(end - OVERLAP_BYTES);
            back + markdown[back..end].find([' ', '\n']).unwrap_or(0)
        });
    }
    pieces.push(start..stretch.end);
    pieces
}

fn weighty_words(name: &str, headings: &str, passages: &[Passage]) -> Vec<(String, Weight)> {
    const MAX_WEIGHTY: usize = 2000;
    let mut counts = HashMap::<&str, u32>::new();
    let mut length = 0u32;
    for word in passages.iter().flat_map(|passage| passage.words.split_ascii_whitespace()) {
        *counts.entry(word).or_default() += 1;
        length += 1;
    }
    for word in headings.split_ascii_whitespace() {
        *counts.entry(word).or_default() += HEADING_COUNTS_AS;
    }
    for word in name.split_ascii_whitespace() {
        counts.insert(word, u32::MAX);
    }
    let scale = (f64::from(length) / ORDINARY_WORDS).sqrt().max(1.0);
    let weigh = |count| match f64::from(count) / scale {
        _ if count == u32::MAX => Weight::InName,
        10.0.. => Weight::Central,
        4.0.. => Weight::Prominent,
        2.0.. => Weight::Repeated,
        _ => Weight::Mentioned,
    };
    let mut weighty: Vec<_> =
        counts.into_iter().filter(|(_, count)| weigh(*count) > Weight::Mentioned).collect();
    weighty.sort_unstable_by_key(|(word, count)| (std::cmp::Reverse(*count), *word));
    weighty.into_iter().take(MAX_WEIGHTY).map(|(word, count)| (word.into(), weigh(count))).collect()
}

fn parts(passages: &[Passage]) -> Vec<Vec<String>> {
    /// What the library's number, the weight and the database add to a word.
    const OVERHEAD: usize = 8;
    let mut parts = Vec::new();
    let mut words = std::collections::HashSet::new();
    let mut bytes = 0;
    for passage in passages {
        if bytes > PART_BYTES {
            parts.push(words.drain().map(String::from).collect());
            bytes = 0;
        }
        for word in passage.words.split_ascii_whitespace() {
            bytes += if words.insert(word) { word.len() + OVERHEAD } else { 0 };
        }
    }
    parts.push(words.into_iter().map(String::from).collect());
    parts
}
