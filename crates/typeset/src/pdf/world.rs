//! All that typst can see: one source, the document's pictures and the chosen fonts. No files, packages or clock.

use std::collections::HashMap;
use std::sync::LazyLock;

use typst::diag::{FileError, FileResult};
use typst::foundations::{Bytes, Datetime, Duration, Smart};
use typst::syntax::{FileId, RootedPath, Source, VirtualPath, VirtualRoot};
use typst::text::{Font, FontBook};
use typst::utils::LazyHash;
use typst::{Library, LibraryExt, WorldExt};
use typst_layout::PagedDocument;
use typst_pdf::PdfOptions;

/// Tags serve screen readers, and cost as much time and memory as the rest, so long documents go without.
const MAX_TAGGED_PAGES: usize = 100;

static LIBRARY: LazyLock<LazyHash<Library>> = LazyLock::new(|| LazyHash::new(Library::default()));

pub struct Failure {
    pub cause: String,
    /// Where in the body's source the errors lie.
    pub offsets: Vec<usize>,
}

pub fn compile(source: super::Source<'_>) -> Result<Vec<u8>, Failure> {
    let preamble = source.preamble();
    let fonts: Vec<_> = source.fonts.all().collect();
    let files = source
        .files
        .into_iter()
        .enumerate()
        .filter_map(|(index, bytes)| Some((file_id(index)?, bytes)));
    let world = World {
        main: Source::detached(format!("{preamble}{}", source.out)),
        files: files.collect(),
        book: LazyHash::new(FontBook::from_fonts(fonts.iter().copied())),
        fonts,
    };
    let pdf = typst::compile::<PagedDocument>(&world).output.and_then(|document| {
        let tagged = document.pages().len() <= MAX_TAGGED_PAGES;
        typst_pdf::pdf(
            &document,
            &PdfOptions {
                creator: Smart::Custom(Some("Textport".into())),
                tagged,
                ..PdfOptions::default()
            },
        )
    });
    pdf.map_err(|errors| {
        let offsets = errors
            .iter()
            .filter_map(|error| world.range(error.span)?.start.checked_sub(preamble.len()));
        Failure {
            cause: errors.first().map(|error| error.message.to_string()).unwrap_or_default(),
            offsets: offsets.collect(),
        }
    })
}

/// Pictures are named by number, because typst never forgets a name.
fn file_id(index: usize) -> Option<FileId> {
    Some(RootedPath::new(VirtualRoot::Project, VirtualPath::new(index.to_string()).ok()?).intern())
}

struct World {
    main: Source,
    files: HashMap<FileId, Bytes>,
    book: LazyHash<FontBook>,
    fonts: Vec<&'static Font>,
}

impl typst::World for World {
    fn library(&self) -> &LazyHash<Library> {
        &LIBRARY
    }

    fn book(&self) -> &LazyHash<FontBook> {
        &self.book
    }

    fn main(&self) -> FileId {
        self.main.id()
    }

    fn source(&self, id: FileId) -> FileResult<Source> {
        (id == self.main.id()).then(|| self.main.clone()).ok_or(FileError::AccessDenied)
    }

    fn file(&self, id: FileId) -> FileResult<Bytes> {
        self.files.get(&id).cloned().ok_or(FileError::AccessDenied)
    }

    fn font(&self, index: usize) -> Option<Font> {
        self.fonts.get(index).copied().cloned()
    }

    fn today(&self, _offset: Option<Duration>) -> Option<Datetime> {
        None
    }
}
