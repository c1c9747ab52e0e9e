//! Turns the pictures that pages draw into files, each once.

use pdfboss_core::{Document as Pdf, FastMap, ObjRef, Object, Rect, Stream};
use pdfboss_render::PngCompression;
use rayon::prelude::*;
use tp_tree::{Assets, Block, Image, Inline, NoteKind, ReadOptions, Receipt, Text};

use super::objects::{entries, made_page, name, value};
use super::page::Page;
use crate::guard::guarded;

/// Anything thinner, in points, is a rule or a bullet.
const MIN_SIDE: f32 = 12.0;
const MAX_PIXELS: i64 = 64_000_000;

pub enum Source {
    Object(ObjRef),
    Inline(Box<Stream>),
}

pub struct Picture {
    pub area: Rect,
    pub source: Source,
    pub target: Option<Text>,
}

impl Picture {
    fn object(&self) -> Option<ObjRef> {
        match self.source {
            Source::Object(reference) => Some(reference),
            Source::Inline(_) => None,
        }
    }

    pub fn into_block(self) -> Option<Block> {
        let image = Image { target: self.target?, ..Image::default() };
        Some(Block::Paragraph(vec![Inline::Image(Box::new(image))]))
    }
}

/// Gives each picture that is worth showing its target.
pub fn store(
    pdf: &Pdf,
    pages: &mut [Page],
    options: &ReadOptions,
    assets: &mut Assets,
    receipt: &mut Receipt,
) {
    drop_ornaments(pages, receipt);
    let mut first_uses = FastMap::default();
    let mut sources = Vec::new();
    let slots: Vec<usize> = (pages.iter().flat_map(|page| &page.pictures))
        .map(|picture| {
            let new = sources.len();
            let slot = picture.object().map_or(new, |id| *first_uses.entry(id).or_insert(new));
            sources.extend((slot == new).then_some(&picture.source));
            slot
        })
        .collect();
    let targets: Vec<Option<Text>> = if options.omit_pictures || sources.is_empty() {
        vec![Some(Text::default()); sources.len()]
    } else {
        let seed = pdf.seed();
        let files = sources.par_iter().map_init(
            || Pdf::from_seed(seed.clone()),
            |pdf, source| guarded(|| Ok(file(pdf, source))).ok().flatten(),
        );
        files.collect::<Vec<_>>().into_iter().map(|file| Some(assets.add(file?))).collect()
    };
    let mut slots = slots.into_iter();
    for page in pages {
        let place = page.place();
        for (picture, slot) in page.pictures.iter_mut().zip(&mut slots) {
            picture.target.clone_from(&targets[slot]);
            let failed = picture.target.is_none().into();
            receipt.count(NoteKind::Dropped, "pictures that cannot be decoded", &place, failed);
        }
    }
}

/// A logo or background, which stands in the same place on several pages, is kept once.
fn drop_ornaments(pages: &mut [Page], receipt: &mut Receipt) {
    let key = |picture: &Picture| {
        Some((picture.object()?, picture.area.x0 as i32, picture.area.y0 as i32))
    };
    let mut uses: FastMap<_, (u32, u32)> = FastMap::default();
    for page in pages.iter() {
        for key in page.pictures.iter().filter_map(key) {
            uses.entry(key).or_insert((page.number, 0)).1 += 1;
        }
    }
    for page in pages {
        let (before, number) = (page.pictures.len(), page.number);
        page.pictures.retain(|picture| {
            let repeats = key(picture).and_then(|key| uses.get(&key));
            picture.area.width().min(picture.area.height()) >= MIN_SIDE
                && repeats.is_none_or(|&(first, count)| count < 3 || first == number)
        });
        let dropped = (before - page.pictures.len()) as u64;
        receipt.count(NoteKind::Dropped, "tiny or repeated ornaments", page.place(), dropped);
    }
}

fn file(pdf: &Pdf, source: &Source) -> Option<Vec<u8>> {
    let mut stream = match source {
        Source::Inline(stream) => (**stream).clone(),
        Source::Object(reference) => match pdf.get(*reference).ok()? {
            Object::Stream(stream) => stream,
            _ => return None,
        },
    };
    let side = |key| value(pdf, &stream.dict, key)?.as_int();
    if side("Width")?.saturating_mul(side("Height")?) > MAX_PIXELS {
        return None;
    }
    if let Some(jpeg) = plain_jpeg(pdf, &stream) {
        return Some(jpeg);
    }
    // A stencil is a black and white picture that pdfboss would pass over.
    if stream.dict.remove("ImageMask").and_then(|flag| flag.as_bool()) == Some(true) {
        stream.dict.insert(name("ColorSpace"), Object::Name(name("DeviceGray")));
        stream.dict.insert(name("BitsPerComponent"), Object::Int(1));
    }
    stream.dict.insert(name("Subtype"), Object::Name(name("Image")));
    let resources = entries([("XObject", Object::Dict(entries([("P", Object::Stream(stream))])))]);
    let page = made_page(pdfboss_core::Page::US_LETTER, resources, b"/P Do".into(), Vec::new());
    let pixels = pdfboss_render::extract_page_images(pdf, &page).ok()?.pop()?;
    pixels.encode_png_with(PngCompression::Fast).ok()
}

/// The stream's own bytes, where they are a JPEG file that looks the same outside the PDF.
fn plain_jpeg(pdf: &Pdf, stream: &Stream) -> Option<Vec<u8>> {
    let filter = value(pdf, &stream.dict, "Filter")?;
    let last = filter.as_array().map_or(Some(&filter), <[_]>::last)?.as_name()?;
    let space = value(pdf, &stream.dict, "ColorSpace")?;
    let is_screen_colour = match space.as_array() {
        Some([_, profile]) => {
            pdf.resolve(profile).ok()?.as_stream().is_none_or(|p| p.dict.get_int("N") != Some(4))
        }
        _ => matches!(space.as_name()?.0.as_str(), "DeviceRGB" | "DeviceGray"),
    };
    let is_inverted =
        stream.dict.get_array("Decode").and_then(|d| d.first()?.as_f64()) == Some(1.0);
    let plain = is_screen_colour && !is_inverted && stream.dict.get("SMask").is_none();
    (last.0 == "DCTDecode" && plain).then(|| pdf.stream_data(stream).ok())?
}
