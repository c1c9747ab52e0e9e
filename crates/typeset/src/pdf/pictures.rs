//! Pictures, checked before typst sees them and fitted to their place.

use tp_tree::{Asset, Image};
use tp_writers::pictures::Picture;
use tp_writers::{address, put};
use typst::foundations::Bytes;
use typst::visualize::{ExchangeFormat, RasterImage};

use super::source::{Risk, Source, quoted};
use crate::svg::{self, Survey};

const POINTS_PER_PIXEL: f32 = 0.75;
/// typst can name 65,535 files in the life of a process.
const MAX_PICTURES: usize = 20_000;

#[derive(Clone, Copy)]
pub struct Loaded {
    /// An index into `Source::files`.
    file: usize,
    /// In CSS pixels.
    size: (f32, f32),
}

impl Source<'_> {
    pub fn is_shown(&mut self, image: &Image) -> bool {
        self.loaded(image).is_some()
    }

    pub fn picture(&mut self, image: &Image) {
        let Some(Loaded { file, size: (width, height) }) = self.loaded(image) else {
            return self.stand_in(image);
        };
        let wanted = image.width.map_or(width, |width| width as f32) * POINTS_PER_PIXEL;
        let shown =
            wanted.min(self.frame.width).min(self.frame.height * 0.88 * width / height).max(1.0);
        let start = self.out.len();
        put!(self.out, "#box(image(\"{file}\",width:{shown:.1}pt,alt:{}))", quoted(&image.alt));
        self.risks.push(Risk { range: start..self.out.len(), subject: image.target.clone() });
    }

    fn stand_in(&mut self, image: &Image) {
        let label = address::label(image);
        let is_link = self.link(&address::link_to(image), |source| {
            if !label.is_empty() {
                source.text(&format!("[{label}]"));
            }
        });
        self.losses.picture(image, is_link);
    }

    fn loaded(&mut self, image: &Image) -> Option<Loaded> {
        let (target, asset) = self.document.assets.get_key_value(image.target.as_str())?;
        if let Some(known) = self.pictures.get(target.as_str()) {
            return *known;
        }
        let is_wanted = !self.refused.contains(target.as_str()) && self.files.len() < MAX_PICTURES;
        let loaded = is_wanted.then(|| self.load(asset)).flatten().map(|(bytes, size)| {
            self.files.push(bytes);
            Loaded { file: self.files.len() - 1, size }
        });
        self.pictures.insert(target, loaded);
        loaded
    }

    fn load(&mut self, asset: &Asset) -> Option<(Bytes, (f32, f32))> {
        if asset.extension() != "svg" {
            let bytes =
                Bytes::new(Picture::new(asset, &["png", "jpg", "gif", "webp"])?.bytes.into_owned());
            // typst remembers this decoding.
            let decoded =
                RasterImage::plain(bytes.clone(), ExchangeFormat::detect(&bytes)?).ok()?;
            return Some((bytes, (decoded.width() as f32, decoded.height() as f32)));
        }
        let survey = Survey::of(&asset.bytes)?;
        self.cover(&survey.words);
        if survey.has_links {
            self.losses.dropped(svg::LINKED_PARTS);
            return Some((Bytes::new(svg::png(&asset.bytes, &survey.words)?), survey.size));
        }
        Some((Bytes::new(asset.bytes.clone()), survey.size))
    }
}
