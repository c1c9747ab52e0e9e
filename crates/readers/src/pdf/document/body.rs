//! The size and spacing of most of a document's text.

use rustc_hash::FxHashMap;

use super::paragraphs::ends_sentence;
use crate::pdf::lines::{Line, Piece};
use crate::pdf::page::{Page, lines};

#[derive(Clone, Copy)]
pub struct Body {
    pub size: f32,
    /// From one baseline to the next, as a multiple of the size.
    pub pitch: f32,
}

impl Body {
    pub fn of(pages: &[Page]) -> Self {
        let weigh = |line: &Line| (line.size, line.text.len());
        let grids = pages.iter().flat_map(|page| &page.pieces).filter_map(|piece| match piece {
            Piece::Table(grid) => Some(grid),
            Piece::Line(_) => None,
        });
        let cells = grids.flat_map(|grid| grid.lines());
        // Beside tables there may be little but a footer, and small tables do not make prose large.
        let size = [
            commonest(lines(pages).map(weigh), 0.25),
            commonest(lines(pages).chain(cells).map(weigh), 0.25),
        ];
        let size = size.into_iter().flatten().reduce(f32::max).unwrap_or(10.0);
        Self { size, pitch: pitch(pages, size).map_or(1.3, |(pitch, _)| pitch) }
    }

    /// A long document changes its font, and with it its spacing.
    pub fn on(self, page: &Page) -> Self {
        match pitch(std::slice::from_ref(page), self.size) {
            Some((pitch, 3..)) => Self { pitch, ..self },
            Some((pitch, _)) => Self { pitch: pitch.min(1.45).max(self.pitch), ..self },
            None => self,
        }
    }
}

fn commonest(weighted: impl Iterator<Item = (f32, usize)>, step: f32) -> Option<f32> {
    let mut weights: FxHashMap<i32, usize> = FxHashMap::default();
    for (value, weight) in weighted {
        *weights.entry((value / step).round() as i32).or_default() += weight;
    }
    let (value, _) = weights.into_iter().max_by_key(|&(value, weight)| (weight, !value))?;
    Some(value as f32 * step)
}

/// The usual spacing, and how many lines show a spacing. Only a line that wraps does.
fn pitch(pages: &[Page], size: f32) -> Option<(f32, usize)> {
    let steps = lines(pages).zip(lines(pages).skip(1)).filter_map(|(above, below)| {
        let step = (above.y - below.y) / above.size;
        let wraps = above.text.len() > 30
            && !ends_sentence(&above.text)
            && below.text.starts_with(|c: char| c.is_alphabetic() && !c.is_uppercase());
        (wraps && (above.size - size).abs() < 1.0 && (0.8..2.8).contains(&step))
            .then_some((step, 1))
    });
    Some((commonest(steps.clone(), 0.05)?.max(1.15), steps.count()))
}
