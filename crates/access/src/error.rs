use std::time::Duration;

use crate::{keys, password};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("That is not an e-mail address. It should look like name@example.com.")]
    BadEmail,
    #[error("An account with that e-mail address already exists.")]
    EmailTaken,
    #[error(
        "A password needs between {} and {} characters.",
        password::SHORTEST,
        password::LONGEST
    )]
    PasswordLength,
    #[error("The e-mail address or the password is wrong.")]
    WrongPassword,
    #[error("That is not your current password.")]
    NotYourPassword,
    #[error("Only an administrator can do this.")]
    NotAdmin,
    #[error("The server needs an administrator. Make someone else one first.")]
    NeedsAnotherAdmin,
    #[error("There is no account for {0}.")]
    NoSuchAccount(String),
    #[error("The account of {0} is disabled.")]
    Disabled(String),
    #[error("There are several accounts. Choose one with --user EMAIL.")]
    SeveralAccounts,
    #[error("This link has expired or was already used.")]
    DeadLink,
    #[error("An account can have {} API keys. Revoke one first.", keys::MOST_KEYS)]
    TooManyKeys,
    #[error("Too many attempts. Try again in {} seconds.", .retry_after.as_secs())]
    Throttled { retry_after: Duration },
    #[error(transparent)]
    Store(#[from] tp_store::Error),
}
