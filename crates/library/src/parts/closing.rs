//! What stands at a section's end but serves the rest of the document: the mark of the page that the next section is
//! on, and the definitions of footnotes and links.

use std::collections::HashSet;

use crate::text::{Outline, Section};

pub(super) struct Closing<'a> {
    /// Where the section's own text ends, with the blank lines after it.
    pub end_of_own: usize,
    /// Each with the start of its first line, by which another text is seen to hold it.
    pieces: Vec<(&'a str, String)>,
}

impl<'a> Closing<'a> {
    pub fn of(text: &'a str, outline: &Outline, section: &Section) -> Self {
        let (mut closing, mut at) =
            (Self { end_of_own: section.range.end, pieces: Vec::new() }, section.body);
        let (mut last_mark, mut in_definition) = (None, false);
        for line in text[section.body..section.range.end].split_inclusive('\n') {
            let is_mark = outline.place_at(at).is_some_and(|place| place.range.start == at);
            let goes_on =
                line.trim().is_empty() || (in_definition && line.starts_with([' ', '\t']));
            if let Some(head) = is_mark.then(|| line.trim()).or_else(|| label(line)) {
                closing.end_of_own = closing.end_of_own.min(at);
                closing.pieces.push((head, line.into()));
                (last_mark, in_definition) = (is_mark.then_some(head).or(last_mark), !is_mark);
            } else if !goes_on {
                (closing.end_of_own, in_definition) = (section.range.end, false);
                closing.pieces.clear();
                let needed = last_mark.filter(|_| section.range.end < text.len());
                closing.pieces.extend(needed.map(|mark| (mark, format!("{mark}\n\n"))));
            } else if let Some((_, piece)) =
                closing.pieces.last_mut().filter(|_| at > closing.end_of_own)
            {
                piece.push_str(line);
            }
            at += line.len();
        }
        closing
    }

    /// `new`, followed by the pieces that it does not bring itself.
    pub fn after(&self, new: &str) -> String {
        let starts: HashSet<_> =
            new.lines().map(|line| label(line).unwrap_or(line.trim())).collect();
        let missing = self.pieces.iter().filter(|(head, _)| !starts.contains(head));
        let kept: String = missing.map(|(_, piece)| piece.replace("\r\n", "\n")).collect();
        format!("{}\n\n{kept}", new.trim_end_matches(['\r', '\n']))
    }
}

/// The `[^1]:` or `[name]:` that starts a definition.
fn label(line: &str) -> Option<&str> {
    let end = line.strip_prefix('[')?.find(']')? + "[]:".len();
    line.get(..end).filter(|label| label.ends_with(':'))
}
