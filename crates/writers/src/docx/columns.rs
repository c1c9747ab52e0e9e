//! Column widths and the size of a table's type, in Word's units.

use std::ops::Range;

use tp_tree::{Slot, Table};

use crate::columns::{self, Need, Typeface};

/// The margins of a cell, both together.
pub const PADDING: u32 = 200;
const MAX_COLUMNS: usize = 63;

/// An em of the styles `TableText` and `SmallTableText`.
const EM: f32 = 190.0;
const SMALL_EM: f32 = 150.0;

const ARIAL: Typeface = Typeface { advance: arial_advance, code_advance: 0.6 };

pub struct Layout {
    pub widths: Vec<u32>,
    pub is_small: bool,
}

pub fn needs(grid: &[Vec<Slot<'_>>]) -> Vec<Need> {
    columns::needs(grid, ARIAL)
}

/// Whether words would break even in the small size.
pub fn overflows(table: &Table, room: u32) -> bool {
    table.rows.iter().any(|row| row.len() > 4)
        && !fits(&needs(&table.grid().collect::<Vec<_>>()), room, SMALL_EM)
}

/// A table with more columns than Word holds is cut into bands that fit the page.
pub fn bands(needs: &[Need], room: u32) -> Vec<Range<usize>> {
    if needs.len() <= MAX_COLUMNS {
        return std::iter::once(0..needs.len()).collect();
    }
    // No column is narrower than an em.
    columns::bands(needs, (room as f32 / EM).min(MAX_COLUMNS as f32))
}

/// A table that `fills` its room takes all of it, however little it holds.
pub fn layout(needs: &[Need], room: u32, fills: bool) -> Layout {
    let is_small = !fits(needs, room, EM);
    let em = if is_small { SMALL_EM } else { EM };
    let room = ems(needs, room, em);
    let mut widths = columns::widths(needs, room);
    if fills {
        let stretch = room / widths.iter().sum::<f32>();
        widths.iter_mut().for_each(|width| *width *= stretch);
    }
    let twips = |width: f32| (((width - columns::PADDING) * em) as u32).max(20) + PADDING;
    Layout { widths: widths.into_iter().map(twips).collect(), is_small }
}

fn fits(needs: &[Need], room: u32, em: f32) -> bool {
    columns::least(needs) <= ems(needs, room, em)
}

/// The margins of Word's cells do not shrink with their type.
fn ems(needs: &[Need], room: u32, em: f32) -> f32 {
    let count = needs.len() as f32;
    (room as f32 - count * PADDING as f32).max(0.0) / em + count * columns::PADDING
}

fn arial_advance(c: char) -> f32 {
    match c {
        ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' | '/' | '|' | '!' => 0.28,
        'f' | 'r' | 't' | '(' | ')' | '[' | ']' | '-' => 0.35,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 0.88,
        'A'..='Z' | '&' => 0.71,
        _ if c.is_ascii() => 0.57,
        _ => columns::guessed_advance(c),
    }
}
