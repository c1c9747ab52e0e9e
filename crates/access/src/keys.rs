//! API keys: shown once, stored hashed.

use tp_store::sql;

use crate::secret::Secret;
use crate::text::display_name;
use crate::{Access, Error, Owner, Result, days, millis, new_id, now};

pub(crate) const PREFIX: &str = "tp_live_";
pub(crate) const MOST_KEYS: i64 = 100;

#[derive(Clone, Debug, Default)]
pub struct NewKey {
    pub name: String,
    pub read_only: bool,
    /// How long it works. Without it the key lasts until it is revoked.
    pub days: Option<u16>,
}

/// What is known of a key after it was shown.
#[derive(Clone, Debug)]
pub struct ApiKey {
    pub id: String,
    pub name: String,
    /// The key's first few characters, to tell it from the others.
    pub hint: String,
    pub read_only: bool,
    pub created_at: i64,
    pub last_used_at: Option<i64>,
    pub expires_at: Option<i64>,
}

impl ApiKey {
    pub fn has_expired(&self) -> bool {
        self.expires_at.is_some_and(|expiry| expiry <= now())
    }
}

impl Access {
    pub async fn add_key(&self, owner: &Owner, key: NewKey) -> Result<Secret> {
        self.insert_key(owner.account_id(), key).await
    }

    /// Makes a key on the operator's word.
    pub async fn add_key_for(&self, email: &str, key: NewKey) -> Result<Secret> {
        self.insert_key(&self.account(email).await?.id, key).await
    }

    async fn insert_key(&self, account_id: &str, key: NewKey) -> Result<Secret> {
        let secret = Secret::new(PREFIX);
        let hint: String = secret.as_str().chars().take(PREFIX.len() + 4).collect();
        let name = display_name(&key.name, "API key");
        let text = "
            INSERT INTO api_keys (id, token_hash, account_id, name, hint, read_only, created_at, expires_at)
            SELECT $1, $2, $3, $4, $5, $6, $7, $8 WHERE (SELECT COUNT(*) FROM api_keys WHERE account_id = $3) < $9";
        if sql(text)
            .bind(new_id())
            .bind(secret.hash())
            .bind(account_id)
            .bind(name)
            .bind(hint)
            .bind(key.read_only)
            .bind(now())
            .bind(key.days.map(|count| now() + millis(days(count.into()))))
            .bind(MOST_KEYS)
            .run(&self.store)
            .await?
            == 0
        {
            Err(Error::TooManyKeys)
        } else {
            Ok(secret)
        }
    }

    /// The account's keys, newest first.
    pub async fn keys(&self, owner: &Owner) -> Result<Vec<ApiKey>> {
        let text = "
            SELECT id, name, hint, read_only, created_at, last_used_at, expires_at FROM api_keys
            WHERE account_id = $1 ORDER BY created_at DESC";
        let rows = sql(text).bind(owner.account_id()).all(&self.store).await?;
        let keys = rows.iter().map(|row| {
            Ok(ApiKey {
                id: row.get("id")?,
                name: row.get("name")?,
                hint: row.get("hint")?,
                read_only: row.get("read_only")?,
                created_at: row.get("created_at")?,
                last_used_at: row.optional("last_used_at")?,
                expires_at: row.optional("expires_at")?,
            })
        });
        keys.collect()
    }

    /// Returns whether the account had such a key.
    pub async fn revoke_key(&self, owner: &Owner, id: &str) -> Result<bool> {
        let text = "DELETE FROM api_keys WHERE id = $1 AND account_id = $2";
        Ok(sql(text).bind(id).bind(owner.account_id()).run(&self.store).await? > 0)
    }
}
