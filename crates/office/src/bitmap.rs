//! Windows bitmaps, which the old formats hold without the header that makes them a file.

use office_oxide::cfb::{BlipFormat, BlipImage};

const FILE_HEADER_BYTES: u32 = 14;

/// A picture from the store of a DOC, PPT or XLS file, as a file of its own.
pub fn file_of(picture: BlipImage) -> Vec<u8> {
    match picture.format {
        BlipFormat::Dib => with_file_header(picture.data),
        _ => picture.data,
    }
}

pub fn with_file_header(bitmap: Vec<u8>) -> Vec<u8> {
    let number =
        |at: usize| bitmap.get(at..).and_then(<[u8]>::first_chunk).map(|b| u32::from_le_bytes(*b));
    let (Some(header @ 40..=124), Some(depth), Some(colours)) = (number(0), number(12), number(32))
    else {
        return bitmap;
    };
    let palette = match (depth >> 16, colours) {
        (bits @ ..=8, 0) => 1 << bits,
        _ => colours.min(256),
    };
    let size = FILE_HEADER_BYTES.saturating_add(bitmap.len() as u32);
    let pixels = FILE_HEADER_BYTES + header + palette * 4;
    [&b"BM"[..], &size.to_le_bytes(), &[0; 4], &pixels.to_le_bytes(), &bitmap].concat()
}
