//! Why the database gave no answer.

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the database failed: {0}")]
    Database(sqlx::Error),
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
impl From<sqlx::Error> for Error {
    fn from(cause: sqlx::Error) -> Self {
        Self::Database(cause)
    }
}

const SQLITE_BUSY: &str = "5";
const SQLITE_FULL: &str = "13";
const SQLITE_IOERR_SHMSIZE: &str = "4874";
const POSTGRES_DISK_FULL: &str = "53100";

impl Error {
    /// Whether a unique index refused the row.
    pub fn is_duplicate(&self) -> bool {
        matches!(self, Self::Database(sqlx::Error::Database(error)) if error.is_unique_violation())
    }

    pub fn is_disk_full(&self) -> bool {
        self.has_code(&[SQLITE_FULL, SQLITE_IOERR_SHMSIZE, POSTGRES_DISK_FULL])
    }

    pub(crate) fn is_locked(&self) -> bool {
        self.has_code(&[SQLITE_BUSY])
    }

    fn has_code(&self, codes: &[&str]) -> bool {
        let Self::Database(sqlx::Error::Database(error)) = self else { return false };
        error.code().is_some_and(|code| codes.contains(&code.as_ref()))
    }
}
