//! The path that is being built: the areas that it covers, and the parts that may be rules.

use std::ops::Range;

use pdfboss_core::{Matrix, Point, Rect};

use super::statements::Statement;

/// In points, as pdfboss has them.
pub const MAX_RULE_WIDTH: f32 = 3.0;
const MIN_RULE_LENGTH: f32 = 8.0;
const MAX_SLANT: f32 = 0.5;

#[derive(Default)]
pub struct Path {
    /// Its separate upright rectangles.
    rectangles: Vec<Rect>,
    /// The box around everything else.
    rest: Option<Rect>,
    /// The statements of the parts that have no curve.
    straight: Vec<u8>,
    /// Those of them that may be rules, each with whether it has to be stroked for that.
    long: Vec<(Range<usize>, bool)>,
    pub curves: usize,
    pub clips: bool,
    part: Part,
}

/// What has been drawn since the pen was last lifted.
#[derive(Default)]
struct Part {
    area: Option<Rect>,
    first: Option<Point>,
    pen: Option<Point>,
    corners: usize,
    is_slanted: bool,
    /// Whether one of its sides is long, and level or upright.
    has_rule: bool,
    is_curved: bool,
    /// Where its statements begin in `straight`.
    start: usize,
}

impl Path {
    pub fn extend(&mut self, statement: Statement, matrix: Matrix) -> Option<()> {
        let at = |x, y| matrix.apply(Point::new(x, y));
        if matches!(statement.operator, b"m" | b"re") {
            self.close_part();
        }
        match statement.operator {
            b"m" | b"l" => statement.numbers().map(|[x, y]| self.part.reach(at(x, y)))?,
            b"re" => {
                let [x, y, width, height] = statement.numbers()?;
                let corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)];
                corners.into_iter().for_each(|(x, y)| self.part.reach(at(x, y)));
            }
            b"h" => {}
            _ => {
                let [a, b, x, y] = statement.numbers()?;
                [at(a, b), at(x, y)].into_iter().for_each(|point| self.part.reach(point));
                self.part.is_curved = true;
                self.curves += 1;
                self.straight.truncate(self.part.start);
            }
        }
        if !self.part.is_curved {
            self.straight.extend_from_slice(statement.source);
        }
        Some(())
    }

    pub fn close_part(&mut self) {
        let Part { area, first, pen, has_rule, is_curved, start, .. } = self.part;
        let is_thin = area.is_some_and(|area| is_rule(area.width(), area.height(), MAX_RULE_WIDTH));
        let closes_with_rule =
            first.zip(pen).is_some_and(|(a, b)| is_rule(a.x - b.x, a.y - b.y, MAX_SLANT));
        if !is_curved && (is_thin || has_rule || closes_with_rule) {
            self.long.push((start..self.straight.len(), !is_thin));
        }
        let part = Part { start: self.straight.len(), ..Part::default() };
        match std::mem::replace(&mut self.part, part) {
            Part {
                area: Some(area), corners: 4 | 5, is_slanted: false, is_curved: false, ..
            } => {
                self.rectangles.push(area);
            }
            Part { area, .. } => self.rest = self.rest.into_iter().chain(area).reduce(Rect::union),
        }
    }

    /// The statements of the parts that may be rules.
    pub fn rules(&self, is_stroked: bool) -> impl Iterator<Item = &[u8]> {
        let rules = self.long.iter().filter(move |(_, needs_stroke)| is_stroked || !needs_stroke);
        rules.map(|(range, _)| &self.straight[range.clone()])
    }

    /// Several rectangles may be a frame with a hole.
    pub fn is_solid(&self) -> bool {
        self.rest.is_none() && self.rectangles.len() == 1
    }

    pub fn areas(&self) -> impl Iterator<Item = Rect> {
        self.rectangles.iter().copied().chain(self.rest)
    }

    pub fn clear(&mut self) {
        self.rectangles.clear();
        self.straight.clear();
        self.long.clear();
        (self.rest, self.curves, self.clips, self.part) = (None, 0, false, Part::default());
    }
}

impl Part {
    fn reach(&mut self, to: Point) {
        let point = Rect::new(to.x, to.y, to.x, to.y);
        self.area = Some(self.area.map_or(point, |area| area.union(point)));
        self.first.get_or_insert(to);
        if let Some(from) = self.pen.replace(to) {
            let (width, height) = (from.x - to.x, from.y - to.y);
            self.is_slanted |= width.abs().min(height.abs()) >= 0.01;
            self.has_rule |= is_rule(width, height, MAX_SLANT);
        }
        self.corners += 1;
    }
}

fn is_rule(width: f32, height: f32, thickest: f32) -> bool {
    width.abs().min(height.abs()) <= thickest && width.abs().max(height.abs()) >= MIN_RULE_LENGTH
}
