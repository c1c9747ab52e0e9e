use crate::Error;

/// A refusal in OAuth's terms. Its message is the `error_description`.
#[derive(Debug, thiserror::Error)]
pub enum OAuthError {
    #[error("{0}")]
    InvalidRequest(String),
    #[error("{0}")]
    InvalidClient(String),
    #[error("{0}")]
    InvalidGrant(&'static str),
    #[error("The only resource here is {0}.")]
    InvalidTarget(String),
    #[error(
        "redirect_uris needs an HTTPS address, a loopback address or an app's scheme, without a fragment."
    )]
    InvalidRedirectUri,
    #[error("{0}")]
    InvalidClientMetadata(&'static str),
    #[error("response_type must be code.")]
    UnsupportedResponseType,
    #[error("grant_type must be authorization_code or refresh_token.")]
    UnsupportedGrantType,
    #[error("The user did not approve the connection.")]
    AccessDenied,
    /// A throttle or the database. Never `invalid_grant`, on which clients throw their tokens away.
    #[error(transparent)]
    Unavailable(#[from] Error),
}

impl OAuthError {
    pub fn code(&self) -> &'static str {
        match self {
            Self::InvalidRequest(_) => "invalid_request",
            Self::InvalidClient(_) => "invalid_client",
            Self::InvalidGrant(_) => "invalid_grant",
            Self::InvalidTarget(_) => "invalid_target",
            Self::InvalidRedirectUri => "invalid_redirect_uri",
            Self::InvalidClientMetadata(_) => "invalid_client_metadata",
            Self::UnsupportedResponseType => "unsupported_response_type",
            Self::UnsupportedGrantType => "unsupported_grant_type",
            Self::AccessDenied => "access_denied",
            Self::Unavailable(_) => "temporarily_unavailable",
        }
    }
}

impl From<tp_store::Error> for OAuthError {
    fn from(error: tp_store::Error) -> Self {
        Self::Unavailable(error.into())
    }
}
