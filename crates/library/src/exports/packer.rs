//! A zip that is handed out piece by piece as it is written.

use std::io::{self, Write};
use std::sync::mpsc;

use zip::ZipWriter;
use zip::write::{SimpleFileOptions, StreamWriter};

use crate::{Error, Result};

pub struct Packer {
    zip: ZipWriter<StreamWriter<Sender>>,
    written: mpsc::Receiver<Vec<u8>>,
}

struct Sender(mpsc::Sender<Vec<u8>>);

impl Write for Sender {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.into()).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Packer {
    pub fn new() -> Self {
        let (sender, written) = mpsc::channel();
        Self { zip: ZipWriter::new_stream(Sender(sender)), written }
    }

    /// A path that ends in `/` is a folder.
    pub fn add(&mut self, path: &str, bytes: &[u8]) -> Result<()> {
        // Some readers cannot find the end of a streamed entry that is not deflated.
        let options = SimpleFileOptions::default().compression_level(Some(1));
        if path.ends_with('/') {
            return self.zip.add_directory(path, SimpleFileOptions::default()).map_err(failed);
        }
        self.zip.start_file(path, options).map_err(failed)?;
        self.zip.write_all(bytes).map_err(failed)
    }

    /// What has been written since the last call.
    pub fn take(&mut self) -> Vec<u8> {
        self.written.try_iter().collect::<Vec<_>>().concat()
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        self.zip.finish().map_err(failed)?;
        Ok(self.written.try_iter().collect::<Vec<_>>().concat())
    }
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::Internal(format!("an export could not be packed: {cause}"))
}
