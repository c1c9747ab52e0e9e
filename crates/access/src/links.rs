//! Links with which someone chooses a password: invitations and resets.

use std::time::Duration;

use tp_store::sql;

use crate::secret::{self, Secret};
use crate::{
    Access, Account, Error, Owner, Result, days, millis, new_id, normal_email, now, password,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkPurpose {
    Invitation,
    Reset,
}

impl LinkPurpose {
    fn life(self) -> Duration {
        days(if self == Self::Invitation { 7 } else { 1 })
    }
}

#[derive(Clone, Debug)]
pub struct AccountLink {
    pub email: String,
    pub purpose: LinkPurpose,
    pub expires_at: i64,
}

/// An invitation dies once its address has an account, and a reset once it has no enabled one.
const LIVE: &str = "expires_at > $1 AND CASE WHEN invitation = 1
    THEN NOT EXISTS (SELECT 1 FROM accounts a WHERE a.email = account_links.email)
    ELSE EXISTS (SELECT 1 FROM accounts a WHERE a.email = account_links.email AND a.disabled = 0) END";

impl AccountLink {
    fn from_row(row: &tp_store::Row) -> Result<Self> {
        Ok(Self {
            email: row.get("email")?,
            purpose: match row.get("invitation")? {
                true => LinkPurpose::Invitation,
                false => LinkPurpose::Reset,
            },
            expires_at: row.get("expires_at")?,
        })
    }
}

impl Access {
    pub async fn invite(&self, admin: &Owner, email: &str) -> Result<Secret> {
        admin.check_admin()?;
        self.issue_link(email, LinkPurpose::Invitation).await
    }

    /// The old password works until the link is used.
    pub async fn reset_link(&self, admin: &Owner, email: &str) -> Result<Secret> {
        admin.check_admin()?;
        self.issue_link(email, LinkPurpose::Reset).await
    }

    /// Whoever holds the link gets the account, so it must reach only the address's owner. It ends the address's
    /// earlier link.
    pub async fn issue_link(&self, email: &str, purpose: LinkPurpose) -> Result<Secret> {
        let email = normal_email(email).ok_or(Error::BadEmail)?;
        match (purpose, self.account(&email).await) {
            (LinkPurpose::Reset, Ok(_))
            | (LinkPurpose::Invitation, Err(Error::NoSuchAccount(_))) => {}
            (LinkPurpose::Invitation, Ok(_) | Err(Error::Disabled(_))) => {
                return Err(Error::EmailTaken);
            }
            (_, Err(error)) => return Err(error),
        }
        let link = Secret::new("");
        let text = "
            INSERT INTO account_links (email, token_hash, invitation, expires_at) VALUES ($1, $2, $3, $4)
            ON CONFLICT (email) DO UPDATE SET token_hash = $2, invitation = $3, expires_at = $4";
        sql(text)
            .bind(email)
            .bind(link.hash())
            .bind(purpose == LinkPurpose::Invitation)
            .bind(now() + millis(purpose.life()))
            .run(&self.store)
            .await?;
        Ok(link)
    }

    /// Those that nobody has accepted yet.
    pub async fn invitations(&self, admin: &Owner) -> Result<Vec<AccountLink>> {
        admin.check_admin()?;
        let text =
            format!("SELECT * FROM account_links WHERE invitation = 1 AND {LIVE} ORDER BY email");
        sql(text).bind(now()).all(&self.store).await?.iter().map(AccountLink::from_row).collect()
    }

    pub async fn withdraw_link(&self, admin: &Owner, email: &str) -> Result<()> {
        admin.check_admin()?;
        let email = normal_email(email).ok_or(Error::BadEmail)?;
        sql("DELETE FROM account_links WHERE email = $1").bind(email).run(&self.store).await?;
        Ok(())
    }

    /// Looks at a link without spending it.
    pub async fn account_link(&self, link: &str) -> Result<AccountLink> {
        let text = format!("SELECT * FROM account_links WHERE token_hash = $2 AND {LIVE}");
        let row = sql(text).bind(now()).bind(secret::hash(link)).optional(&self.store).await?;
        AccountLink::from_row(&row.ok_or(Error::DeadLink)?)
    }

    /// Spends the link. A reset also ends the sign-ins that the old password began.
    pub async fn accept_link(&self, link: &str, password: &str) -> Result<Account> {
        self.account_link(link).await?;
        let hash = password::hash_new(password).await?;
        let mut tx = self.store.begin().await?;
        let spend =
            format!("DELETE FROM account_links WHERE token_hash = $2 AND {LIVE} RETURNING email");
        let spent = sql(spend).bind(now()).bind(secret::hash(link)).optional(&mut tx).await?;
        let email: String = spent.ok_or(Error::DeadLink)?.get("email")?;
        let text = "
            INSERT INTO accounts (id, email, password_hash, verified, created_at) VALUES ($1, $2, $3, 1, $4)
            ON CONFLICT (email) DO UPDATE SET password_hash = $3, unclaimed = 0
            RETURNING id AS account_id, email, admin, verified";
        let row = sql(text).bind(new_id()).bind(email).bind(hash).bind(now()).one(&mut tx).await?;
        let account = Account::from_row(&row)?;
        sql("DELETE FROM sign_ins WHERE account_id = $1").bind(&account.id).run(&mut tx).await?;
        tx.commit().await?;
        Ok(account)
    }
}
