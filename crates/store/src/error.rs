//! Why the database gave no answer.

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the database failed: {0}")]
    Database(#[from] sqlx::Error),
    #[error("the data folder {path} cannot be used: {cause}")]
    Folder { path: String, cause: std::io::Error },
    #[error("the database address must begin with postgres://")]
    Address,
    #[error(
        "the database has schema version {found}, and this Textport knows only up to {known}; upgrade Textport"
    )]
    Newer { found: i64, known: i64 },
}

impl Error {
    /// Whether a unique index refused the row.
    pub fn is_duplicate(&self) -> bool {
        matches!(self, Self::Database(sqlx::Error::Database(error)) if error.is_unique_violation())
    }
}
