//! Turns pdfboss's blocks into lines and tables, with each word of the page in exactly one of them.

use pdfboss_core::{Point, Rect};
use pdfboss_output::{self as layout, Block, LayoutOptions, ReadingOrder, Ruling, TextSpan};

use super::baselines::Baselines;
use super::lines::{self, Line, Piece};
use super::styled::Style;
use super::tables::{self, Grid};

/// Taking each one off lays the page out again.
const MAX_TAKEN_OFF: usize = 8;

struct Text<'a> {
    spans: Vec<TextSpan>,
    rulings: Vec<Ruling>,
    styles: &'a [Style],
    baselines: Baselines,
}

pub fn read(spans: Vec<TextSpan>, rulings: Vec<Ruling>, styles: &[Style]) -> Vec<Piece> {
    let text = Text { baselines: Baselines::new(&spans), spans, rulings, styles };
    text.rebuilding_in_place().unwrap_or_else(|| text.rebuilding_apart())
}

impl Text<'_> {
    fn blocks(&self) -> Vec<Block> {
        let mut options = LayoutOptions::default();
        // pdfboss's search for text that is written twice is a fifth of its work.
        if !self.baselines.overprint() && self.spans.iter().all(|span| span.rotate == 0) {
            options.redraw_tolerance = 0.0;
        }
        layout::page_layout_opts(&self.spans, &self.rulings, ReadingOrder::Content, &options).blocks
    }

    /// Gives `add` the block's lines, and returns its table if it is one.
    fn open(&self, block: Block, mut add: impl FnMut(Piece)) -> Option<Grid> {
        if let Block::Table { rows, bbox } = block {
            let area = Rect::new(bbox.x0, bbox.y0, bbox.x1, bbox.y1);
            let mut grid = Grid::new(rows, area, self.styles);
            grid.take_heading().map(Piece::Line).into_iter().for_each(add);
            return Some(grid);
        }
        for source in lines::of_block(block) {
            let (size, y) = self.baselines.main_type(&source);
            let line = Line { size, y, ..lines::line(&source, self.styles) };
            if !line.text.is_empty() {
                add(Piece::Line(line));
            }
        }
        None
    }

    /// `None` where that repeats or loses text, as it does if a rebuilt table's area cuts through a block.
    fn rebuilding_in_place(&self) -> Option<Vec<Piece>> {
        let (mut pieces, mut reread, mut given) = (Vec::new(), Vec::new(), 0);
        for block in self.blocks() {
            let grid = self.open(block, |piece| {
                given += checksum(&piece);
                pieces.extend((!is_within(&piece, &reread)).then_some(piece));
            });
            let Some(grid) = grid else { continue };
            given += grid.lines().map(line_checksum).sum::<u64>();
            let rebuilt = tables::rebuild(&grid, &self.spans, self.styles);
            let anew = rebuilt.is_some().then_some(grid.area);
            let mut own = rebuilt.unwrap_or_else(|| grid.into_pieces());
            own.retain(|piece| !is_within(piece, &reread));
            if let Some(area) = anew.filter(|_| !own.is_empty()) {
                pieces.retain(|piece| !is_within(piece, &[area]));
                reread.push(area);
            }
            pieces.extend(own);
        }
        (reread.is_empty() || pieces.iter().map(checksum).sum::<u64>() == given).then_some(pieces)
    }

    /// Takes each rebuilt table's text off the page before the rest is laid out.
    fn rebuilding_apart(mut self) -> Vec<Piece> {
        let taken: Vec<_> =
            std::iter::from_fn(|| self.take_rebuilt()).take(MAX_TAKEN_OFF).collect();
        let mut pieces = Vec::new();
        for block in self.blocks() {
            let grid = self.open(block, |piece| pieces.push(piece));
            pieces.extend(grid.into_iter().flat_map(Grid::into_pieces));
        }
        for (area, own) in taken {
            let index = place_of(area, &pieces);
            pieces.splice(index..index, own);
        }
        pieces
    }

    fn take_rebuilt(&mut self) -> Option<(Rect, Vec<Piece>)> {
        let mut grids = self.blocks().into_iter().filter_map(|block| self.open(block, drop));
        let (area, pieces) = grids.find_map(|grid| {
            Some((grid.area, tables::rebuild(&grid, &self.spans, self.styles)?))
        })?;
        self.spans.retain(|span| !tables::is_rebuilt_with(span, area));
        remove_borders(&mut self.rulings, area, 1.0);
        Some((area, pieces))
    }
}

/// The same for the same characters, whatever their order and spacing.
fn checksum(piece: &Piece) -> u64 {
    match piece {
        Piece::Line(line) => line_checksum(line),
        Piece::Table(grid) => grid.lines().map(line_checksum).sum(),
    }
}

fn line_checksum(line: &Line) -> u64 {
    line.text.bytes().map(|byte| u64::from(u16::from(byte ^ b' ').pow(2))).sum()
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

pub fn remove_borders(rulings: &mut Vec<Ruling>, table: Rect, reach: f32) {
    let frame = Rect::new(table.x0 - reach, table.y0 - reach, table.x1 + reach, table.y1 + reach);
    rulings.retain(|Ruling { start, end, .. }| {
        !frame.contains(Point::new((start.x + end.x) / 2.0, (start.y + end.y) / 2.0))
    });
}

/// A table belongs next to the nearest text above or below it.
pub fn place_of(table: Rect, pieces: &[Piece]) -> usize {
    let distance = |(index, piece): (usize, &Piece)| {
        let area = body_area(piece)?;
        let aside = (area.x0 - table.x1).max(table.x0 - area.x1).max(0.0);
        let apart = (area.y0 - table.y1).max(table.y0 - area.y1).abs();
        Some((index, area, apart + aside * 8.0))
    };
    let nearest = pieces.iter().enumerate().filter_map(distance).min_by(|a, b| a.2.total_cmp(&b.2));
    match nearest {
        Some((index, area, _)) if area.y1 > table.y1 - 1.0 => {
            index + 1 + between(area, table, pieces[index + 1..].iter())
        }
        Some((index, area, _)) => index - between(area, table, pieces[..index].iter().rev()),
        None => pieces.len(),
    }
}

/// How many of `pieces` lead on from `start` towards `table`, as short lines do that miss a centred
/// one. None if they then pass beside it, for they are another column.
fn between<'a>(start: Rect, table: Rect, pieces: impl Iterator<Item = &'a Piece>) -> usize {
    let is_above = |area: Rect| area.y1 > table.y1;
    let gap = |area: Rect| (area.y0 - table.y1).max(table.y0 - area.y1);
    let (mut last, mut count) = (start, 0);
    for area in pieces.map_while(body_area) {
        if gap(area) < 0.0 {
            return 0;
        }
        // The parts of an equation go up and down a little.
        if is_above(area) != is_above(start) || gap(area) > gap(last) + last.height() * 3.0 {
            break;
        }
        (last, count) = (area, count + 1);
    }
    count
}

fn body_area(piece: &Piece) -> Option<Rect> {
    match piece {
        Piece::Line(line) if line.is_furniture => None,
        Piece::Line(line) => Some(Rect::new(line.x, line.y, line.end_x, line.y + line.size)),
        Piece::Table(grid) => Some(grid.area),
    }
}
