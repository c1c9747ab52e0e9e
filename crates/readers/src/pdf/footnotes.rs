//! Ties the notes at the foot of a page to their raised marks.

use tp_office::flow::Marker;
use tp_tree::{Block, Inline, Mark};

use super::assemble::Part;
use super::paragraphs::{Body, Paragraph};
use crate::styled::{Style, Styled};

/// Each note searches its page for a mark.
const MAX_NOTES_ON_PAGE: usize = 64;

/// Moves the notes among one page's `parts` to `notes`. `foot` is the height below which they may stand.
pub fn take(parts: &mut Vec<Part>, body: Body, foot: f32, notes: &mut Vec<Vec<Block>>) {
    let mut searches = 0..MAX_NOTES_ON_PAGE;
    for index in (0..parts.len()).rev() {
        let (before, [Part::Paragraph(note), ..]) = parts.split_at_mut(index) else { continue };
        let Some((label, length)) =
            label(note, body).filter(|_| note.y < foot && searches.next().is_some())
        else {
            continue;
        };
        let mut marks: Vec<_> = before
            .iter_mut()
            .flat_map(Part::contents)
            .flat_map(|line| marks(line, &label))
            .collect();
        // "x²" is a power, unless nothing else on the page can be the mark.
        if marks.len() > 1 {
            marks.retain(|(follows_word, _)| *follows_word);
        }
        let [(_, mark), ..] = &mut marks[..] else { continue };
        **mark = (Style::default(), Inline::FootnoteRef(notes.len()));
        notes.push(vec![Block::Paragraph(note.content.split_off(length).into_inlines())]);
        parts.remove(index);
    }
}

/// What a note is marked with, and how many bytes of its text that takes.
fn label(note: &Paragraph, body: Body) -> Option<(String, usize)> {
    let (style, text) = note.content.texts().next()?;
    let is_small = note.size < body.size * 0.92;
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
