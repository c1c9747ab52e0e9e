//! Why a job gave no result.

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file's fault. Passing the deadline or the memory cap is `OverLimit`.
    #[error(transparent)]
    Conversion(#[from] tp_tree::Error),
    #[error("Too many conversions are waiting; try again in a moment.")]
    Busy,
    #[error("A conversion worker could not be started: {0}.")]
    Start(std::io::Error),
}

impl Error {
    pub(crate) fn crashed() -> Self {
        tp_tree::Error::Unsupported("the converter crashed on this file".into()).into()
    }
}
