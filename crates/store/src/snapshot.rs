//! Copies of a SQLite database as one file, taken while others write to it.

use std::path::Path;

use rusqlite::{Connection, OpenFlags};

use crate::sqlite::{create_private, off_thread};
use crate::{Error, Result, Store, sql};

const COPY_INTO: &str = "VACUUM INTO $1";

impl Store {
    /// Writes a SQLite store to `file`, which is private and appears whole or not at all.
    pub async fn snapshot(&self, file: &Path) -> Result<()> {
        let unwritable = |cause| Error::File { path: file.display().to_string(), cause };
        let whole = std::path::absolute(file).map_err(unwritable)?;
        let folder = whole.parent().unwrap_or(&whole);
        let partial = tempfile::Builder::new().suffix(".partial").tempfile_in(folder);
        let partial = partial.map_err(unwritable)?;
        sql(COPY_INTO).bind(partial.path().to_string_lossy().as_ref()).run(self).await?;
        partial.as_file().sync_all().map_err(unwritable)?;
        partial.persist(&whole).map_err(|failure| unwritable(failure.error))?;
        #[cfg(unix)]
        std::fs::File::open(folder).and_then(|folder| folder.sync_all()).map_err(unwritable)?;
        Ok(())
    }

    /// Opens and migrates a copy of `snapshot` in the empty `folder`. The snapshot is only read.
    pub async fn from_snapshot(snapshot: &Path, folder: &Path) -> Result<Self> {
        let (snapshot, copy) = (snapshot.to_owned(), create_private(folder)?);
        off_thread(move || {
            let source = Connection::open_with_flags(snapshot, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
            Ok(source.execute(COPY_INTO, [copy.to_string_lossy()])?)
        })
        .await?;
        Self::sqlite_alone(folder).await
    }
}
