//! Marks as `*`, `**` and `~~` wherever every reader takes those as meant, and as tags elsewhere.
//!
//! CommonMark decides what a delimiter does from the characters on its two sides: it cannot open
//! between a letter and punctuation, and between two of a kind it may close as well as open.

use tp_tree::{Inline, Mark};

use super::Writer;
use super::inlines::{Line, Place, first_char};
use crate::html;

impl Writer<'_> {
    pub(super) fn styled(&mut self, mark: Mark, content: &[Inline], after: char, line: &mut Line) {
        let Some(delimiter) = self.delimiter(mark, content, after, line) else {
            self.out.extend(["<", html::tag(mark), ">"]);
            self.inlines(content, '<', line);
            self.out.extend(["</", html::tag(mark), ">"]);
            return;
        };
        let is_stars = delimiter.starts_with('*');
        let (outer, was_triple) = (line.delimited, line.triple);
        line.triple |= is_stars && line.opener_end == self.out.len();
        self.out.push_str(delimiter);
        line.delimited = outer.with(mark);
        if is_stars {
            line.opener_end = self.out.len();
        }
        match content {
            // Three stars always read as emphasis around strong.
            [Inline::Styled(Mark::Emphasis, inner)] if mark == Mark::Strong => {
                let (open, close) = if line.hazards().has_underscore
                    || line.hazards().has_tilde
                    || outer.has(Mark::Emphasis)
                {
                    ("<em>", "</em>")
                } else {
                    ("_", "_")
                };
                line.delimited.set(Mark::Emphasis, true);
                self.out.push_str(open);
                self.inlines(inner, '<', line);
                self.out.push_str(close);
            }
            _ => self.inlines(content, if is_stars { '*' } else { '~' }, line),
        }
        self.out.push_str(delimiter);
        line.delimited = outer;
        if is_stars {
            line.stars_end = self.out.len();
            if !outer.has(Mark::Emphasis) && !outer.has(Mark::Strong) {
                line.triple = was_triple;
            }
        }
    }

    fn delimiter(
        &self,
        mark: Mark,
        content: &[Inline],
        after: char,
        line: &Line,
    ) -> Option<&'static str> {
        let delimiter = match mark {
            Mark::Emphasis => "*",
            Mark::Strong => "**",
            Mark::Strike => "~~",
            _ => return None,
        };
        let before = self.last_char(line);
        let first = first_char(content.first()?, Place::Title);
        let last = match content.last()? {
            Inline::Text(text) => text.chars().next_back()?,
            _ => '>',
        };
        let works = |inner: char, outer: char| inner.is_alphanumeric() || is_boundary(outer);
        let touches_own_kind = match mark {
            Mark::Strike => [before, first, last, after].contains(&'~'),
            _ => line.stars_end == self.out.len() || line.triple && !before.is_whitespace(),
        };
        // Readers look past a tilde for the neighbour.
        let hides_edge =
            last == '~' || matches!(content.first(), Some(Inline::Text(_))) && first == '~';
        let fits = !hides_edge && !line.delimited.has(mark) && !touches_own_kind;
        (fits && works(first, before) && works(last, after)).then_some(delimiter)
    }
}

/// Space, or what all readers count as punctuation. They look past a tilde.
fn is_boundary(c: char) -> bool {
    c.is_whitespace() && !matches!(c, '\u{85}' | '\u{2028}' | '\u{2029}')
        || c.is_ascii_punctuation() && c != '~'
        || matches!(c, '«' | '»' | '¡' | '¿' | '·' | '،' | '؛' | '؟' | '।')
        || matches!(c, '‐'..='‧' | '、' | '。' | '〈'..='】')
        || matches!(c, '！' | '（' | '）' | '，' | '．' | '：' | '；' | '？')
}
