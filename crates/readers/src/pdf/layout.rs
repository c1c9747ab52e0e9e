//! Puts a page's text in reading order, as lines and tables.

use pdfboss_core::{Matrix, Point, Rect};
use pdfboss_output::{self as layout, ReadingOrder, Ruling, TextSpan};
use pdfboss_text::ArtifactKind;

use super::blocks;
use super::lines::{self, Line, Piece};
use super::styled::Style;
use super::tables::{self, Grid};

/// pdfboss sees one page here, so its headings, lists and paragraphs are taken apart again: they
/// are decided with the whole document in view.
pub fn pieces(mut spans: Vec<TextSpan>, mut rulings: Vec<Ruling>, styles: &[Style]) -> Vec<Piece> {
    turn_upright(&mut spans, &mut rulings);
    let taken = take_tables(&mut spans, &mut rulings, styles);
    tables::restore_repeated_header(&mut spans);
    let (head, foot) = take_furniture(&mut spans, styles);
    let mut pieces = head;
    pieces.extend(blocks::read(spans, rulings, styles));
    pieces.extend(foot);
    for grid in taken {
        let index = blocks::place_of(grid.area, &pieces);
        pieces.splice(index..index, grid.into_pieces());
    }
    pieces
}

/// Takes off the lines that the file calls a header and a footer. pdfboss would copy the page for it.
fn take_furniture(spans: &mut Vec<TextSpan>, styles: &[Style]) -> (Vec<Piece>, Vec<Piece>) {
    let heights = || spans.iter().map(|span| span.y);
    let middle = (heights().fold(f32::MAX, f32::min) + heights().fold(f32::MIN, f32::max)) / 2.0;
    let is_furniture = |span: &mut TextSpan| {
        span.artifact.as_ref().is_some_and(|artifact| artifact.kind == ArtifactKind::Pagination)
    };
    let furniture: Vec<_> = spans.extract_if(.., is_furniture).collect();
    let blocks = layout::page_layout(&furniture, ReadingOrder::Content).blocks;
    (blocks.into_iter().flat_map(lines::of_block))
        .map(|source| Line { is_furniture: true, ..lines::line(&source, styles) })
        .filter(|line| !line.text.is_empty())
        .map(Piece::Line)
        .partition(|piece| matches!(piece, Piece::Line(line) if line.y > middle))
}

/// Turns a page that is written sideways, as wide tables are.
fn turn_upright(spans: &mut [TextSpan], rulings: &mut [Ruling]) {
    let is_usual =
        |angle: &i32| spans.iter().filter(|s| s.rotate == *angle).count() * 2 > spans.len();
    let Some(angle) = [90, 270].into_iter().find(is_usual) else { return };
    let sign = if angle == 90 { 1.0 } else { -1.0 };
    let turn = Matrix { a: 0.0, b: -sign, c: sign, d: 0.0, e: 0.0, f: 0.0 };
    for span in spans {
        Point { x: span.x, y: span.y } = turn.apply(Point::new(span.x, span.y));
        Point { x: span.end_x, y: span.end_y } = turn.apply(Point::new(span.end_x, span.end_y));
        span.bbox = span.bbox.transform(turn);
        (span.rotate, span.glyph_x) = ((span.rotate + 360 - angle) % 360, Box::default());
    }
    for Ruling { start, end, .. } in rulings {
        let Rect { x0, y0, x1, y1 } = Rect::new(start.x, start.y, end.x, end.y).transform(turn);
        (*start, *end) = (Point::new(x0, y0), Point::new(x1, y1));
    }
}

/// Takes the tables that we find ourselves off the page, with their borders.
fn take_tables(
    spans: &mut Vec<TextSpan>,
    rulings: &mut Vec<Ruling>,
    styles: &[Style],
) -> Vec<Grid> {
    let (own, grids): (Vec<_>, Vec<_>) = tables::find(spans, rulings, styles).into_iter().unzip();
    for (own, Grid { area, .. }) in own.into_iter().zip(&grids).rev() {
        let size = spans[own.start].size;
        spans.drain(own);
        blocks::remove_borders(rulings, *area, size);
    }
    grids
}
