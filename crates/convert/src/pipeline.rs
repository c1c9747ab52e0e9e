//! Bytes to tree to bytes.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use tp_markup::html;
use tp_tree::{Assets, Document, Error, Inline, ReadOptions, Receipt, Result, decode};

use crate::{
    Converted, Images, InputFormat, OutputFormat, Request, Typesetter, as_typed, detect, prepare,
};

/// A document between `read` and `write`. A caller may add the pictures that only it can reach.
pub struct Reading<'a> {
    pub document: Document,
    pub from: InputFormat,
    pub receipt: Receipt,
    /// The bytes that `document` was read from, while it still says the same.
    pub source: Option<&'a [u8]>,
}

impl Reading<'_> {
    pub fn output_format(&self, request: &Request) -> OutputFormat {
        let other = if self.from == InputFormat::Markdown {
            OutputFormat::Html
        } else {
            OutputFormat::Markdown
        };
        request.to.unwrap_or(other)
    }

    /// Makes the changes that `request` asks for now, for a document that is merged before it is written.
    pub fn prepare(&mut self, request: &mut Request) {
        prepare::apply(&mut self.document, request, &mut self.receipt);
    }

    /// The targets of pictures that the document names but does not hold, each once.
    pub fn missing_pictures(&self) -> Vec<String> {
        let mut targets = BTreeSet::new();
        self.document.for_each_inline(|inline| {
            if let Inline::Image(image) = inline
                && !image.target.is_empty()
                && !self.document.assets.contains_key(image.target.as_str())
            {
                targets.insert(image.target.to_string());
            }
        });
        targets.into_iter().collect()
    }
}

pub fn convert(
    bytes: &[u8],
    request: Request,
    typesetter: Option<&dyn Typesetter>,
) -> Result<Converted> {
    write(read(bytes, &request)?, request, typesetter)
}

pub fn read<'a>(bytes: &'a [u8], request: &Request) -> Result<Reading<'a>> {
    let options = ReadOptions { omit_pictures: request.images == Images::Omit, ..request.read };
    let mut receipt = Receipt::default();
    let (from, document) = contain_panic("its reader could not make sense of it", || {
        let from = detect(bytes, &request.name, request.from)?;
        let document = match (from, request.address.as_deref()) {
            // A page's own `<base>` may itself start from its address.
            (InputFormat::Html, address @ Some(_)) => {
                html::read_text(&html::decode(bytes, &mut receipt), address, &options, &mut receipt)
            }
            _ => from.reader()(bytes, &options, &mut receipt),
        };
        Ok((from, document?))
    })?;
    Ok(Reading { document, from, receipt, source: Some(bytes) })
}

pub fn write(
    reading: Reading<'_>,
    mut request: Request,
    typesetter: Option<&dyn Typesetter>,
) -> Result<Converted> {
    let to = reading.output_format(&request);
    let Reading { mut document, from, mut receipt, source } = reading;
    let bytes = contain_panic("it could not be written in this format", || {
        let changes = prepare::apply(&mut document, &mut request, &mut receipt);
        if let (Some(source), InputFormat::Markdown, OutputFormat::Markdown) = (source, from, to) {
            let mut notes = Receipt::default();
            let source = decode(source, None, &mut notes);
            if let Some(text) = as_typed::amend(&source, &document, &changes, &request) {
                // What the tree could not hold is still in the text.
                receipt = notes;
                return Ok(text.into_bytes());
            }
        }
        if let Some(typesetter) = typesetter.filter(|_| to.embeds_pictures()) {
            typesetter.draw_diagrams(&mut document, &mut receipt);
            if matches!(to, OutputFormat::Docx | OutputFormat::Epub) {
                typesetter.rasterise(&mut document, &mut receipt);
            }
        }
        to.write(&document, &request, typesetter, &mut receipt)
    })?;
    let held_inside =
        to.embeds_pictures() || (to == OutputFormat::Markdown && request.images == Images::Inline);
    let assets = if held_inside { Assets::default() } else { document.assets };
    Ok(Converted { bytes, from, to, meta: document.meta, assets, receipt })
}

/// A library that panics on one file must not end a batch or a worker.
pub fn contain_panic<T>(cause: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(Error::Unsupported(cause.into())))
}
