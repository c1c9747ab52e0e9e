//! Leaves out text that a reader of the page cannot see, but not the text layer of a scan.

use pdfboss_core::{Point, Rect};
use pdfboss_text::TextSpan;

use super::paint::{Colour, Fill, Painting, Writing};
use crate::pdf::page::coverage;

/// Fills are looked up by horizontal band of the page.
const BANDS: usize = 64;
/// A map has thousands of fills in a band; the nearest in painting order are the ones that matter.
const NEAREST_FILLS: usize = 256;
const PAPER: Colour = [1.0; 3];

#[derive(Default)]
pub struct Seen {
    /// Stretches of text that were left out.
    pub hidden: u64,
    pub has_ocr_layer: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Sight {
    Visible,
    Hidden,
    /// Unseen, on or under the picture with this index among the fills.
    WithPicture(usize),
}

pub fn sift(spans: &mut Vec<TextSpan>, painting: &Painting, page: Rect, keep_all: bool) -> Seen {
    let layers = Layers::new(&painting.fills, page);
    let sights: Vec<Sight> =
        spans.iter().map(|span| layers.sight(span, painting.writing_of(span))).collect();
    let mut seen = Seen::default();
    if sights.iter().all(|sight| *sight == Sight::Visible) {
        return seen;
    }
    // A picture with visible text on it is a background, and needs no text layer.
    let mut balance = vec![0i64; painting.fills.len()];
    for (span, sight) in spans.iter().zip(&sights) {
        let length = span.text.trim().len() as i64;
        match (sight, layers.picture_at(middle(span))) {
            (Sight::WithPicture(picture), _) => balance[*picture] += length,
            (Sight::Visible, Some(picture)) => balance[picture] -= length * 4,
            _ => {}
        }
    }
    let mut sights = sights.into_iter();
    let mut in_hidden_stretch = false;
    spans.retain(|span| {
        let hidden = match sights.next() {
            Some(Sight::WithPicture(picture)) if balance[picture] > 0 => {
                seen.has_ocr_layer |= coverage(painting.fills[picture].area, page) > 0.5;
                false
            }
            sight => sight != Some(Sight::Visible) && !keep_all,
        };
        if !span.text.trim().is_empty() {
            seen.hidden += u64::from(hidden && !in_hidden_stretch);
            in_hidden_stretch = hidden;
        }
        !hidden
    });
    seen
}

/// A point inside the letters.
fn middle(span: &TextSpan) -> Point {
    let y = match span.rotate {
        0 if !span.vertical => span.y + span.size * 0.3,
        _ => (span.bbox.y0 + span.bbox.y1) / 2.0,
    };
    Point::new((span.bbox.x0 + span.bbox.x1) / 2.0, y)
}

struct Layers<'a> {
    fills: &'a [Fill],
    page: Rect,
    bands: Vec<Vec<usize>>,
}

impl<'a> Layers<'a> {
    fn new(fills: &'a [Fill], page: Rect) -> Self {
        let mut layers = Self { fills, page, bands: vec![Vec::new(); BANDS] };
        for (index, fill) in fills.iter().enumerate() {
            for band in layers.band(fill.area.y0)..=layers.band(fill.area.y1) {
                layers.bands[band].push(index);
            }
        }
        layers
    }

    fn band(&self, y: f32) -> usize {
        (((y - self.page.y0) / self.page.height() * BANDS as f32) as usize).min(BANDS - 1)
    }

    fn picture_at(&self, point: Point) -> Option<usize> {
        let band = self.bands[self.band(point.y)].iter().copied().take(NEAREST_FILLS);
        band.into_iter().find(|&i| self.fills[i].is_picture && self.fills[i].area.contains(point))
    }

    fn sight(&self, span: &TextSpan, writing: Option<&Writing>) -> Sight {
        let point = middle(span);
        let area = span.bbox.normalize();
        let microscopic =
            span.size < 1.5 && area.width().max(area.height()) < span.text.len() as f32 * 0.8;
        let clip = writing.map_or(self.page, |writing| writing.clip);
        let outside =
            area.x1 < clip.x0 || area.x0 > clip.x1 || area.y1 < clip.y0 || area.y0 > clip.y1;
        if outside || microscopic {
            return Sight::Hidden;
        }
        if writing.is_some_and(|writing| writing.unpainted) {
            return self.picture_at(point).map_or(Sight::Hidden, Sight::WithPicture);
        }
        let Some(writing) = writing else { return Sight::Visible };
        let band = &self.bands[self.band(point.y)];
        let (under, over) = band.split_at(band.partition_point(|&i| i < writing.fills_before));
        let covers = |&&index: &&usize| {
            let Fill { area: fill, opaque, .. } = self.fills[index];
            let rise = span.size * 0.2;
            opaque
                && fill.contains(Point::new(area.x0 + 1.0, point.y - rise))
                && fill.contains(Point::new(area.x1 - 1.0, point.y + rise))
        };
        if let Some(&index) = over.iter().take(NEAREST_FILLS).find(covers) {
            // Some scanners put ordinary text under the picture of the page.
            let fill = &self.fills[index];
            let is_scan = fill.is_picture && coverage(fill.area, self.page) > 0.8;
            return if is_scan { Sight::WithPicture(index) } else { Sight::Hidden };
        }
        let mut below = under.iter().rev().take(NEAREST_FILLS).map(|&index| &self.fills[index]);
        let ground = match below.find(|fill| fill.area.intersect(area).is_some()) {
            Some(fill) => fill.colour.filter(|_| fill.area.contains(point)),
            None => (under.len() <= NEAREST_FILLS).then_some(PAPER),
        };
        match (ground, writing.colour) {
            (Some(ground), Some(ink)) if same(ground, ink) => Sight::Hidden,
            _ => Sight::Visible,
        }
    }
}

fn same(a: Colour, b: Colour) -> bool {
    a.iter().zip(b).all(|(a, b)| (a - b).abs() < 0.04)
}
