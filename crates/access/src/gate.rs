//! From a presented credential to a [`Caller`]: one indexed read, and a write at most once a minute.

use std::time::Duration;

use tp_store::{Row, sql};

use crate::caller::{CredentialKind, Presented};
use crate::{Access, Account, Caller, Result, keys, millis, now, secret};

pub(crate) const LOCAL_NAME: &str = "tp mcp";

/// How stale "last used" may be.
const LAST_USE_PRECISION: Duration = Duration::from_mins(1);

/// A query for the live credential `c` of an enabled account. `$1` finds it and `$2` is the time.
macro_rules! live {
    ($name_and_rights:literal, $from:literal, $condition:literal) => {
        concat!(
            "SELECT c.id, c.account_id, c.last_used_at, a.email, a.admin, a.verified, ",
            $name_and_rights,
            " FROM ",
            $from,
            " JOIN accounts a ON a.id = c.account_id WHERE a.disabled = 0 AND ",
            $condition
        )
    };
}

impl Access {
    pub async fn caller_by_cookie(&self, cookie: &str, origin: &str) -> Result<Option<Caller>> {
        let text = live!(
            "'' AS name, 0 AS read_only",
            "sign_ins c",
            "c.token_hash = $1 AND c.expires_at > $2"
        );
        let row = sql(text).bind(secret::hash(cookie)).bind(now()).optional(&self.store).await?;
        self.admit(row, CredentialKind::SignIn, origin).await
    }

    /// Takes an API key or a connector's access token.
    pub async fn caller_by_bearer(&self, token: &str, origin: &str) -> Result<Option<Caller>> {
        if !token.starts_with(keys::PREFIX) {
            return self.caller_by_access_token(token, origin).await;
        }
        let text = live!(
            "c.name, c.read_only",
            "api_keys c",
            "c.token_hash = $1 AND (c.expires_at IS NULL OR c.expires_at > $2)"
        );
        let row = sql(text).bind(secret::hash(token)).bind(now()).optional(&self.store).await?;
        self.admit(row, CredentialKind::ApiKey, origin).await
    }

    /// Takes only a token that this origin issued to a connector. Its grant is checked every time.
    pub async fn caller_by_access_token(
        &self,
        token: &str,
        origin: &str,
    ) -> Result<Option<Caller>> {
        let text = live!(
            "c.client_name AS name, c.read_only",
            "access_tokens t JOIN grants c ON c.id = t.grant_id",
            "t.token_hash = $1 AND t.expires_at > $2 AND c.ended_at IS NULL AND c.origin = $3"
        );
        let row = sql(text)
            .bind(secret::hash(token))
            .bind(now())
            .bind(origin)
            .optional(&self.store)
            .await?;
        self.admit(row, CredentialKind::Connection, origin).await
    }

    /// The caller behind a stored [`Caller::credential_id`], while that credential lives. This is for links and
    /// jobs that act later. The id is no secret, so it must never come from a request.
    pub async fn resume(&self, credential_id: &str, origin: &str) -> Result<Option<Caller>> {
        let (name, id) = credential_id.split_once(':').unwrap_or_default();
        let Some(kind) = CredentialKind::ALL.into_iter().find(|kind| kind.name() == name) else {
            return Ok(None);
        };
        let text = match kind {
            CredentialKind::SignIn => {
                live!("'' AS name, 0 AS read_only", "sign_ins c", "c.id = $1 AND c.expires_at > $2")
            }
            CredentialKind::ApiKey => {
                live!(
                    "c.name, c.read_only",
                    "api_keys c",
                    "c.id = $1 AND (c.expires_at IS NULL OR c.expires_at > $2)"
                )
            }
            CredentialKind::Connection => live!(
                "c.client_name AS name, c.read_only",
                "grants c",
                "c.id = $1 AND c.expires_at > $2 AND c.ended_at IS NULL"
            ),
            CredentialKind::Local => {
                let text = "SELECT email FROM accounts WHERE id = $1 AND disabled = 0";
                let Some(row) = sql(text).bind(id).optional(&self.store).await? else {
                    return Ok(None);
                };
                return self
                    .local_caller(Some(&row.get::<String>("email")?), origin)
                    .await
                    .map(Some);
            }
        };
        let row = sql(text).bind(id).bind(now()).optional(&self.store).await?;
        self.admit(row, kind, origin).await
    }

    async fn admit(
        &self,
        row: Option<Row>,
        kind: CredentialKind,
        origin: &str,
    ) -> Result<Option<Caller>> {
        let Some(row) = row else { return Ok(None) };
        let caller = Caller::new(Presented {
            account: Account::from_row(&row)?,
            kind,
            id: row.get("id")?,
            name: row.get("name")?,
            read_only: row.get("read_only")?,
            origin: origin.to_owned(),
        });
        let stale = now() - millis(LAST_USE_PRECISION);
        if row.optional::<i64>("last_used_at")?.is_none_or(|used| used < stale) {
            self.note_use(&caller, stale).await;
        }
        Ok(Some(caller))
    }

    /// Of several requests at once, only the first writes. A failure is only logged: with a full disk,
    /// people can still read and delete.
    async fn note_use(&self, caller: &Caller, stale: i64) {
        let table = match caller.kind() {
            CredentialKind::SignIn => "sign_ins",
            CredentialKind::ApiKey => "api_keys",
            CredentialKind::Connection => "grants",
            CredentialKind::Local => return,
        };
        let note = sql(format!(
            "UPDATE {table} SET last_used_at = $2 WHERE id = $1 AND COALESCE(last_used_at, 0) < $3"
        ));
        if let Err(cause) =
            note.bind(caller.row_id()).bind(now()).bind(stale).run(&self.store).await
        {
            tracing::warn!(%cause, "could not record a credential's last use");
        }
    }
}
