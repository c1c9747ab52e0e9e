//! Puts a page's text in reading order, as lines and tables.

use pdfboss_core::{Matrix, Point, Rect};
use pdfboss_output::{self as layout, LayoutOptions, ReadingOrder, Ruling, TextSpan};
use pdfboss_text::ArtifactKind;

use super::baselines::Baselines;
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
    let baselines = Baselines::new(&spans);
    let mut options = LayoutOptions::default();
    // pdfboss's search for text that is written twice is a fifth of its work.
    if !baselines.overprint() && spans.iter().all(|span| span.rotate == 0) {
        options.redraw_tolerance = 0.0;
    }
    let (mut pieces, mut reread) = (head, Vec::new());
    for block in layout::page_layout_opts(&spans, &rulings, ReadingOrder::Content, &options).blocks
    {
        if let layout::Block::Table { rows, bbox } = block {
            let area = Rect::new(bbox.x0, bbox.y0, bbox.x1, bbox.y1);
            let (mut own, anew) = tables::from_layout(rows, area, &spans, styles);
            own.retain(|piece| !is_within(piece, &reread));
            if let Some(area) = anew.filter(|_| !own.is_empty()) {
                pieces.retain(|piece| !is_within(piece, &[area]));
                reread.push(area);
            }
            pieces.extend(own);
            continue;
        }
        for source in lines::of_block(block) {
            let (size, y) = baselines.main_type(&source);
            let line = Line { size, y, ..lines::line(&source, styles) };
            let piece = (!line.text.is_empty()).then_some(Piece::Line(line));
            pieces.extend(piece.filter(|piece| !is_within(piece, &reread)));
        }
    }
    pieces.extend(foot);
    for grid in taken {
        let index = place_of(grid.area, &pieces);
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

/// pdfboss may give a table's text in several blocks, which reading its whole area would repeat.
fn is_within(piece: &Piece, areas: &[Rect]) -> bool {
    areas.iter().any(|area| {
        let holds = |line: &Line| {
            let level = line.y + line.size * 0.3;
            [line.x + 1.0, line.end_x - 1.0].iter().all(|x| area.contains(Point::new(*x, level)))
        };
        match piece {
            Piece::Line(line) => holds(line),
            Piece::Table(grid) => grid.lines().all(holds),
        }
    })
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
        let frame = Rect::new(area.x0 - size, area.y0 - size, area.x1 + size, area.y1 + size);
        rulings.retain(|Ruling { start, end, .. }| {
            !frame.contains(Point::new((start.x + end.x) / 2.0, (start.y + end.y) / 2.0))
        });
    }
    grids
}

/// A table belongs next to the nearest text above or below it.
fn place_of(table: Rect, pieces: &[Piece]) -> usize {
    let place = |(index, piece): (usize, &Piece)| {
        let (area, is_furniture) = match piece {
            Piece::Line(line) => {
                (Rect::new(line.x, line.y, line.end_x, line.y + line.size), line.is_furniture)
            }
            Piece::Table(grid) => (grid.area, false),
        };
        let aside = (area.x0 - table.x1).max(table.x0 - area.x1).max(0.0);
        let apart = (area.y0 - table.y1).max(table.y0 - area.y1).abs();
        let is_before = area.y1 > table.y1 - 1.0;
        (!is_furniture).then_some((index + usize::from(is_before), apart + aside * 8.0))
    };
    let nearest = pieces.iter().enumerate().filter_map(place).min_by(|a, b| a.1.total_cmp(&b.1));
    nearest.map_or(pieces.len(), |(index, _)| index)
}
