//! Pictures, fitted to the page or cell.

use tp_tree::{Asset, Image};

use super::runs::Format;
use super::writer::Writer;
use crate::address;
use crate::pictures::{Picture, Svg};
use crate::xml::{Escaped, put};

const EMU_PER_PIXEL: f64 = 9525.0;
const TWIPS_PER_PIXEL: f64 = 15.0;

pub struct Media<'a> {
    number: usize,
    picture: Picture<'a>,
    /// Shown in place of the picture by programs that can.
    svg: Option<&'a [u8]>,
    /// In CSS pixels.
    size: (f64, f64),
}

impl<'a> Media<'a> {
    fn new(number: usize, asset: &'a Asset) -> Option<Self> {
        let picture = Picture::new(asset, &["png", "jpg", "gif", "bmp", "tiff", "emf", "wmf"])?;
        let (width, height) = asset.pixel_size().unwrap_or((480, 360));
        let (width, height) = (f64::from(width.max(1)), f64::from(height.max(1)));
        let svg = Svg::inspect(asset);
        let shown = svg.and_then(|svg| svg.width).unwrap_or(width);
        let svg = svg.filter(|svg| svg.is_inert).map(|_| asset.bytes.as_slice());
        Some(Self { number, picture, svg, size: (shown, height * shown / width) })
    }

    /// Each file's name from the main part's folder, its type and its bytes.
    pub fn files(&self) -> impl Iterator<Item = (String, &'static str, &[u8])> {
        let name = |extension| format!("media/picture{}.{extension}", self.number);
        let Picture { bytes, extension, media_type } = &self.picture;
        let svg = self.svg.map(|svg| (name("svg"), "image/svg+xml", svg));
        std::iter::once((name(extension), *media_type, &**bytes)).chain(svg)
    }
}

impl<'a> Writer<'a> {
    pub fn image(&mut self, image: &'a Image, format: Format) {
        let Some(asset) = self.document.assets.get(image.target.as_str()) else {
            let label = |this: &mut Self, format| this.text(address::label(image), format);
            let is_link = self.link(&address::link_to(image), format, label);
            self.losses.picture(image, is_link);
            if !is_link {
                label(self, format);
            }
            return;
        };
        let (id, number) = (self.next_id(), self.media.len() + 1);
        let found = self.media.entry(&image.target).or_insert_with(|| Media::new(number, asset));
        let Some(media) = found else {
            self.losses.picture(image, false);
            return self.text(&image.alt, format);
        };
        let ids: Vec<_> =
            media.files().map(|file| self.relationships.id("image", file.0)).collect();
        let (width, height) = media.size;
        let scale = (image.width.filter(|width| *width > 0).map_or(width, f64::from) / width)
            .min(f64::from(self.room) / TWIPS_PER_PIXEL / width)
            // A little is left for a heading above it.
            .min(f64::from(self.template.page.text_height()) * 0.9 / TWIPS_PER_PIXEL / height);
        let emu = |pixels: f64| (pixels * scale * EMU_PER_PIXEL).round().max(1.0) as u64;
        let extent = format!("cx=\"{}\" cy=\"{}\"", emu(width), emu(height));
        let svg = ids.get(1).map_or_else(String::new, |svg| {
            format!(
                "<a:extLst><a:ext uri=\"{{96DAC541-7B7A-43D3-8B79-37D633B846F1}}\"><asvg:svgBlip \
                 xmlns:asvg=\"http://schemas.microsoft.com/office/drawing/2016/SVG/main\" \
                 r:embed=\"rId{svg}\"/></a:ext></a:extLst>"
            )
        });
        put!(
            self.out,
            "<w:r><w:drawing><wp:inline distT=\"0\" distB=\"0\" distL=\"0\" distR=\"0\">\
             <wp:extent {extent}/><wp:docPr id=\"{id}\" name=\"Picture {id}\" descr=\"{}\" title=\"{}\"/>\
             <wp:cNvGraphicFramePr><a:graphicFrameLocks noChangeAspect=\"1\"/></wp:cNvGraphicFramePr>\
             <a:graphic><a:graphicData uri=\"http://schemas.openxmlformats.org/drawingml/2006/picture\">\
             <pic:pic><pic:nvPicPr><pic:cNvPr id=\"{id}\" name=\"Picture {id}\"/><pic:cNvPicPr/></pic:nvPicPr>\
             <pic:blipFill><a:blip r:embed=\"rId{}\">{svg}</a:blip><a:stretch><a:fillRect/></a:stretch></pic:blipFill>\
             <pic:spPr><a:xfrm><a:off x=\"0\" y=\"0\"/><a:ext {extent}/></a:xfrm>\
             <a:prstGeom prst=\"rect\"><a:avLst/></a:prstGeom></pic:spPr></pic:pic>\
             </a:graphicData></a:graphic></wp:inline></w:drawing></w:r>",
            Escaped(&image.alt),
            Escaped(&image.title),
            ids[0],
        );
    }
}
