//! The lists of changes in which a Word file gives formatting ([MS-DOC] 2.2.5).

use crate::legacy::number;

pub const HIDDEN: usize = 0x083C;
/// What Word gives a switch such as bold or hidden, in place of on or off.
pub const OPPOSITE_OF_STYLE: usize = 0x81;

/// The code of each change in a list of properties, and its value if that is a number.
pub fn changes(mut rest: &[u8]) -> impl Iterator<Item = (usize, Option<usize>)> {
    const TABLE_DEFINITION: usize = 0xD608;
    std::iter::from_fn(move || {
        let code = number::<2>(rest, 0)?;
        let (size, value) = match code >> 13 {
            0 | 1 => (1, number::<1>(rest, 2)),
            2 | 4 | 5 => (2, number::<2>(rest, 2)),
            3 => (4, number::<4>(rest, 2)),
            7 => (3, None),
            _ if code == TABLE_DEFINITION => (number::<2>(rest, 2).unwrap_or(0) + 1, None),
            _ => (number::<1>(rest, 2).unwrap_or(0) + 1, None),
        };
        rest = rest.get(2 + size..).unwrap_or_default();
        Some((code, value))
    })
}

/// The last value that a list of properties gives to `wanted`.
pub fn property(properties: &[u8], wanted: usize) -> Option<usize> {
    changes(properties).filter(|(code, _)| *code == wanted).last()?.1
}
