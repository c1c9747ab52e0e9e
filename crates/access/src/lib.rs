//! Accounts, sign-ins, API keys and the OAuth rules. Every credential ends as a [`Caller`].

mod accounts;
mod caller;
mod error;
mod gate;
mod keys;
mod links;
mod members;
pub mod oauth;
pub mod outbox;
mod own_account;
pub mod password;
pub mod provider;
mod registration;
pub mod secret;
mod sign_in;
mod sweep;
mod text;
mod throttle;

use std::time::Duration;

use tp_store::{Store, sql};

pub use self::accounts::Account;
pub use self::caller::{Caller, CredentialKind, Denied, Owner, Writer};
pub use self::error::{Error, Result};
pub use self::keys::{ApiKey, NewKey};
pub use self::links::{AccountLink, LinkPurpose};
pub use self::members::{Member, Standing};
pub use self::own_account::{Leaving, SignIn};
pub use self::registration::Registration;
pub use self::sign_in::SIGN_IN_LIFE;
pub use self::text::{is_invisible, normal_email};
pub use self::throttle::{Allowance, network_of};

/// The operations on accounts and credentials. All state is in the database.
#[derive(Clone)]
pub struct Access {
    store: Store,
}

impl Access {
    pub fn new(store: Store) -> Self {
        Self { store }
    }

    /// Succeeds while the database answers.
    pub async fn ping(&self) -> Result<()> {
        sql("SELECT 1").optional(&self.store).await?;
        Ok(())
    }
}

pub const fn days(count: u64) -> Duration {
    Duration::from_hours(24 * count)
}

/// Times are stored as milliseconds since 1970.
fn now() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}

fn millis(duration: Duration) -> i64 {
    i64::try_from(duration.as_millis()).unwrap_or(i64::MAX)
}

/// An id for any row.
pub fn new_id() -> String {
    uuid::Uuid::new_v4().to_string()
}
