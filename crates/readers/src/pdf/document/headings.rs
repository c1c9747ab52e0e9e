//! Finds headings by the file's bookmarks, their type and their numbers, and ranks them.

use rustc_hash::{FxHashMap, FxHashSet};
use tp_office::flow::Marker;
use tp_tree::Mark;

use super::body::Body;
use super::bookmarks::{Bookmarks, letters};
use super::paragraphs::{Paragraph, is_caption};
use crate::pdf::styled::{Style, Styled};

const LARGE: f32 = 1.14;
const FULL_OUTLINE: usize = 10;
const MAX_CHARS: usize = 160;
const MAX_BODY_SIZE_CHARS: usize = 120;
const DIVISIONS: [&str; 8] =
    ["chapter", "part", "appendix", "annex", "article", "kapitel", "teil", "chapitre"];

/// How a heading is numbered. Headings of one size that are numbered alike are of one level.
#[derive(Clone, Copy, PartialEq)]
enum Numbering {
    /// "Chapter 3".
    Division,
    /// With 2 for "7.2".
    Digits(usize),
    Capital,
    Other,
    None,
}

impl Numbering {
    fn of(text: &str) -> Self {
        let (first, _) = text.split_once(' ').unwrap_or_default();
        let counter = first.trim_matches(['.', '(', ')']);
        let digits = counter.split('.').map(|part| part.parse::<u8>().ok().map(|_| 1)).sum();
        match digits {
            _ if DIVISIONS.iter().any(|word| first.eq_ignore_ascii_case(word)) => Self::Division,
            Some(depth) if !first.ends_with(')') => Self::Digits(depth),
            _ if counter.len() == first.len() || counter.len() > 4 => Self::None,
            _ if counter.bytes().all(|byte| byte.is_ascii_uppercase()) => Self::Capital,
            _ if counter.len() == 1 || first.ends_with(')') => Self::Other,
            _ => Self::None,
        }
    }
}

#[derive(Clone, Copy)]
struct Rank {
    /// In half points.
    size: i32,
    numbering: Numbering,
    is_bold: bool,
    /// The depth of its bookmark.
    bookmark: Option<usize>,
}

/// `paragraphs` are the document's, in order, each with its page.
pub fn mark(paragraphs: &mut [(u32, &mut Paragraph)], body: Body, bookmarks: &mut Bookmarks) {
    let body_size = largest_prose_size(paragraphs).max(body.size);
    let mut found: Vec<(usize, Rank)> = Vec::new();
    for (index, (page, paragraph)) in paragraphs.iter().enumerate() {
        let next = paragraphs.get(index + 1).map(|(_, next)| &**next);
        found.extend(rank(paragraph, next, *page, body_size, bookmarks).map(|rank| (index, rank)));
    }
    // Where the file gives its outline, bold lines in the text are labels such as "Example 3".
    if found.iter().filter(|(_, rank)| rank.bookmark.is_some()).count() >= FULL_OUTLINE {
        found.retain(|(index, rank)| {
            rank.bookmark.is_some()
                || rank.numbering != Numbering::None
                || paragraphs[*index].1.size >= body_size * LARGE
        });
    }
    join_broken_titles(&mut found, paragraphs);
    drop_title_page_lines(&mut found, paragraphs);
    let mut open: Vec<Rank> = Vec::new();
    for (index, rank) in found {
        // Bookmarks may skip a level, or begin below the first.
        open.resize(depth_under(&open, rank).min(5), rank);
        open.push(rank);
        let paragraph = &mut *paragraphs[index].1;
        paragraph.heading = Some(open.len() as u8);
        let mut content = Styled::default();
        content.push_text(&number(paragraph), &Style::default());
        content.append(std::mem::take(&mut paragraph.content));
        (paragraph.content, paragraph.marker) = (content, None);
    }
}

/// How many of the `open` headings a new one stands under.
fn depth_under(open: &[Rank], new: Rank) -> usize {
    if let Some(depth) = new.bookmark {
        return depth - 1;
    }
    let ends = |old: &Rank| match (old.numbering, new.numbering) {
        _ if old.size != new.size => old.size < new.size,
        (Numbering::Digits(old), Numbering::Digits(new)) => new <= old,
        _ if old.bookmark.is_some() => false,
        (_, Numbering::Division) => true,
        // "References" after "7 Results" is its equal where both are the only heading of that size.
        (Numbering::Digits(1), Numbering::None) | (Numbering::None, Numbering::Digits(1))
            if open.iter().filter(|other| other.size == new.size).count() == 1
                && old.is_bold == new.is_bold =>
        {
            true
        }
        (Numbering::None, _) => new.is_bold || !old.is_bold,
        _ => old.numbering == new.numbering,
    };
    open.iter().position(ends).unwrap_or(open.len())
}

/// Type that a good share of the long paragraphs are set in is not large, whatever the commonest is.
fn largest_prose_size(paragraphs: &[(u32, &mut Paragraph)]) -> f32 {
    let mut lines: FxHashMap<i32, usize> = FxHashMap::default();
    for (_, paragraph) in paragraphs.iter().filter(|(_, paragraph)| paragraph.lines > 3) {
        *lines.entry(half_points(paragraph)).or_default() += paragraph.lines;
    }
    let total: usize = lines.values().sum();
    lines
        .into_iter()
        .filter(|(_, count)| count * 4 >= total)
        .map(|(size, _)| size)
        .max()
        .unwrap_or(0) as f32
        / 2.0
}

fn half_points(paragraph: &Paragraph) -> i32 {
    (paragraph.size * 2.0).round() as i32
}

fn number(paragraph: &Paragraph) -> String {
    match &paragraph.marker {
        Some(Marker::Number(number)) => format!("{number}. "),
        Some(Marker::Label(label)) => format!("{label} "),
        _ => String::new(),
    }
}

fn rank(
    paragraph: &Paragraph,
    next: Option<&Paragraph>,
    page: u32,
    body_size: f32,
    bookmarks: &mut Bookmarks,
) -> Option<Rank> {
    if paragraph.lines > 3
        || paragraph.marker == Some(Marker::Bullet)
        || paragraph.size < body_size * 0.88
    {
        return None;
    }
    let (is_large, is_bold) = (paragraph.size >= body_size * LARGE, paragraph.content.is_bold());
    if !(is_large || is_bold || bookmarks.lead_to(page) || may_be_plain_title(paragraph)) {
        return None;
    }
    let text = number(paragraph) + &paragraph.content.text();
    let length = text.chars().count();
    let words = (length <= MAX_CHARS).then(|| letters(&text)).filter(|words| words.len() > 1)?;
    let numbering = Numbering::of(&text);
    let mut rank = Rank { size: half_points(paragraph), numbering, is_bold, bookmark: None };
    if is_contents_entry(paragraph, &text) || is_caption(&text) {
        return None;
    }
    rank.bookmark = bookmarks.take(page, &text);
    if rank.bookmark.is_some() {
        return Some(rank);
    }
    let next_text = next.map(|next| number(next) + &next.content.text()).unwrap_or_default();
    let is_label = text.ends_with([',', ';', ':']) || text.ends_with('.') && length > 40;
    let runs_on = length > 50
        && next.is_some_and(|next| half_points(next) == rank.size)
        && next_text.starts_with(char::is_lowercase);
    if words.chars().count() * 5 < length * 2
        || runs_on
        || text.contains('=') && words.chars().count() < 8
        || !is_large && bookmarks.is_elsewhere(&text)
    {
        return None;
    }
    let is_plain =
        !is_label && !text.ends_with('.') && !text.contains(": ") && length <= MAX_BODY_SIZE_CHARS;
    let leads_prose =
        next.is_some_and(|next| next.lines > 1 && next.marker.is_none() && !next.content.is_bold());
    let leads_text = next.is_some_and(|next| {
        !next.content.is_bold()
            || ![numbering, Numbering::None].contains(&Numbering::of(&next_text))
    });
    let is_heading = match numbering {
        _ if is_large => !is_label || text.ends_with(':') && is_bold,
        _ if !is_plain => false,
        Numbering::None if is_bold => leads_text && paragraph.lines == 1,
        _ if is_bold => leads_text && paragraph.lines <= 2,
        Numbering::Digits(2..) => leads_prose && paragraph.lines == 1 && is_title_case(&text),
        Numbering::None => {
            leads_prose && paragraph.lines == 1 && is_italic_title(&paragraph.content, &text)
        }
        _ => false,
    };
    is_heading.then_some(rank)
}

/// A quick test that spares most paragraphs a closer look.
fn may_be_plain_title(paragraph: &Paragraph) -> bool {
    let first = paragraph.content.texts().next();
    paragraph.lines == 1
        && first.is_some_and(|(style, text)| {
            style.marks.has(Mark::Emphasis) || text.starts_with(|c: char| c.is_ascii_digit())
        })
}

pub fn is_italic_title(content: &Styled, text: &str) -> bool {
    text.len() < 60
        && content.is_all(|style| style.marks.has(Mark::Emphasis))
        && is_title_case(text)
}

fn is_title_case(text: &str) -> bool {
    let mut words = text.split(' ').filter(|word| word.len() > 4).peekable();
    words.peek().is_some() && words.all(|word| !word.starts_with(char::is_lowercase))
}

/// A page number that dots or a wide gap part from the title.
fn is_contents_entry(paragraph: &Paragraph, text: &str) -> bool {
    let is_spread = paragraph.end_x - paragraph.x > text.len() as f32 * paragraph.size * 0.8;
    text.contains("....")
        || text.contains(". . . .")
        || is_spread && text.ends_with(|c: char| c.is_ascii_digit())
}

/// Large type is set so loosely that the lines of one title come as paragraphs of their own.
fn join_broken_titles(found: &mut Vec<(usize, Rank)>, paragraphs: &mut [(u32, &mut Paragraph)]) {
    let mut last = 0;
    found.dedup_by(|(index, rank), (first, first_rank)| {
        let Ok([(first_page, title), (page, line)]) = paragraphs.get_disjoint_mut([*first, *index])
        else {
            return false;
        };
        let step = (title.y - line.y) / line.size / title.lines as f32;
        let joins = *index == last.max(*first) + 1
            && page == first_page
            && (rank.size, rank.is_bold, rank.bookmark)
                == (first_rank.size, first_rank.is_bold, None)
            && rank.numbering == Numbering::None
            && (0.5..3.0).contains(&step)
            && line.x < title.end_x
            && title.x < line.end_x;
        if joins {
            title.content.push_text(" ", &Style::default());
            title.content.append(std::mem::take(&mut line.content));
            (title.lines, last) = (title.lines + line.lines, *index);
        }
        joins
    });
}

/// Authors and dates under a title are large too, but lead no text and are in sizes of their own.
fn drop_title_page_lines(found: &mut Vec<(usize, Rank)>, paragraphs: &[(u32, &mut Paragraph)]) {
    let (first, later) =
        found.split_at(found.partition_point(|(index, _)| paragraphs[*index].0 == 1));
    let title = first.iter().map(|(_, rank)| rank.size).max();
    let used: FxHashSet<i32> = later.iter().map(|(_, rank)| rank.size).collect();
    let has_more_pages = paragraphs.last().is_some_and(|(page, _)| *page > 1);
    found.retain(|(index, rank)| {
        let is_marked = rank.numbering != Numbering::None
            || rank.bookmark.is_some()
            || Some(rank.size) == title;
        let next = paragraphs.get(index + 1).filter(|(page, _)| *page == 1);
        let leads_text = next.is_some_and(|(_, next)| {
            used.contains(&rank.size) || rank.is_bold && !next.content.is_bold()
        });
        paragraphs[*index].0 > 1 || !has_more_pages || is_marked || leads_text
    });
}
