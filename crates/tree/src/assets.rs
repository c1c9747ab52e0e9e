//! The bytes of pictures, kept beside the tree.

use std::collections::BTreeMap;

use imagesize::ImageType;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::Text;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Asset {
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    /// The same picture as PNG, for formats that cannot show SVG by itself.
    #[serde(skip)]
    pub raster: Option<Vec<u8>>,
}

impl std::fmt::Debug for Asset {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} of {} bytes", self.media_type(), self.bytes.len())
    }
}

impl From<Vec<u8>> for Asset {
    fn from(bytes: Vec<u8>) -> Self {
        Self { bytes, raster: None }
    }
}

impl Asset {
    /// Found from the bytes, because sources mislabel pictures.
    pub fn media_type(&self) -> &'static str {
        self.kind().1
    }

    pub fn extension(&self) -> &'static str {
        self.kind().0
    }

    /// Whether browsers show it.
    pub fn is_viewable(&self) -> bool {
        matches!(self.extension(), "png" | "jpg" | "gif" | "webp" | "bmp" | "svg")
    }

    /// Width and height in pixels, of the raster where there is one.
    pub fn pixel_size(&self) -> Option<(u32, u32)> {
        let size = imagesize::blob_size(self.raster.as_ref().unwrap_or(&self.bytes)).ok()?;
        Some((size.width.try_into().ok()?, size.height.try_into().ok()?))
    }

    /// A file name made from the content: the same picture always gets the same one.
    pub fn file_name(&self) -> String {
        format!("{}.{}", hex::encode(&Sha256::digest(&self.bytes)[..8]), self.extension())
    }

    fn kind(&self) -> (&'static str, &'static str) {
        let bytes = self.bytes.as_slice();
        match imagesize::image_type(bytes) {
            Ok(ImageType::Png) => ("png", "image/png"),
            Ok(ImageType::Jpeg) => ("jpg", "image/jpeg"),
            Ok(ImageType::Gif) => ("gif", "image/gif"),
            Ok(ImageType::Webp) => ("webp", "image/webp"),
            Ok(ImageType::Bmp) => ("bmp", "image/bmp"),
            Ok(ImageType::Tiff) => ("tiff", "image/tiff"),
            _ if bytes.get(40..44) == Some(b" EMF") => ("emf", "image/emf"),
            _ if bytes.starts_with(b"\xD7\xCD\xC6\x9A") || bytes.starts_with(b"\x01\0\x09\0") => {
                ("wmf", "image/wmf")
            }
            _ if bytes.starts_with(b"%PDF-") => ("pdf", "application/pdf"),
            _ if bytes.windows(4).take(2048).any(|window| window == b"<svg") => {
                ("svg", "image/svg+xml")
            }
            _ => ("bin", "application/octet-stream"),
        }
    }
}

/// Pictures by the target that `Image` nodes name them with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Assets(BTreeMap<String, Asset>);

impl Assets {
    /// The folder in the targets that `add` makes.
    pub const FOLDER: &str = "images";

    /// Stores `bytes` once, however often they come, and returns their target: `images/<hash>.<extension>`.
    pub fn add(&mut self, bytes: Vec<u8>) -> Text {
        let asset = Asset::from(bytes);
        let target = format!("{}/{}", Self::FOLDER, asset.file_name());
        let text = Text::from(target.as_str());
        self.0.entry(target).or_insert(asset);
        text
    }
}

impl std::ops::Deref for Assets {
    type Target = BTreeMap<String, Asset>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl std::ops::DerefMut for Assets {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl FromIterator<(String, Asset)> for Assets {
    fn from_iter<I: IntoIterator<Item = (String, Asset)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl IntoIterator for Assets {
    type Item = (String, Asset);
    type IntoIter = std::collections::btree_map::IntoIter<String, Asset>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
