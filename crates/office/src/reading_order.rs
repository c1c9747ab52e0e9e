//! The order in which people read the shapes on a slide.
//!
//! The slide is cut along its widest empty strips, across or down, and so is each piece. Columns
//! therefore stay whole, and so do rows of a label with its value.

/// Deeper pieces are read from top to bottom.
const MAX_CUTS: usize = 24;
/// Boxes have margins, so they may overlap this far while their contents do not. In points.
const MARGIN: f32 = 7.0;

/// Across, then down, in points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub corner: [f32; 2],
    pub size: [f32; 2],
}

impl Area {
    /// After a quarter turn about its centre.
    pub fn turned(self) -> Self {
        let Self { corner: [x, y], size: [width, height] } = self;
        let shift = (width - height) / 2.0;
        Self { corner: [x + shift, y - shift], size: [height, width] }
    }

    fn extent(self, axis: usize) -> (f32, f32) {
        let margin = MARGIN.min(self.size[axis] / 4.0);
        (self.corner[axis] + margin, self.corner[axis] + self.size[axis] - margin)
    }
}

pub fn sort<T>(shapes: &mut [T], area: impl Fn(&T) -> Area + Copy) {
    cut(shapes, area, MAX_CUTS);
}

fn cut<T>(shapes: &mut [T], area: impl Fn(&T) -> Area + Copy, cuts_left: usize) {
    if shapes.len() < 2 {
        return;
    }
    let widest = |gaps: &[(usize, f32)]| gaps.iter().map(|gap| gap.1).fold(0.0, f32::max);
    let between_columns = widest(&gaps(shapes, area, 0));
    let mut chosen = gaps(shapes, area, 1);
    if cuts_left == 0 {
        return;
    }
    if between_columns > widest(&chosen) {
        chosen = gaps(shapes, area, 0);
    }
    if chosen.is_empty() {
        return;
    }
    let least = widest(&chosen) * 0.8;
    let ends = chosen.iter().filter(|gap| gap.1 >= least).map(|gap| gap.0);
    let mut start = 0;
    for end in ends.chain([shapes.len()]) {
        cut(&mut shapes[start..end], area, cuts_left - 1);
        start = end;
    }
}

/// Sorts along `axis`, and returns the width of each empty strip with the index after it.
fn gaps<T>(shapes: &mut [T], area: impl Fn(&T) -> Area, axis: usize) -> Vec<(usize, f32)> {
    shapes.sort_by(|a, b| area(a).extent(axis).0.total_cmp(&area(b).extent(axis).0));
    let (mut gaps, mut reach) = (Vec::new(), f32::MIN);
    for (index, shape) in shapes.iter().enumerate() {
        let (start, end) = area(shape).extent(axis);
        if index > 0 && start > reach {
            gaps.push((index, start - reach));
        }
        reach = reach.max(end);
    }
    gaps
}
