//! A zip archive in memory, with parts found by name.

use std::cell::RefCell;
use std::io::Cursor;

use percent_encoding::percent_decode;
use rustc_hash::FxHashMap;
use tp_tree::{Error, Result};
use zip::{CompressionMethod, ZipArchive};

use crate::Xml;
use crate::part::{Part, Unpacker};

/// Any number of parts may be open at once. Together they may unpack to `MAX_UNPACKED_BYTES`.
pub struct Package<'a> {
    bytes: &'a [u8],
    archive: RefCell<ZipArchive<Cursor<&'a [u8]>>>,
    index: FxHashMap<Vec<u8>, usize>,
    unpacker: Unpacker,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| not_a_zip(bytes))?;
        let index = archive.file_names_raw().map(key).zip(0..).collect();
        Ok(Self { bytes, archive: RefCell::new(archive), index, unpacker: Unpacker::default() })
    }

    /// Opens a package that this one holds. The two share one limit.
    pub fn with_inner<T>(
        &self,
        bytes: &[u8],
        read: impl FnOnce(&Package) -> Result<T>,
    ) -> Result<T> {
        let inner = Package::open(bytes)?;
        inner.unpacker.unpacked.set(self.unpacker.unpacked.get());
        let result = read(&inner);
        self.unpacker.unpacked.set(inner.unpacker.unpacked.get());
        result
    }

    /// Every entry's name as stored, in the archive's order.
    pub fn names(&self) -> Vec<String> {
        self.archive
            .borrow()
            .file_names_raw()
            .map(|name| String::from_utf8_lossy(name).into())
            .collect()
    }

    pub fn has(&self, name: &str) -> bool {
        self.index.contains_key(&key(name.as_bytes()))
    }

    /// A whole part, or `None` where there is none of that name.
    pub fn bytes(&self, name: &str) -> Result<Option<Vec<u8>>> {
        self.part(name)?.map(Part::read_to_end).transpose()
    }

    /// A cursor over a part that the format requires.
    pub fn xml(&self, name: &str) -> Result<Xml<'_>> {
        self.optional_xml(name)?
            .ok_or_else(|| Error::damaged(format!("its part {name} is missing")))
    }

    /// An empty part counts as absent.
    pub fn optional_xml(&self, name: &str) -> Result<Option<Xml<'_>>> {
        Ok(self.part(name)?.filter(|part| !part.is_empty()).map(Xml::over))
    }

    fn part(&self, name: &str) -> Result<Option<Part<'_>>> {
        let Some(&index) = self.index.get(&key(name.as_bytes())) else { return Ok(None) };
        let mut archive = self.archive.borrow_mut();
        let entry = archive.by_index_raw(index).map_err(Error::damaged)?;
        if entry.encrypted() {
            return Err(Error::Encrypted);
        }
        let deflated = match entry.compression() {
            CompressionMethod::Stored => false,
            CompressionMethod::Deflated => true,
            _ => {
                return Err(Error::Unsupported(format!(
                    "its part {name} is packed by a method other than Deflate"
                )));
            }
        };
        let packed = entry
            .data_start()
            .and_then(|start| self.bytes.get(usize::try_from(start).ok()?..))
            .and_then(|rest| rest.get(..usize::try_from(entry.compressed_size()).ok()?))
            .ok_or_else(|| Error::damaged(format!("its part {name} is incomplete")))?;
        self.unpacker.open(name, packed, deflated, entry.size(), entry.crc32()).map(Some)
    }
}

/// Producers disagree on letter case, the leading slash, the separator and percent-escapes.
fn key(name: &[u8]) -> Vec<u8> {
    let mut key = std::borrow::Cow::from(percent_decode(name)).into_owned();
    for byte in &mut key {
        *byte = if *byte == b'\\' { b'/' } else { byte.to_ascii_lowercase() };
    }
    key.drain(..key.iter().take_while(|byte| **byte == b'/').count());
    key
}

fn not_a_zip(bytes: &[u8]) -> Error {
    // Office wraps a password-protected package in a compound file.
    let stream: Vec<u8> = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
    if bytes.starts_with(b"\xD0\xCF\x11\xE0") && memchr::memmem::find(bytes, &stream).is_some() {
        Error::Encrypted
    } else if bytes.starts_with(b"PK") {
        Error::damaged("the end of its zip archive is missing")
    } else {
        Error::damaged("it is not a zip archive")
    }
}
