//! Builds the ZIP file around a DOCX or an EPUB.

use std::io::{Cursor, Write};

use tp_tree::{Error, Result};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

pub struct Archive(ZipWriter<Cursor<Vec<u8>>>);

impl Archive {
    pub fn new() -> Self {
        Self(ZipWriter::new(Cursor::new(Vec::new())))
    }

    pub fn add(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        let is_packed = [".png", ".jpg", ".gif", ".webp"].iter().any(|end| name.ends_with(end));
        let options = SimpleFileOptions::default().last_modified_time(DateTime::default());
        // EPUB wants `mimetype` readable in the raw file.
        let options = if is_packed || name == "mimetype" {
            options.compression_method(CompressionMethod::Stored)
        } else {
            // Higher levels take twice the time to save a tenth.
            options.compression_method(CompressionMethod::Deflated).compression_level(Some(2))
        };
        self.0.start_file(name, options).map_err(unpackable)?;
        self.0.write_all(bytes.as_ref()).map_err(unpackable)
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        Ok(self.0.finish().map_err(unpackable)?.into_inner())
    }
}

fn unpackable(cause: impl std::fmt::Display) -> Error {
    Error::Unsupported(format!("the result does not fit a ZIP file ({cause})"))
}
