//! Finds headings by their type, their numbers and the file's bookmarks, and ranks them.

use std::collections::BTreeMap;

use pdfboss_core::{Document as Pdf, OutlineItem};
use rustc_hash::FxHashMap;
use tp_office::flow::Marker;

use super::paragraphs::{Body, Paragraph, is_caption};
use crate::styled::Styled;

const MAX_CHARS: usize = 160;
const MAX_BOLD_CHARS: usize = 90;

/// The depth of each bookmark, by the letters of its title.
pub struct Outline(FxHashMap<String, usize>);

impl Outline {
    pub fn of(pdf: &Pdf) -> Self {
        let mut depths = FxHashMap::default();
        let mut pending: Vec<(OutlineItem, usize)> =
            pdf.outline().into_iter().map(|item| (item, 1)).collect();
        while let Some((item, depth)) = pending.pop() {
            depths.insert(letters(&item.title), depth);
            pending.extend(item.children.into_iter().map(|child| (child, depth + 1)));
        }
        Self(depths)
    }
}

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect()
}

/// 2 for "7.2 Payment".
fn number_depth(text: &str) -> Option<usize> {
    let parts = text.split_once(' ')?.0.trim_end_matches('.').split('.');
    parts.map(|part| part.parse::<u8>().ok().map(|_| 1)).sum()
}

struct Candidate<'a> {
    paragraph: &'a mut Paragraph,
    /// In half points.
    size: i32,
    depth: Option<usize>,
    page: u32,
}

/// `paragraphs` are the document's, in order, each with its page.
pub fn mark<'a>(
    paragraphs: impl Iterator<Item = (u32, &'a mut Paragraph)>,
    body: Body,
    outline: &Outline,
) {
    let mut candidates = Vec::new();
    let mut paragraphs = paragraphs.peekable();
    while let Some((page, paragraph)) = paragraphs.next() {
        let next = paragraphs.peek().map(|(_, next)| &**next);
        if let Some(depth) = heading_depth(paragraph, next, body, outline) {
            let size = (paragraph.size * 2.0).round() as i32;
            candidates.push(Candidate { paragraph, size, depth, page });
        }
    }
    drop_title_page_lines(&mut candidates);

    let mut shallowest: BTreeMap<i32, usize> = BTreeMap::new();
    for Candidate { size, depth, .. } in &candidates {
        let known = shallowest.entry(*size).or_insert(usize::MAX);
        *known = depth.unwrap_or(usize::MAX).min(*known);
    }
    let rank = |c: &Candidate| (-c.size, c.depth.or(shallowest.get(&c.size).copied()));
    // A heading is one level under the nearest one before it that outranks it.
    let mut open = Vec::new();
    for candidate in candidates {
        let rank = rank(&candidate);
        open.truncate(open.partition_point(|outer| *outer < rank));
        open.push(rank);
        let paragraph = candidate.paragraph;
        paragraph.heading = Some(open.len().min(6) as u8);
        let number = match paragraph.marker.take() {
            Some(Marker::Number(number)) => format!("{number}. "),
            Some(Marker::Label(label)) => format!("{label} "),
            _ => continue,
        };
        let mut content = Styled::default();
        content.push_text(&number, &Default::default());
        content.append(std::mem::take(&mut paragraph.content));
        paragraph.content = content;
    }
}

/// `Some` for a heading, with its depth where its number or bookmark gives one.
fn heading_depth(
    paragraph: &Paragraph,
    next: Option<&Paragraph>,
    body: Body,
    outline: &Outline,
) -> Option<Option<usize>> {
    if paragraph.lines > 3 || paragraph.marker == Some(Marker::Bullet) {
        return None;
    }
    let (is_large, is_bold) = (paragraph.size >= body.size * 1.14, paragraph.content.is_bold());
    if paragraph.size < body.size * 0.88 || !is_large && paragraph.lines > 2 {
        return None;
    }
    let text = paragraph.content.text();
    let length = text.chars().count();
    let words = if length <= MAX_CHARS { letters(&text) } else { return None };
    if words.chars().count() * 5 < length * 2 || words.len() < 2 || is_caption(&text) {
        return None;
    }
    let numbered = number_depth(&text).or(paragraph.marker.as_ref().map(|_| 1));
    let is_label = text.ends_with([',', ';', ':']) || text.ends_with('.') && length > 40;
    let leads_text = next.is_some_and(|next| {
        !next.content.is_bold() || number_depth(&next.content.text()) > numbered
    });
    let is_contents_entry = text.rsplit(' ').next().is_some_and(|n| n.parse::<u16>().is_ok())
        && (paragraph.end_x - paragraph.x) > length as f32 * paragraph.size * 0.8;
    let bookmark = outline.0.get(&words).copied();
    let is_heading = match bookmark {
        _ if is_contents_entry => false,
        Some(_) if is_large || is_bold || numbered.is_some_and(|depth| depth > 1) => true,
        _ if is_large => !is_label || text.ends_with(':') && is_bold,
        _ => {
            let is_plain = !is_label && !text.ends_with('.') && !text.contains(": ");
            is_bold && is_plain && leads_text && length <= MAX_BOLD_CHARS && paragraph.lines == 1
        }
    };
    is_heading.then_some(numbered.or(bookmark))
}

/// Authors and dates under a title are large too, in sizes that the later pages do not use.
fn drop_title_page_lines(candidates: &mut Vec<Candidate>) {
    let (first, later) = candidates.split_at(candidates.partition_point(|c| c.page == 1));
    let title = first.iter().map(|candidate| candidate.size).max();
    let used: rustc_hash::FxHashSet<i32> = later.iter().map(|candidate| candidate.size).collect();
    candidates.retain(|c| {
        let is_plain = c.depth.is_none() && !c.paragraph.content.is_bold();
        !(c.page == 1 && is_plain && Some(c.size) != title && !used.is_empty())
            || used.contains(&c.size)
    });
}
