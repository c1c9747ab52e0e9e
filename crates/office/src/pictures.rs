//! Stores a document's pictures, in formats that browsers show.

use std::fmt::Display;
use std::io::Cursor;

use image::ImageFormat;
use rustc_hash::FxHashMap;
use tp_package::{Package, Relationship};
use tp_tree::{Asset, Assets, NoteKind, ReadOptions, Receipt, Result, Text};

pub struct Pictures {
    omit: bool,
    assets: Assets,
    by_part: FxHashMap<String, Text>,
}

impl Pictures {
    pub fn new(options: &ReadOptions) -> Self {
        Self {
            omit: options.omit_pictures,
            assets: Assets::default(),
            by_part: FxHashMap::default(),
        }
    }

    /// The target for the picture in `part`. It is empty where pictures are omitted or the part is missing.
    pub fn load(
        &mut self,
        package: &Package,
        part: &str,
        receipt: &mut Receipt,
        place: impl Display,
    ) -> Result<Text> {
        if self.omit {
            return Ok(Text::default());
        }
        if let Some(target) = self.by_part.get(part) {
            return Ok(target.clone());
        }
        let Some(bytes) = package.bytes(part)?.filter(|bytes| !bytes.is_empty()) else {
            receipt.note(
                NoteKind::Dropped,
                "pictures that the file names but does not hold",
                place,
            );
            return Ok(Text::default());
        };
        let target = self.add(bytes, receipt, place);
        self.by_part.insert(part.into(), target.clone());
        Ok(target)
    }

    /// Like `load`. A linked picture keeps its address.
    pub fn follow(
        &mut self,
        package: &Package,
        relationship: Option<&Relationship>,
        receipt: &mut Receipt,
        place: impl Display,
    ) -> Result<Text> {
        match relationship {
            Some(linked) if linked.external => Ok(linked.target.as_str().into()),
            _ => self.load(package, relationship.map_or("", |found| &found.target), receipt, place),
        }
    }

    pub fn add(&mut self, bytes: Vec<u8>, receipt: &mut Receipt, place: impl Display) -> Text {
        if self.omit {
            return Text::default();
        }
        let asset = Asset::from(bytes);
        let converted = match asset.extension() {
            "tiff" => to_png(&asset.bytes, ImageFormat::Tiff),
            "emf" | "wmf" => crate::metafiles::to_svg(&asset.bytes).inspect(|_| {
                receipt.note(
                    NoteKind::Approximated,
                    "EMF and WMF pictures, redrawn as SVG",
                    &place,
                );
            }),
            _ => None,
        };
        if converted.is_none() && !asset.is_viewable() {
            receipt.note(
                NoteKind::Approximated,
                "pictures kept in a format that browsers do not show",
                place,
            );
        }
        self.assets.add(converted.unwrap_or(asset.bytes))
    }

    pub fn adopt(&mut self, assets: Assets) {
        self.assets.extend(assets);
    }

    pub fn into_assets(self) -> Assets {
        self.assets
    }
}

pub(crate) fn to_png(bytes: &[u8], format: ImageFormat) -> Option<Vec<u8>> {
    let mut png = Cursor::new(Vec::new());
    image::load_from_memory_with_format(bytes, format)
        .ok()?
        .write_to(&mut png, ImageFormat::Png)
        .ok()?;
    Some(png.into_inner())
}
