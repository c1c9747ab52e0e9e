//! Groups lines into paragraphs, list items and code, by their spacing and by where they end.

use tp_office::flow::Marker;
use tp_tree::{Inline, Mark};

use super::body::Body;
use super::headings::is_italic_title;
use super::hyphens::Spellings;
use crate::lists::marker_shown_as;
use crate::pdf::lines::Line;
use crate::pdf::markers::{is_bullet, marker};
use crate::pdf::styled::{Style, Styled};

/// How many lines before and after a short stack are asked where the margin is.
const NEIGHBOURS: usize = 6;

#[derive(Default)]
pub struct Paragraph {
    pub content: Styled,
    pub marker: Option<Marker>,
    /// The text as laid out, where it is a listing.
    pub code: Option<String>,
    pub heading: Option<u8>,
    pub lines: usize,
    pub size: f32,
    pub x: f32,
    pub end_x: f32,
    /// Where its second line begins.
    pub hang: Option<f32>,
    /// The first and the last baseline.
    pub y: f32,
    pub last_y: f32,
    /// Whether its last line reaches the margin, as one that goes on elsewhere does.
    pub ends_full: bool,
}

impl Paragraph {
    /// Whether all its lines begin at `x`.
    pub fn is_flush_with(&self, x: f32) -> bool {
        [self.x, self.hang.unwrap_or(self.x)].iter().all(|start| (start - x).abs() < 1.0)
    }

    /// Whether `next`, in another column or on another page, goes on with this one's sentence.
    pub fn runs_into(&self, next: &Self) -> bool {
        let last = self.content.texts().next_back().map_or("", |(_, text)| text);
        let first = next.content.texts().next().map_or("", |(_, text)| text);
        let is_prose = |paragraph: &Self| paragraph.code.is_none() && paragraph.heading.is_none();
        is_prose(self)
            && is_prose(next)
            && next.marker.is_none()
            && same_size(self.size, next.size)
            && self.ends_full
            && !ends_sentence(last)
            && (first.starts_with(char::is_lowercase)
                || self.lines > 2
                    && next.lines > 1
                    && !next.content.is_bold()
                    && !is_caption(first))
    }
}

pub fn is_caption(text: &str) -> bool {
    let after = ["Figure", "Fig.", "Table", "Listing"].iter().find_map(|w| text.strip_prefix(w));
    after.is_some_and(|rest| rest.trim_start().starts_with(|c: char| c.is_ascii_digit()))
}

pub fn ends_sentence(text: &str) -> bool {
    let text = text.trim_end_matches(['"', '”', '’', ')', '»', ' ']);
    text.ends_with(['.', '!', '?', ':', '。', '！', '？', '؟'])
}

pub fn same_size(a: f32, b: f32) -> bool {
    (a - b).abs() <= a.max(b) * 0.08
}

/// Whether `below` stands right under `above`, with no extra space between them.
fn follows(above: &Line, below: &Line, body: Body) -> bool {
    let step = (above.y - below.y) / above.size.min(below.size);
    let limit = match above.is_code() && below.is_code() {
        true => body.pitch * 2.3,
        false if above.size > body.size * 1.15 => body.pitch.max(1.3) * 1.17,
        false => body.pitch * 1.17,
    };
    same_size(above.size, below.size)
        && (0.5..=limit).contains(&step)
        && below.x < above.end_x + above.size * 4.0
        && above.x < below.end_x + above.size * 4.0
}

pub fn group(lines: &mut [Line], body: Body, spellings: &Spellings) -> Vec<Paragraph> {
    let mut paragraphs = Vec::new();
    let column = lines.iter().map(|line| line.end_x - line.x).fold(0.0, f32::max);
    let extents: Vec<(f32, f32)> = lines.iter().map(|line| (line.x, line.end_x)).collect();
    let mut start: usize = 0;
    for stack in lines.chunk_by_mut(|above, below| follows(above, below, body)) {
        let around = &extents
            [start.saturating_sub(NEIGHBOURS)..extents.len().min(start + stack.len() + NEIGHBOURS)];
        let edges = Edges::of(stack, around, column);
        start += stack.len();
        let wraps_into_code = |above: &Line, below: &Line| {
            above.is_code() == below.is_code()
                || !above.is_code() && edges.is_full(above, below) && !ends_sentence(&above.text)
                || above.is_code() && edges.is_full(above, below) && above.text.len() > 40
        };
        for part in stack.chunk_by_mut(wraps_into_code) {
            if part.iter().all(Line::is_code) && !part.iter().any(has_link) {
                paragraphs.push(listing(part, body));
            } else {
                prose(part, &edges, spellings, &mut paragraphs);
            }
        }
    }
    paragraphs
}

fn has_link(line: &Line) -> bool {
    line.content.texts().any(|(style, _)| style.link.is_some())
}

/// The margins of a stack of lines.
struct Edges {
    left: f32,
    right: f32,
    /// A few short lines, such as an address, have no margin of their own to reach.
    is_narrow: bool,
}

impl Edges {
    fn of(stack: &[Line], around: &[(f32, f32)], column: f32) -> Self {
        let left = stack.iter().map(|line| line.x).fold(f32::MAX, f32::min);
        let mut ends: Vec<f32> = stack.iter().map(|line| line.end_x).collect();
        ends.sort_unstable_by(|a, b| b.total_cmp(a));
        // One line in ten may stick out.
        let mut right = ends.get(ends.len() / 10).copied().unwrap_or(left);
        // Lines that wrap in mid-sentence show a margin; a longest line alone does not.
        let wraps = stack.windows(2).any(|pair| {
            pair[1].text.starts_with(char::is_lowercase) && marker(&pair[1].text).is_none()
        });
        let is_even = stack.len() > 2 && ends[1] > right - (right - left) * 0.04;
        if !wraps && !is_even {
            let aligned = around.iter().filter(|(x, _)| (x - left).abs() < 24.0);
            right = aligned.map(|(_, end_x)| *end_x).fold(right, f32::max);
        }
        let longest = stack.iter().map(|line| line.text.len()).max().unwrap_or(0);
        Self {
            left,
            right,
            is_narrow: longest < 30 || longest < 50 && right - left < column * 0.45,
        }
    }

    fn room(&self, line: &Line) -> f32 {
        if line.is_right_to_left() { line.x - self.left } else { self.right - line.end_x }
    }

    /// Whether the first word of `below` would not have fitted on `above`.
    fn is_full(&self, above: &Line, below: &Line) -> bool {
        let word = below.text.chars().take_while(|c| *c != ' ' && *c < '\u{2E80}').count();
        !self.is_narrow && self.room(above) < (word + 3) as f32 * below.char_width() * 1.2
    }
}

enum Joint {
    Wrap,
    LineBreak,
    NewParagraph,
}

fn joint(above: &Line, below: &Line, open: &Paragraph, edges: &Edges, body_bold: bool) -> Joint {
    let is_full = edges.is_full(above, below);
    let is_ended = ends_sentence(&above.text);
    let goes_on = below.text.starts_with(char::is_lowercase) && !is_ended;
    let shift = if below.is_right_to_left() { 0.0 } else { (below.x - above.x) / below.size };
    if let Some(marker) = marker(&below.text) {
        let is_sibling = open.marker.is_some() && below.x < open.x + below.size * 0.5;
        if is_bullet(marker) || body_bold || !is_full || is_ended || is_sibling {
            return Joint::NewParagraph;
        }
    }
    let is_hanging = open.marker.is_some() && below.x > open.x + below.size * 0.4;
    let is_title = body_bold && !below.content.is_bold()
        || open.lines == 1 && !is_full && is_italic_title(&open.content, &above.text);
    let leaves_title = is_title && !goes_on;

    let starts_section =
        is_lettered(&below.text) && (body_bold || open.marker.is_some() || !is_full);
    let starts_title = is_ended && !body_bold && below.content.is_bold();
    let leaves_item = open.marker.is_some() && shift < -0.5 && !goes_on;
    let is_indented = (0.7..6.0).contains(&shift) && open.lines > 1 && !is_hanging && !goes_on;
    // In a bibliography each entry's first line stands out to the left.
    let is_outdented = shift < -0.7 && open.lines > 1 && is_ended;
    if leaves_title
        || starts_title
        || is_note(below)
        || starts_section
        || leaves_item
        || is_indented
        || is_outdented
    {
        Joint::NewParagraph
    } else if above.text.contains(". . . .") || above.text.contains("....") {
        Joint::LineBreak
    } else if is_full && !is_field(&below.text) || goes_on && !is_field(&below.text) {
        Joint::Wrap
    } else if is_ended && !edges.is_narrow && !is_hanging {
        Joint::NewParagraph
    } else {
        Joint::LineBreak
    }
}

/// Notes at the foot of a page each begin with a raised mark.
fn is_note(line: &Line) -> bool {
    line.content.texts().next().is_some_and(|(style, _)| style.marks.has(Mark::Superscript))
}

/// "B. Claims", which may also be a name, and so is no list marker.
fn is_lettered(text: &str) -> bool {
    matches!(text.as_bytes(), [b'A'..=b'Z', b'.', b' ', b'A'..=b'Z', ..])
}

/// "Invoice number: 12" starts a line of its own, however long the one above is.
fn is_field(text: &str) -> bool {
    text.starts_with(char::is_uppercase)
        && text.split_once(": ").is_some_and(|(name, _)| {
            name.len() < 24 && name.chars().all(|c| c.is_alphabetic() || c == ' ')
        })
}

fn prose(lines: &mut [Line], edges: &Edges, spellings: &Spellings, out: &mut Vec<Paragraph>) {
    let mut open = Paragraph::default();
    let mut is_bold = false;
    for index in 0..lines.len() {
        let joint = match index.checked_sub(1) {
            Some(above) => joint(&lines[above], &lines[index], &open, edges, is_bold),
            None => Joint::NewParagraph,
        };
        let line = &mut lines[index];
        let mut content = std::mem::take(&mut line.content);
        is_bold = content.is_bold() && (is_bold || matches!(joint, Joint::NewParagraph));
        match joint {
            Joint::Wrap => spellings.join(&mut open.content, content),
            Joint::LineBreak => {
                open.content.push(Inline::LineBreak, &Style::default());
                open.content.append(content);
            }
            Joint::NewParagraph => {
                let marker = marker(&line.text);
                if let Some(marker) = marker {
                    content = content.split_off(marker.len());
                    content.trim();
                }
                let marker = marker.map(marker_shown_as);
                let previous =
                    std::mem::replace(&mut open, Paragraph { content, marker, ..at(line) });
                out.extend((previous.lines > 0).then_some(previous));
            }
        }
        open.lines += 1;
        open.hang = open.hang.or((open.lines == 2).then_some(line.x));
        open.last_y = line.y;
        open.end_x = open.end_x.max(line.end_x);
        open.ends_full = !edges.is_narrow && edges.room(line) < line.size * 6.0;
    }
    out.push(open);
}

fn at(line: &Line) -> Paragraph {
    Paragraph { size: line.size, x: line.x, end_x: line.end_x, y: line.y, ..Paragraph::default() }
}

fn listing(lines: &[Line], body: Body) -> Paragraph {
    const MAX_INDENT: usize = 80;
    let left = lines.iter().map(|line| line.x).fold(f32::MAX, f32::min);
    let mut code = String::new();
    for (index, line) in lines.iter().enumerate() {
        if let Some(above) = index.checked_sub(1).map(|index| &lines[index]) {
            let is_spaced = above.y - line.y > line.size * body.pitch * 1.6;
            code.push_str(if is_spaced { "\n\n" } else { "\n" });
        }
        let indent = ((line.x - left) / (line.size * 0.55)).round() as usize;
        code.extend(std::iter::repeat_n(' ', indent.saturating_add(line.spaces).min(MAX_INDENT)));
        code.push_str(&line.text);
    }
    let (first, last_y) =
        (lines.first().map(at).unwrap_or_default(), lines.last().map_or(0.0, |line| line.y));
    Paragraph { code: Some(code), lines: lines.len(), last_y, ..first }
}
