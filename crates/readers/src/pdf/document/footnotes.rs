//! Ties the notes at the foot of a page to their raised marks.

use tp_office::flow::Marker;
use tp_tree::{Block, Inline, Mark};

use super::body::Body;
use super::hyphens::Spellings;
use super::paragraphs::{Paragraph, ends_sentence, same_size};
use super::parts::{Part, into_blocks};
use crate::pdf::styled::{Style, Styled};

/// Each note searches its page for a mark.
const MAX_NOTES_ON_PAGE: usize = 64;

/// From a note's last line to its next paragraph, in type sizes.
const MAX_STEP: f32 = 3.0;

#[derive(Default)]
pub struct Footnotes {
    notes: Vec<Vec<Part>>,
    /// The note that stood last on the page before.
    last: Option<usize>,
}

impl Footnotes {
    /// Takes the notes among one page's `parts`. `foot` is the height below which they may stand.
    pub fn take(&mut self, parts: &mut Vec<Part>, body: Body, foot: f32, spellings: &Spellings) {
        let (known, mut rest_end) = (self.notes.len(), parts.len());
        let mut searches = 0..MAX_NOTES_ON_PAGE;
        for index in (0..parts.len()).rev() {
            let (before, [Part::Paragraph(note), ..]) = parts.split_at_mut(index) else { continue };
            let label = (note.y < foot).then(|| label(note, body)).flatten();
            let Some((label, length)) = label.filter(|_| searches.next().is_some()) else {
                continue;
            };
            let Some(mark) = mark(before, &label) else { continue };
            *mark = (Style::default(), Inline::FootnoteRef(self.notes.len()));
            (note.content, note.marker) = (note.content.split_off(length), None);
            let end = index + paragraphs_of_note(&parts[index..], body);
            self.notes.push(parts.drain(index..end).collect());
            rest_end = index;
        }
        let open = std::mem::replace(&mut self.last, (self.notes.len() > known).then_some(known));
        if let Some(note) = open.map(|open| &mut self.notes[open]) {
            continue_note(note, parts, rest_end, body, spellings);
        }
    }

    pub fn finish(self) -> Vec<Vec<Block>> {
        self.notes.into_iter().map(into_blocks).collect()
    }
}

/// How many of `parts` belong to the note that opens them.
fn paragraphs_of_note(parts: &[Part], body: Body) -> usize {
    let goes_on = |pair: &&[Part]| {
        let [Part::Paragraph(above), Part::Paragraph(below)] = pair else { return false };
        let is_code = above.code.is_some() || below.code.is_some();
        (same_size(above.size, below.size) || is_code)
            && (0.0..above.size * MAX_STEP).contains(&(above.last_y - below.y))
            && below.x < above.end_x
            && label(below, body).is_none()
    };
    1 + parts.windows(2).take_while(goes_on).count()
}

/// A note that a page cuts in mid-sentence goes on in the small type just before `parts[end]`.
fn continue_note(
    note: &mut Vec<Part>,
    parts: &mut Vec<Part>,
    end: usize,
    body: Body,
    spellings: &Spellings,
) {
    let Some(Part::Paragraph(open)) = note.last_mut() else { return };
    let is_cut = open.ends_full && !ends_sentence(&open.content.text());
    let is_alike =
        |part: &&Part| matches!(part, Part::Paragraph(rest) if (rest.size - open.size).abs() < 0.2);
    let start = end - parts[..end].iter().rev().take_while(is_alike).count();
    let starts_small = |rest: &Paragraph| rest.content.text().starts_with(char::is_lowercase);
    if let [Part::Paragraph(rest), ..] = &mut parts[start..end]
        && is_cut
        && is_small(open, body)
        && (starts_small(rest) || open.runs_into(rest))
    {
        spellings.join(&mut open.content, std::mem::take(&mut rest.content));
        note.extend(parts.drain(start..end).skip(1));
    }
}

fn is_small(note: &Paragraph, body: Body) -> bool {
    note.size < body.size * 0.92
}

/// The raised run among `parts` that calls the note with this label.
fn mark<'a>(parts: &'a mut [Part], label: &str) -> Option<&'a mut (Style, Inline)> {
    let lines = parts.iter_mut().flat_map(Part::contents);
    let mut marks: Vec<_> = lines.flat_map(|line| marks(line, label)).collect();
    // "x²" is a power, unless nothing else on the page can be the mark.
    if marks.len() > 1 {
        marks.retain(|(follows_word, _)| *follows_word);
    }
    marks.into_iter().next().map(|(_, mark)| mark)
}

/// What a note is marked with, and how many bytes of its text that takes.
fn label(note: &Paragraph, body: Body) -> Option<(String, usize)> {
    let (style, text) = note.content.texts().next()?;
    let is_small = is_small(note, body);
    let label = match &note.marker {
        Some(Marker::Number(number)) if is_small => return Some((number.to_string(), 0)),
        None if style.marks.has(Mark::Superscript) => text,
        None => text.split(' ').next().filter(|word| {
            is_small && word.parse::<u16>().is_ok()
                || word.len() == 1
                    && word.parse::<u8>().is_ok()
                    && note.lines < 3
                    && !style.marks.has(Mark::Strong)
        })?,
        _ => return None,
    };
    (label.len() <= 4).then(|| (bare(label).into(), label.len()))
}

fn bare(label: &str) -> &str {
    label.trim().trim_end_matches(')')
}

/// The raised runs that read `label`, each with whether a word or a full stop is before it.
fn marks<'a>(line: &'a mut Styled, label: &str) -> Vec<(bool, &'a mut (Style, Inline))> {
    let mut found = Vec::new();
    let mut follows_word = None;
    for run in &mut line.0 {
        let Inline::Text(text) = &run.1 else { continue };
        let word = text.trim_end().rsplit(' ').next().unwrap_or_default();
        let before = follows_word.replace(word.chars().count() > 2 || word.ends_with(['.', ',']));
        if let Some(follows_word) =
            before.filter(|_| run.0.marks.has(Mark::Superscript) && bare(text) == label)
        {
            found.push((follows_word, run));
        }
    }
    found
}
