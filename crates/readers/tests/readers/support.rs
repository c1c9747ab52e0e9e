//! Reads bytes and gives the Markdown and the receipt as text.

use std::io::{Cursor, Read as _};

use tp_markup::markdown::{self, Pictures};
use tp_tree::{Document, Error, ReadOptions, Receipt, Result};

pub type Reader = fn(&[u8], &ReadOptions, &mut Receipt) -> Result<Document>;

pub const PLAIN: ReadOptions = ReadOptions {
    hidden: false,
    review: false,
    article: false,
    omit_pictures: false,
    no_deadline: false,
};
pub const HIDDEN: ReadOptions = ReadOptions { hidden: true, ..PLAIN };
pub const REVIEW: ReadOptions = ReadOptions { review: true, ..PLAIN };

/// One pixel, as base64.
pub const GIF: &str = "R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs=";

pub struct Read {
    /// Without front matter.
    pub text: String,
    pub notes: Vec<String>,
    pub document: Document,
}

impl Read {
    pub fn of(mut document: Document, receipt: Receipt) -> Self {
        let meta = std::mem::take(&mut document.meta);
        let text = markdown::write(&document, Pictures::Linked);
        let notes = receipt.notes.iter().map(ToString::to_string).collect();
        Self { text: text.trim_end().into(), notes, document: Document { meta, ..document } }
    }

    #[track_caller]
    pub fn has(&self, part: &str) -> &Self {
        assert!(self.text.contains(part), "no {part:?} in:\n{}", self.text);
        self
    }

    #[track_caller]
    pub fn lacks(&self, part: &str) -> &Self {
        assert!(!self.text.contains(part), "{part:?} in:\n{}", self.text);
        self
    }

    #[track_caller]
    pub fn notes(&self, start: &str) -> &Self {
        assert!(
            self.notes.iter().any(|note| note.starts_with(start)),
            "no {start:?} in {:?}",
            self.notes
        );
        self
    }
}

#[track_caller]
pub fn read_with(reader: Reader, bytes: impl AsRef<[u8]>, options: ReadOptions) -> Read {
    let mut receipt = Receipt::default();
    Read::of(reader(bytes.as_ref(), &options, &mut receipt).expect("a document"), receipt)
}

#[track_caller]
pub fn read(reader: Reader, bytes: impl AsRef<[u8]>) -> Read {
    read_with(reader, bytes, PLAIN)
}

#[track_caller]
pub fn refusal(reader: Reader, bytes: impl AsRef<[u8]>) -> Error {
    reader(bytes.as_ref(), &PLAIN, &mut Receipt::default()).expect_err("a refusal")
}

pub fn legacy_file(name: &str) -> Vec<u8> {
    let mut archive = zip::ZipArchive::new(Cursor::new(include_bytes!("fixtures/legacy.zip")))
        .expect("an archive");
    let mut bytes = Vec::new();
    archive.by_name(name).expect(name).read_to_end(&mut bytes).expect("its bytes");
    bytes
}
