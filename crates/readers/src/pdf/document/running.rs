//! Removes running headers, footers and page numbers.

use rustc_hash::FxHashMap;
use tp_tree::{Mark, NoteKind, Receipt};

use crate::pdf::lines::{Line, Piece};
use crate::pdf::page::{Page, lines};

/// The share of a page's height, at the top and at the bottom, in which they may stand.
const MARGIN: f32 = 0.2;
const MAX_LINES: usize = 4;

/// A line's height on the page and its words, with a number given as its distance from the page's.
type Key = (i32, String, Option<i64>);

pub fn remove(pages: &mut [Page], body_size: f32, receipt: &mut Receipt) {
    let mut counts: FxHashMap<Key, (u32, usize)> = FxHashMap::default();
    for page in pages.iter() {
        for (line, is_top) in margin_lines(page, body_size) {
            for key in keys(line, page.number, is_top) {
                let (last_page, count) = counts.entry(key).or_default();
                *count += usize::from(std::mem::replace(last_page, page.number) != page.number);
            }
        }
    }
    let (needed, is_only_page) = (if pages.len() <= 4 { 2 } else { 3 }, pages.len() == 1);
    for page in pages {
        let repeats = |(y, words, offset): Key| {
            let count = |y| counts.get(&(y, words.clone(), offset)).map_or(0, |entry| entry.1);
            (y.saturating_sub(1)..=y.saturating_add(1)).map(count).sum::<usize>() >= needed
        };
        let mut levels = Vec::new();
        for (line, is_top) in margin_lines(page, body_size) {
            // The first page keeps its letterhead, so that the words appear once.
            let is_first = page.number == 1 && (is_top || is_only_page);
            let runs =
                line.is_furniture || keys(line, page.number, is_top).into_iter().any(repeats);
            let middle = page.bounds.map_or(f32::NAN, |bounds| (bounds.x0 + bounds.x1) / 2.0);
            // An excerpt's pages do not count from one.
            let is_folio = !is_top
                && line.text.len() < 4
                && line.text.parse::<u16>().is_ok()
                && ((line.x + line.end_x) / 2.0 - middle).abs() < line.size * 2.0;
            // The "I" over a fraction's bar is no page number.
            let is_alone = |line: &Line| {
                lines(std::slice::from_ref(page)).all(|other| {
                    std::ptr::eq(line, other)
                        || !(0.2..1.5).contains(&((line.y - other.y).abs() / line.size))
                })
            };
            let is_number = is_page_number(&line.text, page.number)
                && (line.text.contains(|c: char| c.is_ascii_digit()) || is_alone(line));
            if is_folio || is_number || runs && !is_first {
                levels.push((line.y, line.x));
            }
        }
        let before = page.pieces.len();
        page.pieces.retain(
            |piece| !matches!(piece, Piece::Line(line) if levels.contains(&(line.y, line.x))),
        );
        let removed = (before - page.pieces.len()) as u64;
        let what = "running headers, footers and page numbers";
        receipt.count(NoteKind::Dropped, what, page.place(), removed);
    }
}

/// The outermost lines that a gap parts from the body, each with whether it is at the top.
fn margin_lines(page: &Page, body_size: f32) -> Vec<(&Line, bool)> {
    let mut found = Vec::new();
    for (is_top, sign) in [(true, 1.0), (false, -1.0)] {
        let mut levels: Vec<(f32, Option<&Line>)> = (page.pieces.iter())
            .map(|piece| match piece {
                Piece::Line(line) => (line.y * sign, Some(line)),
                Piece::Table(grid) if is_top => (grid.area.y1 - body_size, None),
                Piece::Table(grid) => (-grid.area.y0, None),
            })
            .collect();
        levels.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        let inner_edge = page.bounds.map_or(f32::MIN, |bounds| {
            (if is_top { bounds.y1 } else { -bounds.y0 }) - bounds.height() * MARGIN
        });
        let mut outer = Vec::new();
        for (index, &(level, line)) in levels.iter().enumerate().take(MAX_LINES) {
            let Some(line) = line.filter(|_| level > inner_edge) else { break };
            if line.size > body_size * 1.25 && !line.is_furniture {
                break;
            }
            outer.push((line, is_top));
            if levels.get(index + 1).is_none_or(|next| level - next.0 > line.size * 1.7) {
                found.append(&mut outer);
            }
        }
    }
    found
}

fn keys(line: &Line, page: u32, is_top: bool) -> Vec<Key> {
    let (text, y) = (line.text.as_str(), (line.y / 2.0) as i32);
    let mut keys = vec![(y, text.to_owned(), None)];
    for digits in text.split(|c: char| !c.is_ascii_digit()).filter(|d| !d.is_empty()).take(8) {
        let Ok(number) = digits.parse::<u16>() else { continue };
        let offset = Some(i64::from(number) - i64::from(page));
        let start = digits.as_ptr().addr() - text.as_ptr().addr();
        let (before, after) = (&text[..start], &text[start + digits.len()..]);
        keys.push((y, format!("{before}#{after}"), offset));
        // A book's header names the section beside the page number, so its words keep changing.
        let stands_apart = before.is_empty() && after.starts_with(' ')
            || after.is_empty() && before.ends_with(' ');
        if !is_top
            && stands_apart
            && text.len() > 30
            && !line.content.texts().any(|(style, _)| style.marks.has(Mark::Superscript))
        {
            keys.push((y, format!("{before}#{after}"), None));
        }
        if is_top && stands_apart && !line.content.is_bold() {
            keys.push((y, String::new(), offset));
        }
    }
    keys
}

/// "7", "- 7 -", "Page 7 of 9" or "vii". Other lone numbers go only if they count up with the pages.
fn is_page_number(text: &str, page: u32) -> bool {
    let text = text.trim_matches(['-', '–', '—', ' ']).to_lowercase();
    let number = text.strip_prefix("page ").unwrap_or(&text);
    let (number, total) =
        number.split_once(" of ").or(number.split_once('/')).unwrap_or((number, "0"));
    let is_roman = page > 1 && number.len() <= 5 && number.chars().all(|c| "ivx".contains(c));
    total.trim().parse::<u16>().is_ok()
        && (number.trim().parse() == Ok(page) || is_roman && !number.is_empty())
}
