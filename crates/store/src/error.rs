//! Why the database gave no answer.

use rusqlite::ffi;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the database failed: {0}")]
    Sqlite(rusqlite::Error),
    #[error("the database failed: {0}")]
    Postgres(sqlx::Error),
    #[error("the database failed: {0}")]
    Unavailable(&'static str),
    #[error("the database's answer does not fit: {0}")]
    Unexpected(String),
    #[error("the data folder {path} cannot be used: {cause}")]
    Folder { path: String, cause: std::io::Error },
    #[error("{path} cannot be written: {cause}")]
    File { path: String, cause: std::io::Error },
    #[error("the database is in use; stop the server first")]
    InUse,
    #[error("the table {0} cannot be copied")]
    Uncopyable(String),
    #[error("the database address must begin with postgres://")]
    Address,
    #[error(
        "the database has schema version {found}, and this Textport knows only up to {known}; upgrade Textport"
    )]
    Newer { found: i64, known: i64 },
}

/// The cause is part of the message and not a `source`, or it would be printed twice.
impl From<rusqlite::Error> for Error {
    fn from(cause: rusqlite::Error) -> Self {
        Self::Sqlite(cause)
    }
}

impl From<sqlx::Error> for Error {
    fn from(cause: sqlx::Error) -> Self {
        Self::Postgres(cause)
    }
}

const POSTGRES_DUPLICATE: &str = "23505";
const POSTGRES_DISK_FULL: &str = "53100";

impl Error {
    /// Whether a unique index refused the row.
    pub fn is_duplicate(&self) -> bool {
        self.is_sqlite(&[ffi::SQLITE_CONSTRAINT_UNIQUE, ffi::SQLITE_CONSTRAINT_PRIMARYKEY])
            || self.is_postgres(POSTGRES_DUPLICATE)
    }

    pub fn is_disk_full(&self) -> bool {
        self.is_sqlite(&[ffi::SQLITE_FULL, ffi::SQLITE_IOERR_SHMSIZE])
            || self.is_postgres(POSTGRES_DISK_FULL)
    }

    pub(crate) fn is_locked(&self) -> bool {
        self.is_sqlite(&[ffi::SQLITE_BUSY])
    }

    fn is_sqlite(&self, codes: &[i32]) -> bool {
        let Self::Sqlite(error) = self else { return false };
        error.sqlite_extended_error_code().is_some_and(|code| codes.contains(&code))
    }

    fn is_postgres(&self, code: &str) -> bool {
        let Self::Postgres(sqlx::Error::Database(error)) = self else { return false };
        error.code().as_deref() == Some(code)
    }
}
