//! Cell references such as `B7` and `B7:D9`.

use crate::sheet::{Area, Position};

/// The column that a reference begins with, and the rest of it.
#[inline]
pub fn column(reference: &str) -> Option<(u32, &str)> {
    let letters = reference.bytes().take(4).take_while(u8::is_ascii_alphabetic);
    let (number, length) = letters
        .fold((0, 0), |(number, length), byte| (number * 26 + u32::from(byte & 31), length + 1));
    Some((u32::checked_sub(number, 1)?, reference.get(length..)?))
}

pub fn position(reference: &str) -> Option<Position> {
    let (column, row) = column(reference.trim_start_matches('$'))?;
    Some((row.trim_start_matches('$').parse::<u32>().ok()?.checked_sub(1)?, column))
}

pub fn area(reference: &str) -> Option<Area> {
    let (first, last) = reference.split_once(':').unwrap_or((reference, reference));
    let (a, b) = (position(first)?, position(last)?);
    Some(Area { first: (a.0.min(b.0), a.1.min(b.1)), last: (a.0.max(b.0), a.1.max(b.1)) })
}
