//! Why an operation was refused. REST, MCP and the web app all show these.

use crate::{Approval, Usage};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Also for what belongs to another account.
    #[error("There is no such {0}.")]
    NotFound(&'static str),
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    TooLarge(String),
    #[error("{message}")]
    Full { message: String, usage: Usage },
    #[error("The document has changed since it was read; it is now at revision {current}.")]
    Stale { current: i64 },
    #[error("{0}")]
    Conflict(&'static str),
    #[error("This idempotency key was already used for a different request.")]
    KeyReused,
    /// The clause says what the operation would do. Nothing has changed.
    #[error("This needs confirming, because it would {0}.")]
    NeedsConfirmation(String),
    #[error("The account's owner must first approve this at {}.", .0.url)]
    NeedsApproval(Box<Approval>),
    /// The clause says what an assistant asked to do.
    #[error("An assistant cannot {0}. The account's owner can.")]
    NotForAssistants(&'static str),
    #[error("This link has expired.")]
    Expired,
    #[error("This is shared with named people. Sign in to read it.")]
    SignInToRead,
    #[error("This is not shared with {0}.")]
    NotAReader(String),
    #[error("This link needs its password.")]
    Locked,
    #[error(transparent)]
    Conversion(#[from] tp_workers::Error),
    #[error(transparent)]
    Fetch(#[from] tp_fetch::Error),
    #[error(transparent)]
    Access(#[from] tp_access::Error),
    #[error(transparent)]
    Store(#[from] tp_store::Error),
    /// A fault of ours, not of the request.
    #[error("{0}")]
    Internal(String),
}

impl Error {
    pub fn invalid(sentence: impl Into<String>) -> Self {
        Self::Invalid(sentence.into())
    }
}

impl From<serde_json::Error> for Error {
    fn from(cause: serde_json::Error) -> Self {
        Self::Internal(format!("stored JSON is unreadable: {cause}"))
    }
}

impl From<tokio::task::JoinError> for Error {
    fn from(cause: tokio::task::JoinError) -> Self {
        Self::Internal(cause.to_string())
    }
}
