//! An open export: its pages, and the steps that turn each into Markdown.

use std::fs::File;
use std::io::{Read as _, Seek as _};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde::{Deserialize, Serialize};
use tp_convert::InputFormat;
use tp_tree::{Assets, Error, NoteKind, ReadOptions, Receipt, Result};

use crate::files::{self, Files, no_room};
use crate::index::Index;
use crate::links::Linker;
use crate::pages::{Draft, PageJob, Recipe};
use crate::plan::{self, Plan};
use crate::{manifest, paths};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    Notion,
    Confluence,
    Obsidian,
    Evernote,
    Textport,
    /// Any other zip of documents.
    #[default]
    Zip,
}

impl Source {
    pub fn name(self) -> &'static str {
        match self {
            Self::Notion => "notion",
            Self::Confluence => "confluence",
            Self::Obsidian => "obsidian",
            Self::Evernote => "evernote",
            Self::Textport => "textport",
            Self::Zip => "zip",
        }
    }
}

#[derive(Default)]
pub struct Page {
    pub title: String,
    /// The names of the folders above it, from the top.
    pub folders: Vec<String>,
    /// The same in every export of this page.
    pub key: String,
    /// What Textport's own export says about it.
    pub listed: Option<manifest::Document>,
    pub(crate) entry: usize,
    pub(crate) recipe: Recipe,
}

/// A page with its links mended.
pub struct Finished {
    pub markdown: String,
    /// Its pictures and attachments, by their targets in the text.
    pub files: Assets,
    pub receipt: Receipt,
    /// Whether it could not be converted. The text then says why, and links to the file.
    pub failed: bool,
}

/// What became of an export's files. The first is the sum of the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Counts {
    pub files: usize,
    pub pages: usize,
    pub attachments: usize,
    /// Settings, style sheets, indexes and second copies.
    pub skipped: usize,
    /// Files that no page leads to, or that could not be read. The receipt names them.
    pub left_out: usize,
}

pub struct Export {
    pub source: Source,
    /// For the folder that holds its pages.
    pub name: String,
    /// Parents before their children, in the source's order.
    pub pages: Vec<Page>,
    /// Folders to make even if no page lies in them.
    pub folders: Vec<Vec<String>>,
    pub(crate) files: Files,
    pub(crate) index: Index,
    pub(crate) used: Vec<AtomicBool>,
    skipped: Vec<bool>,
    receipt: Receipt,
}

/// Whether `file` holds many pages, as opposed to one document. Leaves it at its start.
pub fn is_export(mut file: &File) -> std::io::Result<bool> {
    let found = match head(file)? {
        head if head.starts_with("PK") => files::is_plain_zip(file.try_clone()?),
        head => is_evernote(&head),
    };
    file.rewind()?;
    Ok(found)
}

fn head(mut file: &File) -> std::io::Result<String> {
    let mut head = Vec::new();
    file.rewind()?;
    file.take(1024).read_to_end(&mut head)?;
    file.rewind()?;
    Ok(String::from_utf8_lossy(&head).into_owned())
}

fn is_evernote(head: &str) -> bool {
    let mut tags = head.trim_start_matches('\u{feff}').trim_start().split('<');
    tags.next() == Some("")
        && tags
            .find(|tag| !tag.starts_with(['?', '!']))
            .is_some_and(|tag| tag.starts_with("en-export"))
}

impl Export {
    /// Whether a file that begins so may be an export. [`is_export`] settles it.
    pub fn may_begin_with(head: &[u8]) -> bool {
        head.starts_with(b"PK")
            || is_evernote(&String::from_utf8_lossy(&head[..head.len().min(1024)]))
    }

    pub fn open(file: File, file_name: &str) -> Result<Self> {
        let name = plan::name_of(file_name);
        let plan = if is_evernote(&head(&file).map_err(no_room)?) {
            plan::of_notebook(file, name)?
        } else {
            plan::of_zip(Files::of_zip(file)?, name)?
        };
        let Plan { source, name, files, pages, folders, index, skipped: skipped_entries, receipt } =
            plan;
        if pages.is_empty() && source != Source::Textport {
            return Err(Error::Unsupported("it holds no page or document that can be read".into()));
        }
        let mut skipped: Vec<_> = files.entries.iter().map(|entry| entry.is_hidden()).collect();
        skipped_entries.into_iter().for_each(|entry| skipped[entry] = true);
        let used = files.entries.iter().map(|_| AtomicBool::new(false)).collect();
        Ok(Self { source, name, pages, folders, files, index, used, skipped, receipt })
    }

    /// Where each page goes in a folder of files.
    pub fn paths(&self, extension: &str) -> Vec<String> {
        let mut paths = paths::Paths::default();
        let path = |page: &Page| {
            let folder = paths.folder(&page.folders);
            paths.new_file(&folder, &page.title, extension)
        };
        self.pages.iter().map(path).collect()
    }

    /// The bytes of the page's file, for judging how much work it is.
    pub fn size(&self, page: usize) -> u64 {
        self.files.entries[self.pages[page].entry].size
    }

    pub fn job(&self, page: usize, options: ReadOptions) -> Result<PageJob> {
        let Page { title, entry, recipe, .. } = &self.pages[page];
        let entry = &self.files.entries[*entry];
        let (name, title) = (entry.name().into(), title.clone());
        Ok(PageJob { bytes: self.files.read(entry)?, name, title, recipe: recipe.clone(), options })
    }

    /// Mends the links of what [`PageJob::run`] gave. `link_to` gives the target for another page.
    pub fn finish(
        &self,
        page: usize,
        draft: Result<Draft>,
        link_to: &dyn Fn(usize) -> String,
    ) -> Finished {
        let linker = Linker::new(self, page, link_to);
        match draft {
            Ok(draft) => linker.finish(draft),
            Err(cause) => linker.fail(&cause),
        }
    }

    /// The name and the bytes of the document that a page is converted from. The pages of the
    /// note-taking programs have none.
    pub fn original(&self, page: usize) -> Option<(String, Vec<u8>)> {
        let page = &self.pages[page];
        let (name, entry) = match (&page.listed, &page.recipe) {
            (Some(listed), _) => {
                let original = listed.original.as_ref()?;
                (original.name.as_str(), self.index.file(&original.path)?)
            }
            (None, Recipe::Document) => (self.files.entries[page.entry].name(), page.entry),
            _ => return None,
        };
        let bytes = self.files.read(&self.files.entries[entry]).ok()?;
        self.used[entry].store(true, Relaxed);
        Some((name.into(), bytes))
    }

    /// The name of the page's file.
    pub fn file_name(&self, page: usize) -> &str {
        self.files.entries[self.pages[page].entry].name()
    }

    /// The folder in the export from which the page's links start.
    pub(crate) fn folder_of(&self, page: usize) -> &str {
        paths::split(&self.files.entries[self.pages[page].entry].path).0
    }

    /// The format of a page that is a document like any other.
    pub fn format(&self, page: usize) -> Option<InputFormat> {
        let Page { entry, recipe, .. } = &self.pages[page];
        let format = InputFormat::from_file_name(self.files.entries[*entry].name());
        format.filter(|_| matches!(recipe, Recipe::Document | Recipe::Markdown))
    }

    /// Adds a page's notes to those of the whole export, under the page's name.
    pub fn report(&self, page: usize, own: &Receipt, whole: &mut Receipt) {
        let Page { folders, title, .. } = &self.pages[page];
        for note in &own.notes {
            let place = folders.iter().chain([title]).map(String::as_str).collect::<Vec<_>>();
            whole.count(note.kind, &note.what, place.join("/"), note.count);
        }
    }

    /// Accounts for every file. Call it when all pages are finished.
    pub fn reconcile(&self, receipt: &mut Receipt) -> Counts {
        receipt.merge(self.receipt.clone());
        let mut counts = Counts { files: self.files.entries.len(), ..Counts::default() };
        let mut is_page = vec![false; counts.files];
        self.pages.iter().for_each(|page| is_page[page.entry] = true);
        for (index, entry) in self.files.entries.iter().enumerate() {
            if is_page[index] {
                counts.pages += 1;
            } else if self.used[index].load(Relaxed) {
                counts.attachments += 1;
            } else if self.skipped[index] {
                counts.skipped += 1;
            } else {
                counts.left_out += 1;
                receipt.note(
                    NoteKind::Dropped,
                    "files that no page shows or links to",
                    &entry.path,
                );
            }
        }
        counts
    }
}
