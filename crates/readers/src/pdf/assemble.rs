//! Makes one document of the pages, joining what a column or page break cut apart.

use rustc_hash::FxHashMap;
use tp_office::flow::{Flow, Position};
use tp_tree::{Block, Boundary, Inline, Mark, NoteKind, Receipt};

use super::bookmarks::Bookmarks;
use super::hyphens::Spellings;
use super::lines::{Line, Piece};
use super::page::Page;
use super::paragraphs::{self, Body, Paragraph, is_caption};
use super::pictures::Picture;

use super::tables::Grid;
use super::{footnotes, headings, running};
use crate::styled::Styled;

/// How many notes, captions and figures may stand between the halves of a paragraph.
const MAX_INTERRUPTIONS: usize = 8;

pub enum Part {
    Paragraph(Paragraph),
    Table(Grid),
    Page(u32),
    Ready(Block),
}

impl Part {
    pub fn contents(&mut self) -> Vec<&mut Styled> {
        match self {
            Self::Paragraph(paragraph) => vec![&mut paragraph.content],
            Self::Table(grid) => {
                grid.rows.iter_mut().flatten().map(|cell| &mut cell.line.content).collect()
            }
            _ => Vec::new(),
        }
    }
}

pub fn blocks(
    mut pages: Vec<Page>,
    mut bookmarks: Bookmarks,
    notes: &mut Vec<Vec<Block>>,
    receipt: &mut Receipt,
) -> Vec<Block> {
    let body = body(&pages);
    running::remove(&mut pages, body.size, receipt);
    drop_code_type_if_usual(&mut pages);
    let text: String = lines(&pages).flat_map(|line| [line.text.as_str(), "\n"]).collect();
    let text = text.to_lowercase();
    let spellings = Spellings::new(&text);

    let mut parts: Vec<_> = gaps(&pages).map(Part::Ready).into_iter().collect();
    for page in pages {
        let body = body_of_page(&page, body);
        parts.push(Part::Page(page.number));
        parts.extend(page.gap.map(Part::Ready));
        let mut own = page_parts(page.pieces, body, &spellings);
        let foot = page.bounds.map_or(f32::MIN, |bounds| bounds.y0 + bounds.height() * 0.4);
        footnotes::take(&mut own, body, foot, notes);
        parts.extend(with_pictures(own, page.pictures));
        parts.extend(page.comments.into_iter().map(Part::Ready));
    }
    let mut page = 0;
    let paragraphs = parts.iter_mut().filter_map(|part| match part {
        Part::Paragraph(paragraph) if paragraph.code.is_none() => Some((page, paragraph)),
        Part::Page(number) => {
            page = *number;
            None
        }
        _ => None,
    });
    let mut paragraphs: Vec<_> = paragraphs.collect();
    headings::mark(&mut paragraphs, body, &mut bookmarks);
    bookmarks.resolve_links(&mut paragraphs, receipt);
    into_blocks(rejoin(parts, &spellings, receipt))
}

/// Whoever reads only the start of a document should know that pages are missing from it.
fn gaps(pages: &[Page]) -> Option<Block> {
    const NAMED: usize = 20;
    let numbers: Vec<_> = pages
        .iter()
        .filter(|page| page.gap.is_some())
        .map(|page| page.number.to_string())
        .collect();
    let more = if numbers.len() > NAMED { " and more" } else { "" };
    let named = numbers[..numbers.len().min(NAMED)].join(", ");
    (pages.len() > 1 && !numbers.is_empty())
        .then(|| super::page::warning(format!("Pages that could not be read: {named}{more}.")))
}

fn lines(pages: &[Page]) -> impl Iterator<Item = &Line> + Clone {
    pages.iter().flat_map(|page| &page.pieces).filter_map(|piece| match piece {
        Piece::Line(line) => Some(line),
        Piece::Table(_) => None,
    })
}

fn commonest(weighted: impl Iterator<Item = (f32, usize)>, step: f32) -> Option<f32> {
    let mut weights: FxHashMap<i32, usize> = FxHashMap::default();
    for (value, weight) in weighted {
        *weights.entry((value / step).round() as i32).or_default() += weight;
    }
    let (value, _) = weights.into_iter().max_by_key(|&(value, weight)| (weight, !value))?;
    Some(value as f32 * step)
}

fn body(pages: &[Page]) -> Body {
    let size = commonest(lines(pages).map(|line| (line.size, line.text.len())), 0.25);
    let size = size.unwrap_or(10.0);
    Body { size, pitch: pitch(pages, size).map_or(1.3, |(pitch, _)| pitch) }
}

/// The usual spacing, and how many lines show a spacing. Only a line that wraps does.
fn pitch(pages: &[Page], size: f32) -> Option<(f32, usize)> {
    let steps = lines(pages).zip(lines(pages).skip(1)).filter_map(|(above, below)| {
        let step = (above.y - below.y) / above.size;
        let wraps = above.text.len() > 30
            && !paragraphs::ends_sentence(&above.text)
            && below.text.starts_with(|c: char| c.is_alphabetic() && !c.is_uppercase());
        (wraps && (above.size - size).abs() < 1.0 && (0.8..2.8).contains(&step))
            .then_some((step, 1))
    });
    Some((commonest(steps.clone(), 0.05)?.max(1.15), steps.count()))
}

/// A long document changes its font, and with it its spacing.
fn body_of_page(page: &Page, body: Body) -> Body {
    match pitch(std::slice::from_ref(page), body.size) {
        Some((pitch, 3..)) => Body { pitch, ..body },
        Some((pitch, _)) => Body { pitch: pitch.min(1.45).max(body.pitch), ..body },
        None => body,
    }
}

/// A typewritten letter is not a listing.
fn drop_code_type_if_usual(pages: &mut [Page]) {
    if lines(pages).filter(|line| line.is_code()).count() * 10 <= lines(pages).count() * 8 {
        return;
    }
    let plain = |line: &mut Line| line.content.0.iter_mut().for_each(|run| run.0.code = false);
    for piece in pages.iter_mut().flat_map(|page| &mut page.pieces) {
        match piece {
            Piece::Line(line) => plain(line),
            Piece::Table(grid) => grid.rows.iter_mut().flatten().for_each(|c| plain(&mut c.line)),
        }
    }
}

fn page_parts(pieces: Vec<Piece>, body: Body, spellings: &Spellings) -> Vec<Part> {
    let (mut parts, mut lines) = (Vec::new(), Vec::new());
    for piece in pieces.into_iter().map(Some).chain([None]) {
        if let Some(Piece::Line(line)) = piece {
            lines.push(line);
            continue;
        }
        parts.extend(
            paragraphs::group(&mut lines, body, spellings).into_iter().map(Part::Paragraph),
        );
        lines.clear();
        if let Some(Piece::Table(grid)) = piece {
            parts.push(Part::Table(grid));
        }
    }
    parts
}

/// Puts each picture before the nearest text under it, or else at the end.
fn with_pictures(parts: Vec<Part>, pictures: Vec<Picture>) -> impl Iterator<Item = Part> {
    const SEARCHED: usize = 500;
    let mut placed = Vec::new();
    for picture in pictures {
        let area = picture.area;
        let under = parts.iter().enumerate().take(SEARCHED).filter_map(|(index, part)| {
            let (x, end_x, y) = match part {
                Part::Paragraph(paragraph) => (paragraph.x, paragraph.end_x, paragraph.y),
                Part::Table(grid) => (grid.area.x0, grid.area.x1, grid.area.y1),
                _ => return None,
            };
            let aside = (x - area.x1).max(area.x0 - end_x).max(0.0);
            (y < area.y1).then_some((index, area.y1 - y + aside * 4.0))
        });
        let index = under.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(parts.len(), |best| best.0);
        placed.extend(picture.into_block().map(|block| (index * 2, Part::Ready(block))));
    }
    placed.extend(parts.into_iter().enumerate().map(|(index, part)| (index * 2 + 1, part)));
    placed.sort_by_key(|(position, _)| *position);
    placed.into_iter().map(|(_, part)| part)
}

fn rejoin(parts: Vec<Part>, spellings: &Spellings, receipt: &mut Receipt) -> Vec<Part> {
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

fn into_blocks(parts: Vec<Part>) -> Vec<Block> {
    let (mut flow, mut indents) = (Flow::default(), Vec::<f32>::new());
    for part in parts {
        let block = match part {
            Part::Paragraph(paragraph)
                if paragraph.code.is_none() && paragraph.content.0.is_empty() =>
            {
                continue;
            }
            Part::Paragraph(Paragraph { code: Some(code), .. }) => Block::code("", code),
            Part::Paragraph(Paragraph { heading: Some(level), mut content, .. }) => {
                for (_, inline) in content.0.iter_mut().filter(|run| run.1 == Inline::LineBreak) {
                    *inline = Inline::text(" ");
                }
                let content = content.without(Mark::Strong).without(Mark::Emphasis).into_inlines();
                Block::Heading { level, content }
            }
            Part::Paragraph(Paragraph { marker: Some(marker), content, x, size, .. }) => {
                // An item far to the right opens the next column.
                if indents.last().is_some_and(|open| x - size * 8.0 > *open) {
                    indents.clear();
                }
                while indents.pop_if(|open| *open > x - size * 0.8).is_some() {}
                let position = Position::level(indents.len().min(8) as u8);
                indents.push(x);
                flow.item(position, marker, Block::Paragraph(content.into_inlines()));
                continue;
            }
            Part::Paragraph(paragraph) => Block::Paragraph(paragraph.content.into_inlines()),
            Part::Table(grid) => grid.into_block(),
            Part::Page(number) => Block::Boundary(Boundary::Page(number)),
            Part::Ready(block) => block,
        };
        indents.clear();
        flow.push(block);
    }
    flow.finish()
}
