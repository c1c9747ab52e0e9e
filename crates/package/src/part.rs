//! Unpacks one part piece by piece, counting against the package's limit.

use std::cell::Cell;

use flate2::{Crc, Decompress, FlushDecompress, Status};
use tp_tree::limits::MAX_UNPACKED_BYTES;
use tp_tree::{Error, Result, Text};

/// What the parts of one package share.
#[derive(Default)]
pub struct Unpacker {
    pub unpacked: Cell<u64>,
    /// Setting up an inflater costs more than a small part does.
    spare: Cell<Option<Decompress>>,
}

impl Unpacker {
    pub fn open<'a>(
        &'a self,
        name: &str,
        packed: &'a [u8],
        deflated: bool,
        size: u64,
        crc: u32,
    ) -> Result<Part<'a>> {
        check_limit(self.unpacked.get().saturating_add(size))?;
        let inflater = (deflated && !packed.is_empty()).then(|| match self.spare.take() {
            Some(mut inflater) => {
                inflater.reset(false);
                inflater
            }
            None => Decompress::new(false),
        });
        let check = Some(Check { unpacker: self, expected: crc, crc: Crc::new() });
        Ok(Part { name: name.into(), packed, inflater, size, check, finished: false })
    }
}

fn check_limit(unpacked: u64) -> Result<()> {
    if unpacked > MAX_UNPACKED_BYTES {
        return Err(Error::OverLimit(format!(
            "it unpacks to more than {} GB",
            MAX_UNPACKED_BYTES >> 30
        )));
    }
    Ok(())
}

struct Check<'a> {
    unpacker: &'a Unpacker,
    expected: u32,
    crc: Crc,
}

pub struct Part<'a> {
    pub name: Text,
    packed: &'a [u8],
    inflater: Option<Decompress>,
    /// As the archive declares it, so only a hint.
    size: u64,
    check: Option<Check<'a>>,
    pub finished: bool,
}

impl<'a> Part<'a> {
    pub fn plain(bytes: &'a [u8]) -> Self {
        let size = bytes.len() as u64;
        Self {
            name: "XML".into(),
            packed: bytes,
            inflater: None,
            size,
            check: None,
            finished: false,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.size == 0 && self.packed.len() <= 2
    }

    /// A buffer size up to `most` that takes the whole part, with the slack that fast inflating needs.
    pub fn buffer_size(&self, most: usize) -> usize {
        usize::try_from(self.size).map_or(most, |size| size.saturating_add(512).min(most))
    }

    /// Fills the start of `buffer`, and returns how much.
    pub fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let (taken, given) = match &mut self.inflater {
            Some(inflater) => {
                let before = (inflater.total_in(), inflater.total_out());
                let status = inflater.decompress(self.packed, buffer, FlushDecompress::None);
                let moved = (inflater.total_in() - before.0, inflater.total_out() - before.1);
                match status {
                    Ok(Status::StreamEnd) => self.finished = true,
                    Ok(_) if moved != (0, 0) => {}
                    _ => return Err(self.damaged("cannot be unpacked")),
                }
                (moved.0 as usize, moved.1 as usize)
            }
            None => {
                let count = buffer.len().min(self.packed.len());
                buffer[..count].copy_from_slice(&self.packed[..count]);
                self.finished = count == self.packed.len();
                (count, count)
            }
        };
        self.packed = &self.packed[taken..];
        if let Some(Check { unpacker, expected, crc }) = &mut self.check {
            unpacker.unpacked.set(unpacker.unpacked.get() + given as u64);
            check_limit(unpacker.unpacked.get())?;
            crc.update(&buffer[..given]);
            if self.finished {
                if let Some(inflater) = self.inflater.take() {
                    unpacker.spare.set(Some(inflater));
                }
                if crc.sum() != *expected {
                    return Err(self.damaged("fails its checksum"));
                }
            }
        }
        Ok(given)
    }

    pub fn read_to_end(mut self) -> Result<Vec<u8>> {
        let mut bytes = vec![0; self.buffer_size(16 << 20)];
        let mut filled = 0;
        while !self.finished {
            if filled == bytes.len() {
                bytes.resize(filled + filled / 2, 0);
            }
            filled += self.read(&mut bytes[filled..])?;
        }
        bytes.truncate(filled);
        Ok(bytes)
    }

    pub fn damaged(&self, how: &str) -> Error {
        Error::damaged(format!("its part {} {how}", self.name))
    }
}
