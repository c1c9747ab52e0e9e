//! Why a conversion gave no result.

use serde::{Deserialize, Serialize};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Each shows as one sentence that names the cause. The payloads are clauses with no full stop.
#[derive(Clone, Debug, PartialEq, thiserror::Error, Serialize, Deserialize)]
pub enum Error {
    #[error("The file is encrypted; save a copy without the password and convert that.")]
    Encrypted,
    #[error("The file is damaged or cut short: {0}.")]
    Damaged(String),
    #[error("This cannot be converted: {0}.")]
    Unsupported(String),
    #[error("The document is over a limit: {0}.")]
    OverLimit(String),
}

impl Error {
    pub fn damaged(cause: impl std::fmt::Display) -> Self {
        Self::Damaged(cause.to_string().trim_end_matches('.').into())
    }

    /// A stable name for programs.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Encrypted => "encrypted",
            Self::Damaged(_) => "damaged",
            Self::Unsupported(_) => "unsupported",
            Self::OverLimit(_) => "over_limit",
        }
    }
}
