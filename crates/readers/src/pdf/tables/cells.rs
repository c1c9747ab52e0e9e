//! A stretch of a page's text that may be a cell.

use std::ops::Range;

use pdfboss_text::TextSpan;

use super::rules::Rules;
use crate::pdf::markers::{is_bullet, is_marker};

/// In type sizes. No gap between words is as wide.
const COLUMN_GAP: f32 = 0.8;

#[derive(Clone)]
pub struct Cell {
    pub spans: Range<usize>,
    pub x: f32,
    pub end_x: f32,
    /// The first and the last baseline.
    pub top: f32,
    pub bottom: f32,
    pub size: f32,
    pub lines: usize,
    /// Turned text that no borders hold, and what the file calls a running header, is in no table.
    pub is_apart: bool,
}

impl Cell {
    fn of(span: &TextSpan, index: usize, rules: &Rules) -> Self {
        let TextSpan { y, size, bbox, .. } = *span;
        let (x, end_x) = if span.rotate == 0 { (span.x, span.end_x) } else { (bbox.x0, bbox.x1) };
        let has_wall = |left, right| rules.walls(y + size * 0.3, left, right).next().is_some();
        let is_in_place = match span.rotate {
            0 => !span.vertical,
            // A heading over a narrow column.
            90 => has_wall(x - size * 2.0, x) && has_wall(end_x, end_x + size * 2.0),
            _ => false,
        };
        let is_running = span.artifact.as_ref().is_some_and(|kind| kind.subtype.is_some());
        let is_apart = is_running || !is_in_place;
        Self { spans: index..index + 1, x, end_x, top: y, bottom: y, size, lines: 1, is_apart }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.x < other.end_x && other.x < self.end_x
    }

    pub fn middle(&self) -> f32 {
        (self.x + self.end_x) / 2.0
    }

    /// A height inside the letters of its first line.
    pub fn level(&self) -> f32 {
        self.top + self.size * 0.3
    }

    pub fn signs<'a>(&self, spans: &'a [TextSpan]) -> impl Iterator<Item = char> + use<'a> {
        spans[self.spans.clone()].iter().flat_map(|span| span.text.chars())
    }

    pub fn starts_small(&self, spans: &[TextSpan]) -> bool {
        let first = self.signs(spans).find(|c| c.is_ascii_graphic() || c.is_alphabetic());
        first.is_some_and(|c| c.is_lowercase() || c == '(')
    }

    pub fn is_figure(&self, spans: &[TextSpan]) -> bool {
        super::is_figure(self.signs(spans))
    }

    pub fn take(&mut self, next: &Self) {
        self.spans.end = next.spans.end;
        (self.x, self.end_x) = (self.x.min(next.x), self.end_x.max(next.end_x));
    }
}

/// The stretches of one line with no wide gap or border in them, as cells of one line.
pub fn phrases(spans: &[TextSpan], within: Range<usize>, rules: &Rules) -> Vec<Cell> {
    let mut phrases: Vec<Cell> = Vec::new();
    let mut pen = 0.0;
    for (index, span) in within.clone().zip(&spans[within]) {
        let TextSpan { x, end_x, y, size, .. } = *span;
        if span.text.chars().all(char::is_whitespace) {
            pen = if (x - pen).abs() < size * 0.2 { end_x } else { pen };
            continue;
        }
        let next = Cell::of(span, index, rules);
        let goes_on = |open: &&mut Cell| {
            let size = open.size.max(size);
            let gap = (x - pen) / size;
            let before = || spans[open.spans.start].text.trim();
            let follows_marker = || {
                open.spans.len() == 1
                    && (gap < 3.0 && is_bullet(before()) || gap < 1.6 && is_marker(before()))
            };
            if span.rotate != 0 {
                return (open.x, open.is_apart) == (next.x, next.is_apart);
            }
            (open.top - y).abs() < size * 0.55
                && open.is_apart == next.is_apart
                && end_x > open.x - size
                && (gap < COLUMN_GAP || follows_marker())
                && (x - open.end_x < 1.0
                    || rules.walls(next.level(), open.end_x - 0.5, x + 0.5).next().is_none())
        };
        match phrases.last_mut().filter(goes_on) {
            Some(open) => {
                open.take(&next);
                if size > open.size * 1.1 {
                    (open.top, open.bottom, open.size) = (y, y, size);
                }
            }
            None => phrases.push(next),
        }
        pen = end_x;
    }
    phrases
}
