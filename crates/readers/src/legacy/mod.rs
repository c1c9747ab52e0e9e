//! What DOC and PPT share: their records, their pictures and their properties.

mod pictures;
pub mod records;

use tp_tree::Error;

pub use pictures::{Gallery, stored_picture};
pub use tp_office::summary::meta;

pub fn incomplete() -> Error {
    Error::damaged("part of its text is missing")
}

/// A little-endian number of `N` bytes.
pub fn number<const N: usize>(bytes: &[u8], at: usize) -> Option<usize> {
    let digits: &[u8; N] = bytes.get(at..)?.first_chunk()?;
    Some(digits.iter().rev().fold(0, |number, digit| number << 8 | usize::from(*digit)))
}

pub fn utf16(bytes: &[u8]) -> String {
    encoding_rs::UTF_16LE.decode_without_bom_handling(bytes).0.into_owned()
}
