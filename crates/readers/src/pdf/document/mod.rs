//! Makes one document of the pages.

mod body;
mod bookmarks;
mod breaks;
mod footnotes;
mod headings;
mod hyphens;
mod paragraphs;
mod parts;
mod running;

use pdfboss_core::Document as Pdf;
use rayon::prelude::*;
use tp_tree::{Block, Receipt};

use crate::pdf::lines::{Line, Piece};
use crate::pdf::page::{Page, lines};
use crate::pdf::pictures::Picture;
use body::Body;
use bookmarks::Bookmarks;
use footnotes::Footnotes;
use hyphens::Spellings;
use parts::{Part, into_blocks};

/// Fewer pages than this are not worth a thread.
const PAGES_FOR_THREAD: usize = 16;

pub fn blocks(
    pdf: &Pdf,
    mut pages: Vec<Page>,
    notes: &mut Vec<Vec<Block>>,
    receipt: &mut Receipt,
) -> Vec<Block> {
    let mut bookmarks = Bookmarks::of(pdf, &pages);
    let body = Body::of(&pages);
    running::remove(&mut pages, body.size, receipt);
    drop_code_type_if_usual(&mut pages);
    let text: String = lines(&pages).flat_map(|line| [line.text.as_str(), "\n"]).collect();
    let spellings = Spellings::new(&text);
    let group = |page: &mut Page| {
        let body = body.on(page);
        page_parts(std::mem::take(&mut page.pieces), body, &spellings)
    };
    let grouped: Vec<_> = match pages.len() < PAGES_FOR_THREAD * 2 {
        true => pages.iter_mut().map(group).collect(),
        false => pages.par_iter_mut().with_min_len(PAGES_FOR_THREAD).map(group).collect(),
    };

    let mut parts: Vec<_> = gaps(&pages).map(Part::Ready).into_iter().collect();
    let mut footnotes = Footnotes::default();
    for (page, mut own) in pages.into_iter().zip(grouped) {
        parts.push(Part::Page(page.number));
        parts.extend(page.gap.map(Part::Ready));
        let foot = page.bounds.map_or(f32::MIN, |bounds| bounds.y0 + bounds.height() * 0.4);
        footnotes.take(&mut own, body, foot, &spellings);
        parts.extend(with_pictures(own, page.pictures));
        parts.extend(page.comments.into_iter().map(Part::Ready));
    }
    *notes = footnotes.finish();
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
    into_blocks(breaks::rejoin(parts, &spellings, receipt))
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
        .then(|| crate::pdf::page::warning(format!("Pages that could not be read: {named}{more}.")))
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
        if let Some(Piece::Table(mut grid)) = piece {
            grid.rows
                .iter_mut()
                .flatten()
                .for_each(|cell| spellings.join_wrapped(&mut cell.line.content));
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
