//! The only places on this computer where a local assistant may read and write files.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, ErrorKind, Write as _};
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use tp_library::{Input, text};
use tp_tree::Asset;

use crate::api::MAX_UPLOAD_BYTES;

/// With their links resolved. A relative path starts at the first.
#[derive(Clone)]
pub struct Folders(Vec<PathBuf>);

impl Folders {
    pub fn new(folders: impl IntoIterator<Item = PathBuf>) -> Self {
        Self(folders.into_iter().filter_map(|folder| folder.canonicalize().ok()).collect())
    }

    /// A Markdown file brings the pictures that it shows.
    pub fn read(&self, typed: &str) -> io::Result<Input> {
        let path = self.inside(&self.start()?.join(typed))?;
        let mut room = MAX_UPLOAD_BYTES as u64;
        let bytes = read_within(&path, &mut room)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut pictures: Vec<(String, Vec<u8>)> = Vec::new();
        let markdown = str::from_utf8(&bytes).ok().filter(|_| tp_library::title_of(&name) != name);
        let markdown = markdown.unwrap_or_default();
        let targets = text::picture_targets(markdown).into_iter().map(|range| &markdown[range]);
        for target in targets.collect::<BTreeSet<_>>() {
            let beside = path.with_file_name(&*percent_decode_str(target).decode_utf8_lossy());
            let Some(beside) = self.inside(&beside).ok().filter(|path| path.is_file()) else {
                continue;
            };
            // Only pictures, so that a document cannot pull in other files.
            let picture = Asset::from(read_within(&beside, &mut room)?);
            if picture.is_viewable() {
                pictures.push((target.into(), picture.bytes));
            }
        }
        Ok(Input { pictures, ..Input::bytes(name, bytes) })
    }

    /// Never overwrites. Where `typed` is a folder or nothing, the file gets a free name like `name`.
    pub fn write(&self, typed: Option<&str>, name: &str, bytes: &[u8]) -> io::Result<PathBuf> {
        let target = self.start()?.join(typed.unwrap_or_default());
        let path = match (target.parent(), target.file_name()) {
            (Some(parent), Some(own)) if !target.is_dir() => self.inside(parent)?.join(own),
            _ => {
                let folder = self.inside(&target)?;
                let name = name.replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|'], "-");
                let name = name.trim_start_matches('.');
                let (stem, extension) = name.rsplit_once('.').unwrap_or(("document", name));
                let mut path = folder.join(format!("{stem}.{extension}"));
                for number in 2.. {
                    if path.symlink_metadata().is_err() {
                        break;
                    }
                    path = folder.join(format!("{stem} ({number}).{extension}"));
                }
                path
            }
        };
        // `create_new` follows no link.
        let mut file = File::create_new(&path).map_err(|cause| match cause.kind() {
            ErrorKind::AlreadyExists => io::Error::other("it exists, so choose another name"),
            _ => cause,
        })?;
        file.write_all(bytes).map(|()| path)
    }

    fn start(&self) -> io::Result<&Path> {
        self.0.first().map(PathBuf::as_path).ok_or_else(|| {
            io::Error::other("no folder is open to Textport. The user can name some: tp mcp FOLDER")
        })
    }

    /// The same refusal whether or not something outside exists.
    fn inside(&self, path: &Path) -> io::Result<PathBuf> {
        let is_open = |path: &PathBuf| self.0.iter().any(|folder| path.starts_with(folder));
        path.canonicalize().ok().filter(is_open).ok_or_else(|| {
            let open: Vec<_> = self.0.iter().map(|folder| folder.to_string_lossy()).collect();
            io::Error::other(format!("it is not in the open folders: {}", open.join(", ")))
        })
    }
}

fn read_within(path: &Path, room: &mut u64) -> io::Result<Vec<u8>> {
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    *room = room.checked_sub(metadata.len()).ok_or_else(|| {
        io::Error::other(format!("a file may have {} MB", MAX_UPLOAD_BYTES >> 20))
    })?;
    std::fs::read(path)
}
