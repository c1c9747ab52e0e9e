//! Reads what people type into a search box: words, "phrases", prefixes*, -exclusions and `or`.

use super::words::{for_each_word, is_unspaced};

/// Words past this many are ignored.
const MAX_WORDS: usize = 32;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query {
    /// A document must hold one phrase of each group.
    pub wanted: Vec<Vec<Phrase>>,
    pub excluded: Vec<Phrase>,
}

/// One or more words that stand together.
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    pub words: Vec<String>,
    /// Whether the last word may go on.
    pub open_ended: bool,
}

impl Query {
    /// Never fails: what is not a word or an operator only separates words.
    pub fn parse(typed: &str) -> Self {
        let mut query = Self::default();
        let mut alternative = false;
        let mut budget = MAX_WORDS;
        let mut rest = typed.trim_start();
        while !rest.is_empty() && budget > 0 {
            let excluded = rest.starts_with('-');
            let (text, quoted, after) = next_term(rest.strip_prefix('-').unwrap_or(rest));
            rest = after.trim_start();
            let joins = !quoted && !excluded && !query.wanted.is_empty() && !rest.is_empty();
            if joins && text.eq_ignore_ascii_case("or") {
                alternative = true;
                continue;
            }
            let open_ended = text.ends_with('*') || after.starts_with('*');
            let Some(phrase) = Phrase::new(text, open_ended, budget) else { continue };
            budget -= phrase.words.len();
            match query.wanted.last_mut() {
                _ if excluded => query.excluded.push(phrase),
                Some(group) if alternative => group.push(phrase),
                _ => query.wanted.push(vec![phrase]),
            }
            alternative = false;
        }
        query
    }

    pub fn is_empty(&self) -> bool {
        self.wanted.is_empty() && self.excluded.is_empty()
    }

    pub fn phrases(&self) -> impl Iterator<Item = &Phrase> {
        self.wanted.iter().flatten()
    }
}

fn next_term(text: &str) -> (&str, bool, &str) {
    const QUOTES: [char; 6] = ['"', '“', '”', '„', '«', '»'];
    match text.strip_prefix(QUOTES) {
        Some(inside) => {
            let (phrase, after) = inside.split_once(QUOTES).unwrap_or((inside, ""));
            (phrase, true, after)
        }
        None => {
            let (word, after) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
            (word, false, after)
        }
    }
}

impl Phrase {
    fn new(text: &str, mut open_ended: bool, max_words: usize) -> Option<Self> {
        let mut found = Vec::new();
        for_each_word(text, |word, range| found.push((word.to_owned(), range)));
        // In the document, an unspaced run may go on where the query's ends. The lone last
        // character is then the start of a pair: either implied by the pair before, or a prefix.
        match found.as_slice() {
            [.., (_, before), (_, last)] if before.end == last.end => drop(found.pop()),
            [.., (_, last)] => open_ended |= text[last.clone()].starts_with(is_unspaced),
            [] => return None,
        }
        open_ended &= found.len() <= max_words;
        let words = found.into_iter().take(max_words).map(|(word, _)| word).collect();
        Some(Self { words, open_ended })
    }

    /// The words that must match in full.
    pub fn whole_words(&self) -> &[String] {
        &self.words[..self.words.len() - usize::from(self.open_ended)]
    }

    /// A `LIKE` pattern for a passage's words. Words hold no `%`, `_` or `\`.
    pub fn pattern(&self) -> String {
        format!("% {}{}%", self.words.join(" "), if self.open_ended { "" } else { " " })
    }

    pub fn starts(&self, words: &[String]) -> bool {
        let whole = self.whole_words();
        let goes_on = |start: &String| words.get(whole.len()).is_some_and(|w| w.starts_with(start));
        words.starts_with(whole) && self.words.get(whole.len()).is_none_or(goes_on)
    }
}
