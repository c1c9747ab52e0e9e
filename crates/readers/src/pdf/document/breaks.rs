//! Joins the paragraphs and tables that a column or page break cut apart.

use tp_tree::{Boundary, NoteKind, Receipt};

use super::hyphens::Spellings;
use super::paragraphs::{Paragraph, is_caption};
use super::parts::Part;
use crate::pdf::styled::Styled;
use crate::pdf::tables::Grid;

/// How many notes, captions and figures may stand between the halves of a paragraph.
const MAX_INTERRUPTIONS: usize = 8;

pub fn rejoin(parts: Vec<Part>, spellings: &Spellings, receipt: &mut Receipt) -> Vec<Part> {
    let mut joined: Vec<Part> = Vec::with_capacity(parts.len());
    // The table that ended the last page with anything on it.
    let mut open_table = None;
    for mut part in parts {
        let absorbed = match &mut part {
            Part::Paragraph(next) => continue_paragraph(&mut joined, next, spellings),
            Part::Table(next) => match (open_table, joined.as_mut_slice()) {
                (Some(index), [earlier @ .., Part::Page(page)]) => {
                    let continues = matches!(earlier.get_mut(index), Some(Part::Table(open)) if open.rows.len() > 1)
                        && continue_table(&mut earlier[index], next);
                    let what = "table rows, which stand under the page where their table begins";
                    receipt.count(
                        NoteKind::Approximated,
                        what,
                        Boundary::Page(*page),
                        continues.into(),
                    );
                    continues
                }
                _ => false,
            },
            _ => false,
        };
        if !absorbed {
            match part {
                Part::Table(_) => open_table = Some(joined.len()),
                Part::Page(_) => {}
                _ => open_table = None,
            }
            joined.push(part);
        }
    }
    joined
}

fn continue_table(open: &mut Part, next: &mut Grid) -> bool {
    match open {
        Part::Table(open) => open.continue_with(next),
        _ => false,
    }
}

/// Moves what `next` continues to the paragraph that it belongs to, and says whether that was all.
///
/// Only the broken sentence crosses a page boundary, so that the rest is cited by its own page.
fn continue_paragraph(before: &mut [Part], next: &mut Paragraph, spellings: &Spellings) -> bool {
    let mut pages = 0;
    let mut interrupted = false;
    for part in before.iter_mut().rev().take(MAX_INTERRUPTIONS) {
        match part {
            Part::Page(_) => pages += 1,
            Part::Paragraph(open) if !is_aside(open, next) => {
                let starts_small = next
                    .content
                    .texts()
                    .next()
                    .is_some_and(|(_, t)| t.starts_with(char::is_lowercase));
                let is_elsewhere = pages == 1 || pages == 0 && next.y > open.y - open.size;
                let is_next_line =
                    pages == 0 && open.lines == 1 && open.y - next.y < open.size * 2.6;
                let fits =
                    is_elsewhere && (starts_small || !interrupted) || is_next_line && starts_small;
                if !fits || !open.runs_into(next) {
                    return false;
                }
                let rest = match pages {
                    0 => Styled::default(),
                    _ => next.content.split_off(first_sentence_length(&next.content.text())),
                };
                spellings.join(&mut open.content, std::mem::replace(&mut next.content, rest));
                (open.ends_full, open.lines) = (next.ends_full, open.lines + next.lines);
                next.content.trim();
                return next.content.0.is_empty();
            }
            _ => interrupted = true,
        }
    }
    false
}

fn is_aside(paragraph: &Paragraph, body: &Paragraph) -> bool {
    paragraph.heading.is_none()
        && (paragraph.size < body.size * 0.92
            || paragraph.content.texts().next().is_some_and(|(_, text)| is_caption(text)))
}

fn first_sentence_length(text: &str) -> usize {
    let mut ends = text.match_indices(['.', '!', '?', '。']).map(|(at, mark)| at + mark.len());
    let starts_sentence = |end: &usize| {
        text[..*end].ends_with('。')
            || text[*end..].strip_prefix(' ').is_some_and(|rest| {
                rest.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase())
            })
    };
    ends.find(starts_sentence).unwrap_or(text.len())
}
