//! Finds a sheet's pictures and text boxes among its shapes, which [MS-ODRAW] describes.

use super::records::word;

const CONTAINER: u16 = 0xF;
const PROPERTIES: u16 = 0xF00B;
const ANCHOR: u16 = 0xF010;
const PICTURE_PROPERTY: u16 = 0x4104;

pub enum Drawing {
    /// An index into the workbook's pictures.
    Picture(usize),
    Text(String),
}

#[derive(Default)]
pub struct Drawings {
    /// Each with its first row.
    pub found: Vec<(u32, Drawing)>,
    row: u32,
}

impl Drawings {
    pub fn shapes(&mut self, mut data: &[u8]) {
        let mut pictures = Vec::new();
        while let Some((&[a, b, c, d, length @ ..], rest)) = data.split_first_chunk::<8>() {
            let (flags, kind) = (u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d]));
            let length = if flags & 0xF == CONTAINER { 0 } else { u32::from_le_bytes(length) };
            let Some((body, rest)) = rest.split_at_checked(length as usize) else { break };
            match kind {
                PROPERTIES => {
                    let mut properties = body.chunks(6).take(usize::from(flags >> 4));
                    let picture = properties.find(|found| word(found, 0) == Some(PICTURE_PROPERTY));
                    pictures.extend(picture.and_then(|found| word(found, 2)?.checked_sub(1)));
                }
                ANCHOR => self.row = word(body, 6).unwrap_or(0).into(),
                _ => {}
            }
            data = rest;
        }
        self.found.extend(pictures.iter().map(|&index| (self.row, Drawing::Picture(index.into()))));
    }

    /// The text of the shape last met.
    pub fn text(&mut self, text: Option<String>) {
        self.found.extend(text.map(|text| (self.row, Drawing::Text(text))));
    }
}
