//! Reads one page into lines, tables and pictures.

use std::time::Instant;

use pdfboss_core::{Document as Pdf, Rect};
use pdfboss_text::TextSpan;
use tp_tree::{
    Block, Boundary, Callout, CalloutKind, Error, NoteKind, ReadOptions, Receipt, Result,
};

use super::annotations::{self, Annotations, Fields};
use super::content::{self, Content, Painting};
use super::lines::{Line, Piece};
use super::links::Links;
use super::ocr::{self, Ocr};
use super::pictures::Picture;
use super::{decorate, layout, repair};

/// The share of a page that pictures must cover for it to count as a scan.
const SCAN_COVERAGE: f32 = 0.5;
/// Fewer curves than this are bullets, rounded corners and ornaments.
const DRAWING_CURVES: usize = 40;

/// What is loaded once for all pages.
pub struct Shared<'a> {
    options: &'a ReadOptions,
    ocr: &'a Ocr,
    started: Instant,
    content: content::Shared,
    links: Links,
    fields: Fields,
}

impl<'a> Shared<'a> {
    pub fn new(pdf: &Pdf, options: &'a ReadOptions, ocr: &'a Ocr) -> Self {
        Self {
            options,
            ocr,
            started: Instant::now(),
            content: content::Shared::new(pdf, options),
            links: Links::default(),
            fields: annotations::fields(pdf),
        }
    }
}

#[derive(Default)]
pub struct Page {
    pub number: u32,
    /// The number of its object, by which links name it.
    pub object: Option<u32>,
    /// Missing where the page is turned, because its lines then have coordinates of their own.
    pub bounds: Option<Rect>,
    pub pieces: Vec<Piece>,
    pub pictures: Vec<Picture>,
    /// Marks a page whose words are missing.
    pub gap: Option<Block>,
    pub comments: Vec<Block>,
    pub receipt: Receipt,
}

impl Page {
    pub fn unreadable(index: usize) -> Self {
        let mut page = Self { number: index as u32 + 1, ..Self::default() };
        page.mark_gap("is damaged and could not be read", "damaged pages");
        page
    }

    pub fn place(&self) -> Boundary {
        Boundary::Page(self.number)
    }

    pub fn note(&mut self, kind: NoteKind, what: &str) {
        self.receipt.note(kind, what, Boundary::Page(self.number));
    }

    fn mark_gap(&mut self, why: &str, what: &str) {
        self.note(NoteKind::Dropped, what);
        self.gap = Some(warning(format!("Page {} {why}.", self.number)));
    }
}

pub fn lines(pages: &[Page]) -> impl Iterator<Item = &Line> + Clone {
    pages.iter().flat_map(|page| &page.pieces).filter_map(|piece| match piece {
        Piece::Line(line) => Some(line),
        Piece::Table(_) => None,
    })
}

pub fn warning(text: String) -> Block {
    let blocks = vec![Block::paragraph(text)];
    Block::Callout(Box::new(Callout { kind: CalloutKind::Warning, title: Vec::new(), blocks }))
}

pub fn read(pdf: &Pdf, index: usize, shared: &Shared) -> Result<Page> {
    let source = pdf.page(index).map_err(Error::damaged)?;
    let bounds = source.crop_box.normalize();
    let mut page = Page {
        number: index as u32 + 1,
        object: source.object_ref().map(|object| object.num),
        bounds: (source.rotate == 0).then_some(bounds),
        ..Page::default()
    };
    let known = (&shared.fields, &shared.links);
    let mut annotations = Annotations::read(pdf, &source, known, shared.options, &mut page);
    let strikes = std::mem::take(&mut annotations.strikes);
    let Content { mut spans, mut rulings, painting, has_ocr_layer: mut recognised } =
        content::read(pdf, &source, strikes, &shared.content, &mut page)?;
    if !recognised && needs_ocr(&spans, &painting, bounds) {
        match ocr::recognise(shared.ocr, shared.started, pdf, &source) {
            Ok(words) if words.is_empty() => page.note(NoteKind::Dropped, ocr::NO_WORDS),
            Ok(words) => {
                (spans, recognised) = (ocr::merge(words, spans, &source), true);
                rulings.clear();
            }
            Err(why) => page.mark_gap(
                &format!("is a scan and was not read: {why}"),
                &format!("the text of scanned pages, because {why}"),
            ),
        }
    }
    if recognised {
        page.note(NoteKind::Approximated, "scanned pages, given as their recognised text only");
    } else if painting.curves >= DRAWING_CURVES {
        page.note(NoteKind::Dropped, "vector drawings, apart from their labels");
    }
    page.pictures = painting.pictures;
    page.pictures.retain(|picture| !recognised || coverage(picture.area, bounds) < SCAN_COVERAGE);

    annotations.insert_texts(&mut spans);
    repair::apply(&mut spans, &painting.dots);
    let unknown = spans.iter().map(|span| unknown_signs(span) as u64).sum();
    page.receipt.count(
        NoteKind::Dropped,
        "characters with no known meaning",
        page.place(),
        unknown,
    );
    let styles = decorate::mark(&mut spans, &annotations.links);
    page.pieces = layout::pieces(spans, rulings, &styles);
    Ok(page)
}

pub fn coverage(area: Rect, of: Rect) -> f32 {
    area.intersect(of).map_or(0.0, |part| part.width() * part.height() / (of.width() * of.height()))
}

/// Whether the page's words exist only as shapes: a scan, perhaps stamped in its margins, outlined
/// type, or fonts that do not say which characters they draw.
fn needs_ocr(spans: &[TextSpan], painting: &Painting, bounds: Rect) -> bool {
    let unknown = spans.iter().filter(|span| unknown_signs(span) > 0).count();
    let mut written = spans.iter().filter(|span| !span.text.trim().is_empty()).peekable();
    let covered: f32 = painting.pictures.iter().map(|picture| coverage(picture.area, bounds)).sum();
    if written.peek().is_none() {
        return covered > 0.05 || painting.curves >= DRAWING_CURVES;
    }
    let margin = bounds.height() * 0.08;
    let body = bounds.y0 + margin..bounds.y1 - margin;
    unknown * 3 > spans.len() * 2
        || covered > SCAN_COVERAGE && written.all(|span| !body.contains(&span.y))
}

fn unknown_signs(span: &TextSpan) -> usize {
    if span.text.is_ascii() { 0 } else { span.text.matches('\u{FFFD}').count() }
}
