//! Reads a page's content stream: its visible text, its rules and its pictures.

mod digest;
mod fonts;
mod paint;
mod paths;
mod resources;
mod script_glyphs;
mod statements;
mod tex_fonts;
mod visibility;
mod walk;
mod words;

use pdfboss_core::{Document as Pdf, Immediate, Object, OcState, Page, block_on};
use pdfboss_text::{
    ReadingOrder, Ruling, SkippedTextKind, TextSpan,
    extract_spans_and_rulings_reporting_cached_with as extract,
};
use tp_tree::{Error, NoteKind, ReadOptions, Result};

use super::page;
use fonts::Fonts;
use paint::Brush;
pub use paint::Painting;
use resources::Resources;
use tex_fonts::WithTexEncodings;
use walk::Walked;

/// What is loaded once for all pages.
pub struct Shared {
    fonts: Fonts,
    layers: Option<OcState>,
    keeps_hidden: bool,
}

impl Shared {
    pub fn new(pdf: &Pdf, options: &ReadOptions) -> Self {
        let layers = pdf.oc_state().filter(|_| !options.hidden);
        Self { fonts: Fonts::default(), layers, keeps_hidden: options.hidden }
    }
}

pub struct Content {
    /// In the order in which they are written. `monospace` marks typewriter type.
    pub spans: Vec<TextSpan>,
    pub rulings: Vec<Ruling>,
    pub painting: Painting,
    pub has_ocr_layer: bool,
}

/// `strikes` are the annotations that strike text out. What is left out is noted on `page`.
pub fn read(
    pdf: &Pdf,
    source: &Page,
    strikes: Vec<Object>,
    shared: &Shared,
    page: &mut page::Page,
) -> Result<Content> {
    let bounds = source.crop_box.normalize();
    let content = source.content(pdf).map_err(Error::damaged)?;
    let resources = Resources::new(pdf, source.resources.clone());
    let Walked { digest, fonts, painting, layers_off, is_damaged } =
        walk::follow(pdf, shared, &content, &resources, Brush::new(bounds));
    page.receipt.count(NoteKind::Hidden, "layers switched off", page.place(), layers_off);

    let text = digest.into_page(source.crop_box, strikes);
    let file = Immediate(WithTexEncodings(pdf));
    let (decoders, layers) = (&shared.fonts.decoders, shared.layers.as_ref());
    let (mut spans, mut rulings, report) =
        block_on(extract(file, &text, decoders, layers, None, ReadingOrder::Content))
            .map_err(Error::damaged)?;
    let skipped = || report.skipped.iter().map(|part| part.kind == SkippedTextKind::FontEncoding);
    if skipped().any(|is_encoding| is_encoding) {
        page.note(NoteKind::Guessed, "the characters of a font with no known encoding");
    }
    if is_damaged || skipped().any(|is_encoding| !is_encoding) {
        page.note(NoteKind::Dropped, "damaged parts of a page");
    }
    pdfboss_output::retain_rulings_on_page(&mut rulings, source);

    words::split_spread(&mut spans);
    words::join(&mut spans);
    fonts::apply(&mut spans, &fonts);
    let seen = visibility::sift(&mut spans, &painting, bounds, shared.keeps_hidden);
    page.receipt.count(NoteKind::Hidden, "invisible or covered text", page.place(), seen.hidden);
    for span in &mut spans {
        if let Some(script) = painting.writing_of(span).and_then(|writing| writing.script) {
            script_glyphs::place(span, script);
        }
    }
    Ok(Content { spans, rulings, painting, has_ocr_layer: seen.has_ocr_layer })
}
