//! Listing and ending connections.

use tp_store::{Row, sql};

use super::{OAuthError, Parameters, Redirect};
use crate::{Access, Owner, Result, now, secret};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndReason {
    /// By the owner, on the account page.
    Disconnected,
    /// By the client, at the revocation endpoint.
    Revoked,
    RefreshReused,
    CodeReplayed,
    Expired,
}

impl EndReason {
    const ALL: [Self; 5] =
        [Self::Disconnected, Self::Revoked, Self::RefreshReused, Self::CodeReplayed, Self::Expired];

    /// The stored name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Disconnected => "disconnected",
            Self::Revoked => "revoked",
            Self::RefreshReused => "refresh-reused",
            Self::CodeReplayed => "code-replayed",
            Self::Expired => "expired",
        }
    }
}

/// A grant, as its owner sees it.
#[derive(Clone, Debug)]
pub struct Connection {
    pub id: String,
    pub client_name: String,
    /// The host or app that received the code. Unlike its name, a client cannot make this up.
    pub receiver: String,
    pub read_only: bool,
    pub created_at: i64,
    pub last_used_at: Option<i64>,
    pub ended: Option<(i64, EndReason)>,
}

impl Connection {
    /// The [`Caller::credential_id`](crate::Caller::credential_id) of its calls.
    pub fn credential_id(&self) -> String {
        format!("{}:{}", crate::CredentialKind::Connection.name(), self.id)
    }

    fn from_row(row: &Row) -> Result<Self> {
        let reason: Option<String> = row.optional("end_reason")?;
        let reason =
            EndReason::ALL.into_iter().find(|known| Some(known.name()) == reason.as_deref());
        let redirect = Redirect::parse(&row.get::<String>("redirect_uri")?);
        Ok(Self {
            id: row.get("id")?,
            client_name: row.get("client_name")?,
            receiver: redirect.map(|redirect| redirect.receiver()).unwrap_or_default(),
            read_only: row.get("read_only")?,
            created_at: row.get("created_at")?,
            last_used_at: row.optional("last_used_at")?,
            ended: row.optional::<i64>("ended_at")?.zip(reason),
        })
    }
}

impl Access {
    /// The account's connections, newest first, with those that ended lately.
    pub async fn connections(&self, owner: &Owner) -> Result<Vec<Connection>> {
        let text = "
            SELECT id, client_name, redirect_uri, read_only, created_at, last_used_at, ended_at, end_reason
            FROM grants WHERE account_id = $1 ORDER BY created_at DESC";
        sql(text)
            .bind(owner.account_id())
            .all(&self.store)
            .await?
            .iter()
            .map(Connection::from_row)
            .collect()
    }

    /// Returns whether the account has such a connection.
    pub async fn disconnect(&self, owner: &Owner, grant_id: &str) -> Result<bool> {
        let text = "SELECT 1 FROM grants WHERE id = $1 AND account_id = $2";
        let found = sql(text)
            .bind(grant_id)
            .bind(owner.account_id())
            .optional(&self.store)
            .await?
            .is_some();
        if found {
            self.end_grant(grant_id, EndReason::Disconnected).await?;
        }
        Ok(found)
    }

    /// Either kind of token ends its whole grant. An unknown one is no error (RFC 7009).
    pub async fn revoke(&self, parameters: &Parameters, origin: &str) -> Result<(), OAuthError> {
        let text = "
            SELECT id FROM grants WHERE origin = $2 AND id IN (
                SELECT grant_id FROM access_tokens WHERE token_hash = $1
                UNION ALL SELECT grant_id FROM refresh_tokens WHERE token_hash = $1)";
        if let Some(grant) = sql(text)
            .bind(secret::hash(parameters.required("token")?))
            .bind(origin)
            .optional(&self.store)
            .await?
        {
            self.end_grant(&grant.get::<String>("id")?, EndReason::Revoked).await?;
        }
        Ok(())
    }

    /// Every token is looked up through its grant, so this one write ends them all.
    pub(super) async fn end_grant(&self, grant_id: &str, reason: EndReason) -> Result<()> {
        let text =
            "UPDATE grants SET ended_at = $2, end_reason = $3 WHERE id = $1 AND ended_at IS NULL";
        if sql(text).bind(grant_id).bind(now()).bind(reason.name()).run(&self.store).await? > 0 {
            tracing::info!(grant_id, reason = reason.name(), "a connection ended");
        }
        Ok(())
    }
}
