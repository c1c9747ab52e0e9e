//! Ranks the passages of one text by a few words, in one pass over it.

use std::collections::HashMap;
use std::ops::Range;

use crate::search::{for_each_word, is_unspaced};

/// Lines join into a passage up to this size, and a longer line is shown around its best match.
const PASSAGE_BYTES: usize = 600;
/// One bit each.
const MAX_TERMS: usize = 64;
/// From this length a word also finds the longer words that start with it.
const STEM_BYTES: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    pub range: Range<usize>,
    /// The first row of the table that the passage lies in.
    pub header: Option<Range<usize>>,
    /// Where the very same passage starts again.
    pub repeats: Vec<usize>,
    pub has_every_word: bool,
}

struct Passage {
    range: Range<usize>,
    header: Option<Range<usize>>,
    terms: u64,
    /// The longest run of the query's words in their order, and where it starts.
    run: (usize, usize),
    is_literal: bool,
}

/// The best first. Letter case, accents and marks between the words do not count.
pub fn find(markdown: &str, within: Range<usize>, query: &str) -> Vec<Found> {
    let query = query.trim().trim_matches('"');
    let mut terms = Vec::new();
    for_each_word(query, |word, _| terms.push(word.to_owned()));
    terms.truncate(MAX_TERMS);
    let mut passages = passages(markdown, within);
    let total = passages.len() as f64;
    passages.retain_mut(|passage| passage.judge(markdown, query, &terms));

    let rarity = |term: usize| {
        let holders = passages.iter().filter(|passage| passage.terms >> term & 1 == 1).count();
        (1.0 + total / holders.max(1) as f64).ln()
    };
    let weights: Vec<_> = (0..terms.len()).map(rarity).collect();
    let score = |passage: &Passage| {
        let held = weights.iter().enumerate().filter(|(term, _)| passage.terms >> term & 1 == 1);
        let order = passage.run.0.saturating_sub(1) + 2 * usize::from(passage.is_literal);
        held.map(|(_, weight)| weight).sum::<f64>() + order as f64
    };
    let mut ranked: Vec<_> = passages.iter().map(|passage| (score(passage), passage)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    // What has only the commonest of the words is noise beside a good match.
    let least = ranked.first().map_or(0.0, |(best, _)| best / 2.0);
    let is_complete = |passage: &Passage| passage.terms.count_ones() as usize == terms.len();
    ranked.retain(|(score, passage)| *score >= least || is_complete(passage));

    let (mut found, mut seen) = (Vec::<Found>::new(), HashMap::new());
    for (_, passage) in ranked {
        let range = passage.window(markdown);
        let first = *seen.entry(&markdown[range.clone()]).or_insert(found.len());
        match found.get_mut(first) {
            Some(first) => first.repeats.push(range.start),
            None => found.push(Found {
                range,
                header: passage.header.clone(),
                repeats: Vec::new(),
                has_every_word: is_complete(passage),
            }),
        }
    }
    found
}

/// Paragraphs, and the rows of tables.
fn passages(markdown: &str, within: Range<usize>) -> Vec<Passage> {
    let mut passages: Vec<Passage> = Vec::new();
    let (mut start, mut is_open, mut table) = (within.start, false, None::<Range<usize>>);
    for line in markdown[within].split_inclusive('\n') {
        let range = start..start + line.trim_end().len();
        start += line.len();
        let is_row = line.starts_with('|');
        let header = table.take().filter(|_| is_row);
        table = header.clone().or(is_row.then(|| range.clone()));
        let goes_on = is_open && !is_row;
        is_open = !range.is_empty() && !is_row;
        match passages.last_mut() {
            _ if range.is_empty() => {}
            Some(last) if goes_on && range.end - last.range.start <= PASSAGE_BYTES => {
                last.range.end = range.end;
            }
            _ => passages.push(Passage { range, header, terms: 0, run: (0, 0), is_literal: false }),
        }
    }
    passages
}

impl Passage {
    /// Whether it holds anything of the query.
    fn judge(&mut self, markdown: &str, query: &str, terms: &[String]) -> bool {
        let text = &markdown[self.range.clone()];
        // For each term, the run that ends with it at the word before.
        let mut runs = [(0, 0); MAX_TERMS + 1];
        for_each_word(text, |word, place| {
            for (index, term) in terms.iter().enumerate().rev() {
                let fits = word == term
                    || word.starts_with(term.as_str())
                        && (term.starts_with(is_unspaced)
                            || term.len() >= STEM_BYTES && !term.starts_with(char::is_numeric));
                runs[index + 1] = match runs[index] {
                    _ if !fits => (0, 0),
                    (0, _) => (1, place.start),
                    (length, start) => (length + 1, start),
                };
                self.terms |= u64::from(fits) << index;
                if runs[index + 1].0 > self.run.0 {
                    self.run = runs[index + 1];
                }
            }
        });
        if let Some(at) = text.find(query).filter(|_| !query.is_empty()) {
            (self.is_literal, self.run.1) = (true, at);
        }
        self.terms != 0 || self.is_literal
    }

    fn window(&self, markdown: &str) -> Range<usize> {
        let Range { start, end } = self.range;
        if end - start <= PASSAGE_BYTES {
            return start..end;
        }
        let from = (start + self.run.1).saturating_sub(PASSAGE_BYTES / 3);
        let from = markdown.floor_char_boundary(from.clamp(start, end - PASSAGE_BYTES));
        from..markdown.ceil_char_boundary(from + PASSAGE_BYTES).min(end)
    }
}
