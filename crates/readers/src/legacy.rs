//! What DOC and PPT share: a compound file, its properties and its pictures.

use office_oxide::cfb::{BlipFormat, BlipImage};
use tp_tree::Error;

use crate::bitmap;

pub use tp_office::summary::meta;

pub fn picture_file(picture: &BlipImage) -> Vec<u8> {
    match picture.format {
        BlipFormat::Dib => bitmap::with_file_header(picture.data.clone()),
        _ => picture.data.clone(),
    }
}

pub fn incomplete() -> Error {
    Error::damaged("part of its text is missing")
}

/// A little-endian number of `N` bytes.
pub fn number<const N: usize>(bytes: &[u8], at: usize) -> Option<usize> {
    let digits: &[u8; N] = bytes.get(at..)?.first_chunk()?;
    Some(digits.iter().rev().fold(0, |number, digit| number << 8 | usize::from(*digit)))
}
