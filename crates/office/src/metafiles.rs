//! Redraws Windows metafiles, which no browser shows, as SVG.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use image::ImageFormat;

use crate::pictures::to_png;

/// `None` where the result would lack part of the picture, so that the original is kept.
pub fn to_svg(metafile: &[u8]) -> Option<Vec<u8>> {
    if metafile.get(40..44) == Some(b" EMF") && has_unplayable_record(metafile) {
        return None;
    }
    // A panic in the library must cost only this picture.
    let played = std::panic::catch_unwind(|| emf_core::converter::convert_to_svg(metafile));
    let svg = String::from_utf8(played.ok()?.ok()?).ok()?;
    let shapes = ["<path", "<poly", "<rect", "<line", "<ellipse", "<circle", "<text", "<image"];
    shapes.iter().any(|shape| svg.contains(shape)).then(|| with_png_bitmaps(&svg))?
}

/// The library passes over these in silence. The numbers are the record types of MS-EMF.
fn has_unplayable_record(mut emf: &[u8]) -> bool {
    const BITBLT_WITHOUT_BITMAP: usize = 100;
    while let Some(&[kind, 0, 0, 0, a, b, c, d]) = emf.first_chunk() {
        let size = u32::from_le_bytes([a, b, c, d]) as usize;
        let is_shape = matches!(kind, 8 | 41 | 44..=47 | 55 | 56 | 71 | 74 | 92 | 118);
        let is_text = matches!(kind, 83 | 96 | 97 | 108);
        let is_bitmap = matches!(kind, 77..=80 | 116) || kind == 76 && size > BITBLT_WITHOUT_BITMAP;
        if is_shape || is_text || is_bitmap {
            return true;
        }
        emf = emf.get(size.max(8)..).unwrap_or_default();
    }
    false
}

/// BMP is large, and the renderer behind our PDF and Word output cannot draw it.
fn with_png_bitmaps(svg: &str) -> Option<Vec<u8>> {
    let mut pieces = svg.split("href=\"data:image/bmp;base64,");
    let mut out = String::from(pieces.next()?);
    for piece in pieces {
        let (bitmap, rest) = piece.split_at(piece.find('"')?);
        let png = to_png(&BASE64_STANDARD.decode(bitmap).ok()?, ImageFormat::Bmp)?;
        out.extend(["href=\"data:image/png;base64,", &BASE64_STANDARD.encode(png), rest]);
    }
    Some(out.into())
}
