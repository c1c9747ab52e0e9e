//! Pictures in the forms that an output format can hold.

use std::borrow::Cow;
use std::io::Cursor;

use tp_tree::Asset;

/// Bytes with their type.
pub struct Picture<'a> {
    pub bytes: Cow<'a, [u8]>,
    pub extension: &'static str,
    pub media_type: &'static str,
}

impl<'a> Picture<'a> {
    /// The asset itself if its extension is `accepted`, otherwise as PNG where that can be had.
    pub fn new(asset: &'a Asset, accepted: &[&str]) -> Option<Self> {
        let extension = asset.extension();
        if accepted.contains(&extension) {
            let bytes = Cow::from(&asset.bytes);
            return Some(Self { bytes, extension, media_type: asset.media_type() });
        }
        let bytes = match &asset.raster {
            Some(raster) => Cow::from(raster),
            None => {
                let mut png = Cursor::new(Vec::new());
                let decoded = image::load_from_memory(&asset.bytes).ok()?;
                decoded.write_to(&mut png, image::ImageFormat::Png).ok()?;
                Cow::from(png.into_inner())
            }
        };
        Some(Self { bytes, extension: "png", media_type: "image/png" })
    }
}
