//! What a page paints, in order: what is filled where, and in what state text is written.

use pdfboss_core::{Dict, Matrix, Rect};
use pdfboss_text::TextSpan;
use tp_tree::Mark;

use super::paths::{MAX_RULE_WIDTH, Path};
use super::statements::Statement;
use crate::pdf::pictures::{Picture, Source};

/// The sides, in points, of a shape that may be a bullet.
const DOT_SIDES: std::ops::Range<f32> = 2.0..7.0;

/// How many writings the grey of a span can number.
pub const GREYS: usize = 1_000_000;

pub type Colour = [f32; 3];

#[derive(Default)]
pub struct Painting {
    pub fills: Vec<Fill>,
    pub writings: Vec<Writing>,
    pub pictures: Vec<Picture>,
    /// Small discs, rings and squares.
    pub dots: Vec<Rect>,
    pub curves: usize,
}

pub struct Fill {
    pub area: Rect,
    /// Known only for plain colours.
    pub colour: Option<Colour>,
    /// Whether it hides everything in `area`.
    pub opaque: bool,
    pub is_picture: bool,
}

/// The state in which a stretch of text is written.
#[derive(Clone, Copy, PartialEq)]
pub struct Writing {
    pub fills_before: usize,
    pub colour: Option<Colour>,
    pub unpainted: bool,
    pub clip: Rect,
    /// The glyphs are small and stand off the baseline by their own design.
    pub script: Option<Mark>,
}

/// The part of the graphics state that decides what shows.
#[derive(Clone, Copy)]
pub struct Brush {
    pub matrix: Matrix,
    pub clip: Rect,
    pub clip_is_exact: bool,
    pub colour: Option<Colour>,
    /// Whether a colour of one component is a grey. It may also be a tint or an index.
    pub in_greys: bool,
    pub text_mode: u8,
    alpha: f32,
    blends: bool,
}

impl Brush {
    pub fn new(page: Rect) -> Self {
        Self {
            matrix: Matrix::identity(),
            clip: page,
            clip_is_exact: true,
            colour: Some([0.0; 3]),
            in_greys: true,
            text_mode: 0,
            alpha: 1.0,
            blends: false,
        }
    }

    pub fn apply(&mut self, settings: &Dict) {
        self.alpha = settings.get_f64("ca").map_or(self.alpha, |alpha| alpha as f32);
        let differs = |key, plain: &str| {
            settings.get(key).is_some_and(|value| value.as_name().is_none_or(|n| n.0 != plain))
        };
        self.blends |= differs("BM", "Normal") || differs("SMask", "None");
    }

    pub fn set_colour(&mut self, statement: Statement) {
        let grey = || statement.numbers().map(|[grey]| [grey; 3]);
        let from_inks = |[c, m, y, k]: [f32; 4]| [c, m, y].map(|ink| (1.0 - ink) * (1.0 - k));
        self.colour = match statement.operator {
            b"g" => grey(),
            b"k" => statement.numbers().map(from_inks),
            b"rg" => statement.numbers(),
            _ if self.in_greys => grey(),
            _ => statement.numbers().filter(|_| statement.numbers::<4>().is_none()),
        };
    }

    pub fn clip_to(&mut self, path: &Path) {
        if let Some(area) = path.areas().reduce(Rect::union) {
            self.clip = self.clip.intersect(area).unwrap_or(Rect::new(0.0, 0.0, 0.0, 0.0));
            self.clip_is_exact &= path.is_solid();
        }
    }

    pub fn covers(&self) -> bool {
        self.clip_is_exact && self.alpha > 0.98 && !self.blends
    }
}

impl Painting {
    pub fn writing_of(&self, span: &TextSpan) -> Option<&Writing> {
        self.writings.get((span.color?.0 * GREYS as f32 + 0.5) as usize)
    }

    pub fn writing(&self, brush: &Brush, script: Option<Mark>) -> Writing {
        let is_outlined = matches!(brush.text_mode, 1 | 2 | 5 | 6);
        Writing {
            fills_before: self.fills.len(),
            colour: brush.colour.filter(|_| !is_outlined && !brush.blends),
            unpainted: matches!(brush.text_mode, 3 | 7) || brush.alpha < 0.02 && !is_outlined,
            clip: brush.clip,
            script,
        }
    }

    pub fn path(&mut self, path: &Path, is_filled: bool, brush: &Brush) {
        self.curves += path.curves;
        if is_filled {
            path.areas().for_each(|area| self.fill(area, path.is_solid(), brush));
        }
        let is_dot = |area: &Rect| {
            DOT_SIDES.contains(&area.width()) && (area.width() - area.height()).abs() < 0.5
        };
        if path.curves > 1 || is_filled && path.is_solid() {
            self.dots.extend(path.areas().reduce(Rect::union).filter(is_dot));
        }
    }

    pub fn fill(&mut self, area: Rect, is_solid: bool, brush: &Brush) {
        let opaque = is_solid && brush.covers();
        if let Some(area) = area.intersect(brush.clip)
            && area.width().min(area.height()) > MAX_RULE_WIDTH
        {
            let colour = brush.colour.filter(|_| opaque);
            self.fills.push(Fill { area, colour, opaque, is_picture: false });
        }
    }

    pub fn picture(&mut self, source: Source, is_solid: bool, brush: &Brush) {
        let whole = Rect::new(0.0, 0.0, 1.0, 1.0).transform(brush.matrix);
        let Some(area) = whole.intersect(brush.clip) else { return };
        let is_upright = brush.matrix.b == 0.0 && brush.matrix.c == 0.0;
        let opaque = is_solid && is_upright && brush.covers();
        self.fills.push(Fill { area, colour: None, opaque, is_picture: true });
        self.pictures.push(Picture { area, source, target: None });
    }
}
