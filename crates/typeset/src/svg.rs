//! Turns SVG into PNG. Only what a picture holds itself is drawn: no file or address that it names is opened.

use std::sync::Arc;

use resvg::{tiny_skia, usvg};
use tp_tree::{Document, NoteKind, Receipt};

use crate::fonts::{self, Fonts};

/// Pixels for each CSS pixel, so that the picture is sharp in print.
const SCALE: f32 = 2.0;
const MAX_PIXELS: f32 = 12e6;
const MAX_SIDE: f32 = 8000.0;

pub const LINKED_PARTS: &str = "parts of drawings that are kept in other files";

/// Gives each SVG asset its `raster`, at twice its size.
pub fn rasterise(document: &mut Document, receipt: &mut Receipt) {
    for (name, asset) in document.assets.iter_mut().filter(|(_, asset)| asset.extension() == "svg")
    {
        let Some(survey) = Survey::of(&asset.bytes) else { continue };
        let mut fonts = Fonts::default();
        for c in fonts.cover(&survey.words) {
            receipt.note(NoteKind::Dropped, &fonts::missing_glyphs(c), name);
        }
        receipt.count(NoteKind::Dropped, LINKED_PARTS, name, survey.has_links.into());
        asset.raster = png(&asset.bytes, &survey.words);
    }
}

/// What can be told of an SVG without drawing it.
pub struct Survey {
    pub words: String,
    pub has_links: bool,
    /// In CSS pixels.
    pub size: (f32, f32),
}

impl Survey {
    pub fn of(svg: &[u8]) -> Option<Self> {
        crate::guarded(|| {
            let tree = tp_writers::xml::parse_svg(std::str::from_utf8(svg).ok()?).ok()?;
            let size = usvg::Tree::from_xmltree(&tree, &options()).ok()?.size();
            let mut pictures = tree
                .descendants()
                .filter(|node| matches!(node.tag_name().name(), "image" | "feImage"));
            let is_link = |name: &str, value: &str| {
                name == "href"
                    && !value.trim_start().starts_with("data:")
                    && !value.starts_with('#')
            };
            Some(Self {
                words: tree
                    .descendants()
                    .filter(|node| node.has_tag_name("text"))
                    .map(words_in)
                    .collect(),
                has_links: pictures.any(|node| {
                    node.attributes().any(|attribute| is_link(attribute.name(), attribute.value()))
                }),
                size: (size.width(), size.height()),
            })
        })?
    }
}

pub fn words_in(element: roxmltree::Node<'_, '_>) -> String {
    let texts =
        element.descendants().filter(roxmltree::Node::is_text).filter_map(|node| node.text());
    texts.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

fn options() -> usvg::Options<'static> {
    let mut options = usvg::Options::default();
    options.image_href_resolver.resolve_string = Box::new(|_, _| None);
    options
}

pub fn png(svg: &[u8], words: &str) -> Option<Vec<u8>> {
    let mut options = options();
    if !words.is_empty() {
        let mut fonts = Fonts::default();
        let sans = fonts.borrow_sans().unwrap_or(fonts::BODY_FAMILY);
        fonts.cover(words);
        let database = options.fontdb_mut();
        for font in fonts.all() {
            database.load_font_source(fontdb::Source::Binary(Arc::new(font.data().clone())));
        }
        database.set_sans_serif_family(sans);
        database.set_serif_family(fonts::BODY_FAMILY);
        database.set_monospace_family(fonts::CODE_FAMILY);
    }
    crate::guarded(|| {
        let tree = usvg::Tree::from_data(svg, &options).ok()?;
        let (width, height) = (tree.size().width(), tree.size().height());
        let scale =
            SCALE.min((MAX_PIXELS / (width * height)).sqrt()).min(MAX_SIDE / width.max(height));
        let mut pixels =
            tiny_skia::Pixmap::new((width * scale).ceil() as u32, (height * scale).ceil() as u32)?;
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
        pixels.encode_png().ok()
    })?
}
