//! Reads Jupyter notebooks, in format 4 and the older format 3.

mod outputs;

use std::borrow::Cow;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::percent_decode_str;
use serde_json::Value;
use tp_office::pictures::Pictures;
use tp_tree::{
    Block, Document, Error, Inline, Meta, NoteKind, ReadOptions, Receipt, Result, Text, decode,
};

/// Each as format 4 and as format 3 names it.
const PICTURE_TYPES: [&str; 8] =
    ["image/png", "png", "image/jpeg", "jpeg", "image/gif", "image/webp", "image/svg+xml", "svg"];

struct Notebook<'a> {
    options: &'a ReadOptions,
    receipt: &'a mut Receipt,
    document: Document,
    pictures: Pictures,
    language: &'a str,
    place: String,
}

pub fn read(bytes: &[u8], options: &ReadOptions, receipt: &mut Receipt) -> Result<Document> {
    let root: Value =
        serde_json::from_str(&decode(bytes, None, receipt)).map_err(crate::json::invalid)?;
    if !root["cells"].is_array() && !root["worksheets"].is_array() {
        return Err(Error::damaged("it has no list of notebook cells"));
    }
    let metadata = &root["metadata"];
    let language =
        metadata["language_info"]["name"].as_str().or(metadata["kernelspec"]["language"].as_str());
    let mut notebook = Notebook {
        options,
        receipt,
        document: Document { meta: meta(metadata), ..Document::default() },
        pictures: Pictures::new(options),
        language: language.unwrap_or_default(),
        place: String::new(),
    };
    let sheets = std::iter::once(&root).chain(list(&root["worksheets"]));
    for (number, cell) in (1..).zip(sheets.flat_map(|sheet| list(&sheet["cells"]))) {
        notebook.place = format!("cell {number}");
        notebook.cell(cell)?;
    }
    notebook.document.assets.extend(notebook.pictures.into_assets());
    Ok(notebook.document)
}

impl Notebook<'_> {
    fn cell(&mut self, cell: &Value) -> Result<()> {
        let source = text(cell.get("source").unwrap_or(&cell["input"]));
        if !source.trim().is_empty() && self.shows(cell, "source_hidden", "input") {
            match cell["cell_type"].as_str() {
                Some("markdown") => self.markdown(&source, &cell["attachments"])?,
                Some("heading") => {
                    let level = cell["level"].as_u64().unwrap_or(1).clamp(1, 6) as usize;
                    self.markdown(&format!("{} {source}", "#".repeat(level)), &Value::Null)?;
                }
                Some("code") => {
                    self.code(cell["language"].as_str().unwrap_or(self.language), &source)
                }
                _ => self.code("", &source),
            }
        }
        let outputs = list(&cell["outputs"]);
        if !outputs.is_empty() && self.shows(cell, "outputs_hidden", "output") {
            self.outputs(outputs)?;
        }
        Ok(())
    }

    /// Jupyter hides part of a cell by a flag, and the tools that publish notebooks by a tag.
    fn shows(&mut self, cell: &Value, flag: &str, part: &str) -> bool {
        let metadata = &cell["metadata"];
        let mut removed = (list(&metadata["tags"]).iter().filter_map(Value::as_str))
            .filter_map(|tag| tag.strip_prefix("remove")?.strip_prefix(['-', '_']));
        let hidden =
            metadata["jupyter"][flag] == true || removed.any(|what| what == part || what == "cell");
        if hidden && !self.options.hidden {
            self.receipt.note(NoteKind::Hidden, &format!("cell {part}s"), &self.place);
            return false;
        }
        true
    }

    fn markdown(&mut self, source: &str, attachments: &Value) -> Result<()> {
        // The line end keeps a rule that opens the cell from being taken for front matter.
        let mut part = self.read_part(|options, receipt| {
            tp_markup::markdown::read_text(&format!("\n{source}"), options, receipt)
        })?;
        part.for_each_inline_mut(|inline| {
            if let Inline::Image(image) = inline
                && let Some(name) = image.target.strip_prefix("attachment:")
            {
                let target =
                    self.picture(&attachments[&*percent_decode_str(name).decode_utf8_lossy()]);
                let missing = target.is_none().into();
                self.receipt.count(
                    NoteKind::Dropped,
                    "pictures that are missing",
                    &self.place,
                    missing,
                );
                image.target = target.unwrap_or_default();
            }
        });
        self.append(part);
        Ok(())
    }

    /// Another reader's notes name lines of the part, where a person needs the cell.
    fn read_part(
        &mut self,
        read: impl FnOnce(&ReadOptions, &mut Receipt) -> Result<Document>,
    ) -> Result<Document> {
        let mut receipt = Receipt::default();
        let part = read(&ReadOptions { article: false, ..*self.options }, &mut receipt)?;
        for note in receipt.notes {
            self.receipt.count(note.kind, &note.what, &self.place, note.count);
        }
        Ok(part)
    }

    fn append(&mut self, part: Document) {
        let blocks = self.document.absorb(part);
        self.document.blocks.extend(blocks);
    }

    fn code(&mut self, language: &str, source: &str) {
        let source = crate::txt::printable(source, self.receipt);
        let source = source.trim_end().trim_start_matches('\n');
        if !source.is_empty() {
            self.document.blocks.push(Block::code(language, source));
        }
    }

    /// Stores the picture among the forms in `bundle`, if there is one.
    fn picture(&mut self, bundle: &Value) -> Option<Text> {
        let data = text(PICTURE_TYPES.iter().find_map(|kind| bundle.get(kind))?);
        let bytes = match data.trim_start().starts_with('<') {
            true => data.into_owned().into_bytes(),
            false => STANDARD.decode(data.split_ascii_whitespace().collect::<String>()).ok()?,
        };
        Some(self.pictures.add(bytes, self.receipt, &self.place))
    }
}

fn meta(metadata: &Value) -> Meta {
    let names = list(&metadata["authors"])
        .iter()
        .filter_map(|author| author["name"].as_str().or(author.as_str()));
    let authors = names.collect::<Vec<_>>().join(", ");
    Meta {
        title: metadata["title"].as_str().map(Into::into),
        author: (!authors.is_empty()).then_some(authors),
        ..Meta::default()
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Notebooks hold text as a string or as a list of its lines.
fn text(value: &Value) -> Cow<'_, str> {
    value.as_str().map_or_else(|| list(value).iter().filter_map(Value::as_str).collect(), Cow::from)
}
