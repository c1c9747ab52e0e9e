//! Who is asking, and what their credential allows.
//!
//! Only this crate makes a [`Caller`]. An operation that changes documents takes a [`Writer`] and one that
//! touches the account takes an [`Owner`], so a new route or tool cannot forget the check.

use std::ops::Deref;
use std::sync::Arc;

use crate::Account;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CredentialKind {
    /// A browser's cookie.
    SignIn,
    ApiKey,
    /// An assistant's OAuth grant.
    Connection,
    /// `tp mcp`, run by someone who can open the database.
    Local,
}

impl CredentialKind {
    pub(crate) const ALL: [Self; 4] = [Self::SignIn, Self::ApiKey, Self::Connection, Self::Local];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::SignIn => "sign-in",
            Self::ApiKey => "key",
            Self::Connection => "grant",
            Self::Local => "local",
        }
    }
}

/// Why a valid credential may not do something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Denied {
    #[error("This key or connection is read-only, so it cannot save, share or delete.")]
    ReadOnly,
    #[error("Only the account's owner can do this, signed in with a browser.")]
    NotSignedIn,
}

/// An account, and the live credential that was presented for it. Every caller may read the account's documents.
#[derive(Clone, Debug)]
pub struct Caller(Arc<Presented>);

#[derive(Debug)]
pub(crate) struct Presented {
    pub account: Account,
    pub kind: CredentialKind,
    pub id: String,
    pub name: String,
    pub read_only: bool,
    pub origin: String,
}

impl Caller {
    pub(crate) fn new(presented: Presented) -> Self {
        Self(Arc::new(presented))
    }

    pub fn account_id(&self) -> &str {
        &self.0.account.id
    }

    pub fn email(&self) -> &str {
        &self.0.account.email
    }

    /// Whether the address was confirmed, or entered by an administrator.
    pub fn is_verified(&self) -> bool {
        self.0.account.verified
    }

    /// An administrator's keys and connections have no more rights than anyone else's.
    pub fn is_admin(&self) -> bool {
        self.0.account.admin && self.kind() == CredentialKind::SignIn
    }

    /// The server's address as this caller knows it, such as `https://docs.example.com`. Links start with it.
    pub fn origin(&self) -> &str {
        &self.0.origin
    }

    /// What the account page calls the credential: the client of a connection, or the name of a key.
    pub fn credential_name(&self) -> &str {
        &self.0.name
    }

    pub fn kind(&self) -> CredentialKind {
        self.0.kind
    }

    /// Whether a model is acting, which a document's text could have misled.
    pub fn is_assistant(&self) -> bool {
        matches!(self.kind(), CredentialKind::Connection | CredentialKind::Local)
    }

    pub fn is_read_only(&self) -> bool {
        self.0.read_only
    }

    /// Names the credential without being one. [`Access::resume`](crate::Access::resume) takes it back.
    pub fn credential_id(&self) -> String {
        format!("{}:{}", self.kind().name(), self.row_id())
    }

    pub(crate) fn row_id(&self) -> &str {
        &self.0.id
    }

    pub fn writer(&self) -> Result<Writer, Denied> {
        if self.is_read_only() { Err(Denied::ReadOnly) } else { Ok(Writer(self.clone())) }
    }

    pub fn owner(&self) -> Result<Owner, Denied> {
        if self.kind() == CredentialKind::SignIn {
            self.writer().map(Owner)
        } else {
            Err(Denied::NotSignedIn)
        }
    }
}

/// Proof that the caller's credential may change documents.
#[derive(Clone, Debug)]
pub struct Writer(Caller);

impl Deref for Writer {
    type Target = Caller;

    fn deref(&self) -> &Caller {
        &self.0
    }
}

/// Proof that the caller signed in with a browser, and so may manage the account.
#[derive(Clone, Debug)]
pub struct Owner(Writer);

impl Deref for Owner {
    type Target = Writer;

    fn deref(&self) -> &Writer {
        &self.0
    }
}
