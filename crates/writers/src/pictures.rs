//! Pictures in the forms that an output format can hold.

use std::borrow::Cow;
use std::io::Cursor;

use roxmltree::Node;
use tp_tree::Asset;

use crate::xml;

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

/// What a writer needs to know of an SVG picture.
#[derive(Clone, Copy)]
pub struct Svg {
    /// In CSS pixels.
    pub width: Option<f64>,
    /// Whether it holds no script and names nothing outside itself.
    pub is_inert: bool,
}

impl Svg {
    pub fn inspect(asset: &Asset) -> Option<Self> {
        let source = str::from_utf8(&asset.bytes).ok().filter(|_| asset.extension() == "svg")?;
        let tree = xml::parse_svg(source).ok()?;
        let root = tree.root_element();
        let number = |text: &str| text.trim_end_matches("px").parse().ok().filter(|n| *n >= 1.0);
        let in_view_box = || number(root.attribute("viewBox")?.split([' ', ',']).nth(2)?);
        let width = root.attribute("width").and_then(number).or_else(in_view_box);
        let is_inert = !source.contains("<!DOCTYPE") && tree.descendants().all(is_inert);
        Some(Self { width, is_inert })
    }
}

fn is_inert(node: Node<'_, '_>) -> bool {
    // A backslash could spell the same words in CSS escapes.
    let stays_inside = |css: &str| {
        let css = css.to_ascii_lowercase();
        let mut addresses = css.split("url(").skip(1);
        !css.contains("@import")
            && !css.contains("image-set(")
            && !css.contains('\\')
            && addresses.all(|address| address.trim_start_matches(['"', '\'']).starts_with('#'))
    };
    let css = || node.descendants().filter(Node::is_text).filter_map(|part| part.text());
    !node.is_pi()
        && !matches!(node.tag_name().name(), "script" | "foreignObject" | "set" | "animate")
        && (node.tag_name().name() != "style" || stays_inside(&css().collect::<String>()))
        && node.attributes().all(|attribute| match attribute.name() {
            "href" => {
                attribute.value().starts_with('#')
                    || attribute.value().starts_with("data:image/png;")
            }
            "base" | "src" => false,
            name => !name.starts_with("on") && stays_inside(attribute.value()),
        })
}
