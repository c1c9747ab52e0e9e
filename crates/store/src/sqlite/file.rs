//! The database's file.

use std::path::{Path, PathBuf};

use crate::{Error, Result};

const SQLITE_FILE: &str = "textport.db";

/// Returns the database's file. SQLite gives its side files the same permissions, so an existing
/// shared folder leaks nothing either.
pub fn create_private(folder: &Path) -> Result<PathBuf> {
    let file = folder.join(SQLITE_FILE);
    let mut folders = std::fs::DirBuilder::new();
    let mut files = std::fs::OpenOptions::new();
    #[cfg(unix)]
    {
        std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
        std::os::unix::fs::OpenOptionsExt::mode(&mut files, 0o600);
    }
    let unusable = |cause| Error::Folder { path: folder.display().to_string(), cause };
    folders.recursive(true).create(folder).map_err(unusable)?;
    // Opening and closing an existing database would drop the locks that this process holds on it.
    match files.write(true).create_new(true).open(&file) {
        Err(error) if error.kind() != std::io::ErrorKind::AlreadyExists => Err(unusable(error)),
        _ => Ok(file),
    }
}
