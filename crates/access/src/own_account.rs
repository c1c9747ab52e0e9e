//! What an owner does to their own account: its password, its sign-ins, and its end.

use std::time::Duration;

use tp_store::sql;

use crate::{Access, Allowance, Error, Owner, Result, now, password};

/// Someone at an unlocked browser must not get to guess the password.
const GUESSES: Allowance = Allowance { attempts: 10, window: Duration::from_mins(15) };

#[derive(Clone, Debug)]
pub struct SignIn {
    pub id: String,
    pub created_at: i64,
    pub last_used_at: i64,
    /// The one that is asking.
    pub is_current: bool,
}

/// Proof that the owner has confirmed the account's end, and that it may end.
pub struct Leaving(Owner);

impl Leaving {
    pub fn owner(&self) -> &Owner {
        &self.0
    }
}

impl Access {
    /// An account that signs in elsewhere has none.
    pub async fn has_password(&self, owner: &Owner) -> Result<bool> {
        Ok(self.password_hash(owner).await?.is_some())
    }

    pub async fn change_password(&self, owner: &Owner, current: &str, new: &str) -> Result<()> {
        self.check_password(owner, current).await?;
        self.replace_password(owner.account_id(), new, Some(owner.row_id())).await
    }

    /// The last used first.
    pub async fn sign_ins(&self, owner: &Owner) -> Result<Vec<SignIn>> {
        let text = "
            SELECT id, created_at, last_used_at FROM sign_ins
            WHERE account_id = $1 AND expires_at > $2 ORDER BY last_used_at DESC";
        let rows = sql(text).bind(owner.account_id()).bind(now()).all(&self.store).await?;
        let sign_ins = rows.iter().map(|row| {
            let id: String = row.get("id")?;
            Ok(SignIn {
                is_current: id == owner.row_id(),
                id,
                created_at: row.get("created_at")?,
                last_used_at: row.get("last_used_at")?,
            })
        });
        sign_ins.collect()
    }

    pub async fn end_sign_in(&self, owner: &Owner, id: &str) -> Result<()> {
        let end = sql("DELETE FROM sign_ins WHERE id = $1 AND account_id = $2");
        end.bind(id).bind(owner.account_id()).run(&self.store).await?;
        Ok(())
    }

    /// Changes nothing yet. The only administrator cannot leave other accounts behind.
    pub async fn confirm_leaving(&self, owner: &Owner, password: &str) -> Result<Leaving> {
        self.check_password(owner, password).await?;
        let text = "
            SELECT admin FROM accounts WHERE id <> $1 AND disabled = 0 AND unclaimed = 0
            ORDER BY admin DESC LIMIT 1";
        match sql(text).bind(owner.account_id()).optional(&self.store).await? {
            Some(other) if owner.is_admin() && !other.get::<bool>("admin")? => {
                Err(Error::NeedsAnotherAdmin)
            }
            _ => Ok(Leaving(owner.clone())),
        }
    }

    /// Everything that belongs to the account goes with it.
    pub async fn delete_account(&self, Leaving(owner): Leaving) -> Result<()> {
        let mut tx = self.store.begin().await?;
        sql("DELETE FROM account_links WHERE email = $1").bind(owner.email()).run(&mut tx).await?;
        sql("DELETE FROM accounts WHERE id = $1").bind(owner.account_id()).run(&mut tx).await?;
        Ok(tx.commit().await?)
    }

    async fn check_password(&self, owner: &Owner, typed: &str) -> Result<()> {
        let Some(hash) = self.password_hash(owner).await? else { return Ok(()) };
        let key = format!("password {}", owner.account_id());
        self.throttle(&key, GUESSES).await?;
        if !password::verify(typed, &hash).await {
            return Err(Error::NotYourPassword);
        }
        self.refund_attempt(&key).await
    }

    async fn password_hash(&self, owner: &Owner) -> Result<Option<String>> {
        let query = sql("SELECT password_hash FROM accounts WHERE id = $1");
        Ok(query.bind(owner.account_id()).one(&self.store).await?.optional(0)?)
    }
}
