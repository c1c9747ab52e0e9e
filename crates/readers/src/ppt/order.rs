//! The order in which a slide's shapes are read. office_oxide gives them as they are stacked.

use tp_office::reading_order::{self, Area};

use super::deck::TEXT_BOX;
use crate::legacy::number;
use crate::legacy::records::{GROUP, Record, SHAPE};

const DRAWING: [usize; 3] = [1036, 0xF002, GROUP];
pub const CHILD_ANCHOR: usize = 0xF00F;
const SLIDE_ANCHOR: usize = 0xF010;
const UNITS_IN_POINT: f32 = 8.0;
const MAX_DEPTH: usize = 32;

/// Those with text or a picture. A group stays whole.
pub fn shapes(slide: Record<'_>) -> Vec<Record<'_>> {
    members(slide.below(&DRAWING).unwrap_or_default(), MAX_DEPTH)
}

fn members(group: Record<'_>, depth_left: usize) -> Vec<Record<'_>> {
    let mut placed = Vec::new();
    for member in group.children() {
        let (frame, shapes) = match member.kind {
            GROUP if depth_left > 0 => (member.child(SHAPE), members(member, depth_left - 1)),
            SHAPE if has_content(member) => (Some(member), vec![member]),
            _ => continue,
        };
        if !shapes.is_empty() {
            placed.push((frame.and_then(area).unwrap_or_default(), shapes));
        }
    }
    reading_order::sort(&mut placed, |(area, _)| *area);
    placed.into_iter().flat_map(|(_, shapes)| shapes).collect()
}

fn has_content(shape: Record) -> bool {
    shape.picture().is_some() || shape.child(TEXT_BOX).is_some_and(super::deck::is_filled)
}

fn area(shape: Record) -> Option<Area> {
    let anchor = shape.children().find(|it| matches!(it.kind, CHILD_ANCHOR | SLIDE_ANCHOR))?;
    let edge = |index: usize| match anchor.body.len() {
        8 => number::<2>(anchor.body, index * 2).map_or(0.0, |edge| f32::from(edge as i16)),
        _ => number::<4>(anchor.body, index * 4).map_or(0.0, |edge| edge as i32 as f32),
    };
    let order = if anchor.kind == SLIDE_ANCHOR { [1, 0, 2, 3] } else { [0, 1, 2, 3] };
    let [left, top, right, bottom] = order.map(|index| edge(index) / UNITS_IN_POINT);
    Some(Area { corner: [left, top], size: [right - left, bottom - top] })
}
