//! Removes what has run out. Every lookup checks the time by itself, so nothing depends on a sweep being punctual.

use std::time::Duration;

use tp_store::sql;

use crate::{Access, Result, days, millis, now};

/// Each statement, and how long after its time a row is kept.
const SWEEPS: &[(&str, Duration)] = &[
    ("DELETE FROM throttles WHERE resets_at < $1", Duration::ZERO),
    ("DELETE FROM first_account_links WHERE expires_at < $1", Duration::ZERO),
    ("DELETE FROM account_links WHERE expires_at < $1", Duration::ZERO),
    ("DELETE FROM sign_ins WHERE expires_at < $1", Duration::ZERO),
    ("DELETE FROM access_tokens WHERE expires_at < $1", Duration::ZERO),
    ("DELETE FROM provider_visits WHERE expires_at < $1", Duration::ZERO),
    ("DELETE FROM mails WHERE created_at < $1", days(1)),
    // It stays so that a code's replay is recognised, and the connector page can say how far it got.
    ("DELETE FROM authorizations WHERE expires_at < $1", days(1)),
    ("DELETE FROM oauth_clients WHERE used = 0 AND created_at < $1", days(30)),
    // Left behind only if a node stopped in the middle of a rotation.
    (
        "UPDATE refresh_tokens SET salt = NULL WHERE salt IS NOT NULL AND rotated_at < $1",
        Duration::from_mins(1),
    ),
    (
        "UPDATE grants SET ended_at = expires_at, end_reason = 'expired' WHERE ended_at IS NULL AND expires_at < $1",
        Duration::ZERO,
    ),
    // An ended connection stays on the account page, which says why it ended.
    ("DELETE FROM grants WHERE ended_at < $1", days(30)),
];

impl Access {
    /// Any number of nodes may sweep at once.
    pub async fn sweep(&self) -> Result<()> {
        for &(text, kept) in SWEEPS {
            sql(text).bind(now() - millis(kept)).run(&self.store).await?;
        }
        Ok(())
    }
}
