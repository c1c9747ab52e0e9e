//! The files of an export, wherever their bytes lie: in its zip, in zips inside that, or in a spool.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write as _};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tp_tree::{Error, Result};
use unicode_normalization::UnicodeNormalization as _;
use zip::ZipArchive;

/// As downloaded.
pub const MAX_EXPORT_BYTES: u64 = 2 << 30;
/// One page or attachment, which is held in memory.
pub const MAX_FILE_BYTES: u64 = 100 << 20;
const MAX_UNPACKED_BYTES: u64 = 8 << 30;
/// All lists of files together, which take several times this in memory.
const MAX_DIRECTORY_BYTES: u64 = 64 << 20;
const MAX_VOLUMES: usize = 200;
const MAX_ZIP_DEPTH: usize = 3;

pub type Zip = ZipArchive<Metered<BufReader<File>>>;

#[derive(Clone)]
pub struct Entry {
    /// With `/` between its parts.
    pub path: String,
    pub size: u64,
    place: Place,
}

#[derive(Clone, Copy)]
enum Place {
    Zip { volume: usize, index: usize },
    Spool { offset: u64 },
}

impl Entry {
    pub fn name(&self) -> &str {
        crate::paths::split(&self.path).1
    }

    pub fn has_extension(&self, wanted: &str) -> bool {
        self.name().rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(wanted))
    }

    /// Settings, and what systems leave in folders.
    pub fn is_hidden(&self) -> bool {
        let is_litter = |part: &str| matches!(part, "__MACOSX" | "Thumbs.db" | "desktop.ini");
        self.path
            .split('/')
            .any(|part| part.starts_with('.') || part.starts_with("~$") || is_litter(part))
    }
}

#[derive(Default)]
pub struct Files {
    pub entries: Vec<Entry>,
    volumes: Vec<Mutex<Zip>>,
    spool: Mutex<Option<File>>,
    unpacked: u64,
    listed: u64,
}

impl Files {
    pub fn of_zip(file: File) -> Result<Self> {
        let mut files = Self::default();
        files.add_zip(file, "", 1)?;
        Ok(files)
    }

    /// A zip of nothing but zips is a wrapper around the parts of one export. Any other zip inside
    /// is an attachment.
    fn add_zip(&mut self, file: File, prefix: &str, depth: usize) -> Result<()> {
        let entries = self.list(file, prefix)?;
        let shown: Vec<_> = entries.iter().filter(|entry| !entry.is_hidden()).collect();
        let is_wrapper = !shown.is_empty() && shown.iter().all(|entry| entry.has_extension("zip"));
        if depth == MAX_ZIP_DEPTH || !is_wrapper {
            self.entries.extend(entries);
            return Ok(());
        }
        for entry in &shown {
            let stands_alone = shown.len() > 1 && !entry.name().contains("Part-");
            let own = format!("{}/", &entry.path[..entry.path.len() - ".zip".len()]);
            let file = self.unpack(entry)?;
            self.add_zip(file, if stands_alone { &own } else { prefix }, depth + 1)?;
        }
        Ok(())
    }

    fn list(&mut self, file: File, prefix: &str) -> Result<Vec<Entry>> {
        if self.volumes.len() == MAX_VOLUMES {
            return Err(Error::OverLimit(format!("it holds more than {MAX_VOLUMES} archives")));
        }
        let (mut zip, listed) = open_zip(file, MAX_DIRECTORY_BYTES - self.listed)?;
        self.listed += listed;
        let mut entries = Vec::with_capacity(zip.len());
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index).map_err(Error::damaged)?;
            if entry.encrypted() {
                return Err(Error::Encrypted);
            }
            // Many programs write UTF-8 and do not set the flag that says so.
            let name = match str::from_utf8(entry.name_raw()) {
                Ok(name) => name.nfc().collect(),
                Err(_) => entry.name().map_err(Error::damaged)?.into_owned(),
            };
            let path = crate::paths::resolve("", &format!("{prefix}{}", name.replace('\\', "/")));
            if entry.is_file() && !path.is_empty() {
                // A reader stops at the declared size, so this bounds what can inflate.
                self.unpacked = self.unpacked.saturating_add(entry.size());
                let place = Place::Zip { volume: self.volumes.len(), index };
                entries.push(Entry { path, size: entry.size(), place });
            }
        }
        if self.unpacked > MAX_UNPACKED_BYTES {
            let limit = MAX_UNPACKED_BYTES >> 30;
            return Err(Error::OverLimit(format!("it unpacks to more than {limit} GB")));
        }
        self.volumes.push(Mutex::new(zip));
        entries.sort_by(|one, other| one.path.cmp(&other.path));
        Ok(entries)
    }

    /// Keeps bytes that were taken out of a larger file, and returns their entry's index.
    pub fn add(&mut self, path: String, bytes: &[u8]) -> Result<usize> {
        let entry = self.keep(path, bytes)?;
        self.entries.push(entry);
        Ok(self.entries.len() - 1)
    }

    pub fn keep(&self, path: String, bytes: &[u8]) -> Result<Entry> {
        let mut spool = lock(&self.spool);
        let file = match &mut *spool {
            Some(file) => file,
            none => none.insert(tempfile::tempfile().map_err(no_room)?),
        };
        let offset = file.seek(SeekFrom::End(0)).map_err(no_room)?;
        file.write_all(bytes).map_err(no_room)?;
        Ok(Entry { path, size: bytes.len() as u64, place: Place::Spool { offset } })
    }

    pub fn read(&self, entry: &Entry) -> Result<Vec<u8>> {
        if entry.size > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            return Err(Error::OverLimit(format!("it is larger than {limit} MB")));
        }
        let mut bytes = Vec::with_capacity(entry.size as usize);
        self.copy(entry, u64::MAX, &mut bytes)?;
        Ok(bytes)
    }

    /// The text of the first `length` bytes, or nothing if they are damaged.
    pub fn head(&self, entry: &Entry, length: u64) -> String {
        let mut bytes = Vec::new();
        let _reported_when_read = self.copy(entry, length, &mut bytes);
        String::from_utf8_lossy(&bytes).into_owned()
    }

    pub fn unpack(&self, entry: &Entry) -> Result<File> {
        let mut file = tempfile::tempfile().map_err(no_room)?;
        self.copy(entry, u64::MAX, &mut file)?;
        file.rewind().map_err(no_room)?;
        Ok(file)
    }

    fn copy(&self, entry: &Entry, most: u64, out: &mut impl io::Write) -> Result<()> {
        let copied = match entry.place {
            Place::Zip { volume, index } => {
                let mut zip = lock(&self.volumes[volume]);
                let packed = zip.by_index(index).map_err(Error::damaged)?;
                // One byte more reaches the end, where the checksum is compared.
                io::copy(&mut packed.take(most.min(entry.size + 1)), out)
            }
            Place::Spool { offset } => lock(&self.spool).as_mut().map_or(Ok(0), |file| {
                file.seek(SeekFrom::Start(offset))?;
                io::copy(&mut file.take(most.min(entry.size)), out)
            }),
        };
        match copied.map_err(Error::damaged)? {
            copied if copied > entry.size => Err(Error::damaged("a file is larger than it says")),
            _ => Ok(()),
        }
    }
}

/// The archive, and how many bytes its list of files took.
fn open_zip(file: File, most: u64) -> Result<(Zip, u64)> {
    let allowance = Arc::new(AtomicU64::new(most));
    let zip =
        ZipArchive::new(Metered { inner: BufReader::new(file), allowance: allowance.clone() });
    match (zip, allowance.swap(u64::MAX, Relaxed)) {
        (_, 0) => Err(Error::OverLimit(format!(
            "its list of files is larger than {} MB",
            MAX_DIRECTORY_BYTES >> 20
        ))),
        (Err(_), _) => Err(Error::damaged("the end of its zip archive is missing")),
        (Ok(zip), left) => Ok((zip, most - left)),
    }
}

/// Whether a zip has none of the parts that mark an Office, OpenDocument, EPUB or iWork file.
pub fn is_plain_zip(file: File) -> bool {
    const MARKS: [&str; 5] = [
        "[Content_Types].xml",
        "word/document.xml",
        "mimetype",
        "META-INF/container.xml",
        "Index/Document.iwa",
    ];
    match open_zip(file, MAX_DIRECTORY_BYTES) {
        Ok((zip, _)) => MARKS.iter().all(|mark| zip.index_for_name(mark).is_none()),
        Err(error) => matches!(error, Error::OverLimit(_)),
    }
}

/// Ends early once its allowance is spent, so that a parser cannot gather without bound.
pub struct Metered<R> {
    pub inner: R,
    pub allowance: Arc<AtomicU64>,
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = (&mut self.inner).take(self.allowance.load(Relaxed)).read(buffer)?;
        self.allowance.fetch_sub(count as u64, Relaxed);
        Ok(count)
    }
}

impl<R: Seek> Seek for Metered<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.inner.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.inner.stream_position()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn no_room(cause: io::Error) -> Error {
    Error::Unsupported(format!("its temporary file could not be used ({cause})"))
}
