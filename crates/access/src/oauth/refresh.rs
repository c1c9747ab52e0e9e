//! Refresh token rotation.
//!
//! A token that is presented after its successor was handed out must have been copied, so it ends the grant. But
//! honest clients refresh from several calls at once. A rotation therefore holds its answer back for an overlap of
//! one second, and whoever presents the same token in that time gets the same pair. The pair is derived from the
//! token and a salt that is erased afterwards, so any node can repeat it and a backup yields nothing.

use std::time::Duration;

use tp_store::{Store, sql};

use super::tokens::REFRESH_LIFE;
use super::{EndReason, OAuthError, Parameters, Tokens, rules};
use crate::secret::{self, Secret};
use crate::{Access, millis, now};

const OVERLAP: Duration = Duration::from_secs(1);

const DEAD_TOKEN: OAuthError =
    OAuthError::InvalidGrant("The refresh token is not valid any more. Connect again.");

/// A refresh token of a live grant, as it stood when it arrived.
struct Presented<'a> {
    token: &'a str,
    grant_id: String,
    client_id: String,
    read_only: bool,
    rotation: Option<Rotation>,
}

struct Rotation {
    /// On the database's clock, which is the one that all nodes share.
    at: i64,
    salt: Option<String>,
}

impl Access {
    pub(super) async fn refresh(
        &self,
        parameters: &Parameters,
        origin: &str,
    ) -> Result<Tokens, OAuthError> {
        let token = parameters.required("refresh_token")?;
        // Taken first: a request that then queues for the database has still arrived in time.
        let arrived = self.store.now().await?;
        let mut presented = self.look_up(token, origin).await?.ok_or(DEAD_TOKEN)?;
        if presented
            .rotation
            .as_ref()
            .is_some_and(|rotation| arrived >= rotation.at + millis(OVERLAP))
        {
            self.end_grant(&presented.grant_id, EndReason::RefreshReused).await?;
            return Err(DEAD_TOKEN);
        }
        rules::check_client(parameters, &presented.client_id)?;
        rules::check_resource(parameters, origin)?;

        let rotation = match presented.rotation.take() {
            Some(rotation) => rotation,
            None => self.rotate(&presented).await?,
        };
        let salt = rotation.salt.ok_or(DEAD_TOKEN)?;
        self.wait_until(rotation.at + millis(OVERLAP)).await?;
        tokio::spawn(erase_salt(self.store.clone(), secret::hash(token)));
        Ok(Tokens::derived(token, &salt, presented.read_only))
    }

    async fn look_up<'a>(
        &self,
        token: &'a str,
        origin: &str,
    ) -> tp_store::Result<Option<Presented<'a>>> {
        let text = "
            SELECT t.grant_id, t.rotated_at, t.salt, g.client_id, g.read_only
            FROM refresh_tokens t JOIN grants g ON g.id = t.grant_id JOIN accounts a ON a.id = g.account_id
            WHERE t.token_hash = $1 AND g.origin = $2 AND g.expires_at > $3 AND g.ended_at IS NULL AND a.disabled = 0";
        let Some(row) = sql(text)
            .bind(secret::hash(token))
            .bind(origin)
            .bind(now())
            .optional(&self.store)
            .await?
        else {
            return Ok(None);
        };
        let salt = row.optional("salt")?;
        Ok(Some(Presented {
            token,
            grant_id: row.get("grant_id")?,
            client_id: row.get("client_id")?,
            read_only: row.get("read_only")?,
            rotation: row.optional::<i64>("rotated_at")?.map(|at| Rotation { at, salt }),
        }))
    }

    /// Rotates in one update, or joins the rotation that got there first.
    async fn rotate(&self, presented: &Presented<'_>) -> Result<Rotation, OAuthError> {
        let salt = Secret::new("");
        let mut tx = self.store.begin().await?;
        // The grant's row is locked first, as it is when a grant ends.
        let text = "UPDATE grants SET expires_at = $2 WHERE id = $1 AND ended_at IS NULL";
        if sql(text)
            .bind(&presented.grant_id)
            .bind(now() + millis(REFRESH_LIFE))
            .run(&mut tx)
            .await?
            == 0
        {
            return Err(DEAD_TOKEN);
        }
        let text = "
            UPDATE refresh_tokens
            SET rotated_at = COALESCE(rotated_at, $2), salt = CASE WHEN rotated_at IS NULL THEN $3 ELSE salt END
            WHERE token_hash = $1 RETURNING rotated_at, salt";
        let at = tx.now().await?;
        let row = sql(text)
            .bind(secret::hash(presented.token))
            .bind(at)
            .bind(salt.as_str())
            .optional(&mut tx)
            .await?
            .ok_or(DEAD_TOKEN)?;
        let rotation = Rotation { at: row.get("rotated_at")?, salt: row.optional("salt")? };
        if rotation.salt.as_deref() == Some(salt.as_str()) {
            let tokens = Tokens::derived(presented.token, salt.as_str(), presented.read_only);
            tokens.store(&mut tx, &presented.grant_id).await?;
            tx.commit().await?;
        }
        Ok(rotation)
    }

    /// Holds no connection while it waits.
    async fn wait_until(&self, time: i64) -> tp_store::Result<()> {
        let left = u64::try_from(time - self.store.now().await?).unwrap_or(0);
        tokio::time::sleep(Duration::from_millis(left).min(OVERLAP)).await;
        Ok(())
    }
}

/// Waits another overlap first, for a request that arrived in time but has not read the salt yet.
async fn erase_salt(store: Store, token_hash: String) {
    tokio::time::sleep(OVERLAP).await;
    let text = "UPDATE refresh_tokens SET salt = NULL WHERE token_hash = $1 AND salt IS NOT NULL";
    if let Err(cause) = sql(text).bind(token_hash).run(&store).await {
        tracing::warn!(%cause, "could not erase a rotation's salt, which is left to the sweep");
    }
}
