//! Accounts that people make for themselves, and showing that an address is one's own.

use std::net::IpAddr;
use std::time::Duration;

use tp_store::sql;

use crate::secret::{self, Secret};
use crate::{
    Access, Account, Allowance, Error, LinkPurpose, Owner, Result, days, millis, network_of,
    normal_email, now,
};

const VERIFICATION_LIFE: Duration = days(1);
const REGISTRATIONS: Allowance = Allowance { attempts: 20, window: Duration::from_hours(1) };

/// Who may have an account without an invitation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Registration {
    #[default]
    Closed,
    Open,
    /// Verified addresses in these domains, which are in lower case.
    Domains(Vec<String>),
}

impl Access {
    /// Never before there is an administrator, whose link would die with the first account.
    pub async fn may_register(&self, registration: &Registration, email: &str) -> Result<bool> {
        let email = normal_email(email).ok_or(Error::BadEmail)?;
        let (_, domain) = email.split_once('@').unwrap_or_default();
        let admitted = match registration {
            Registration::Closed => false,
            Registration::Open => true,
            Registration::Domains(domains) => domains.iter().any(|known| known == domain),
        };
        Ok(admitted && self.has_accounts().await?)
    }

    pub(crate) async fn is_invited(&self, email: &str) -> Result<bool> {
        let text =
            "SELECT 1 FROM account_links WHERE email = $1 AND invitation = 1 AND expires_at > $2";
        Ok(sql(text).bind(email).bind(now()).optional(&self.store).await?.is_some())
    }

    /// Makes an account on a visitor's own word, so nothing that is shared with its address reaches it.
    pub async fn add_unverified_account(
        &self,
        email: &str,
        password: &str,
        from: IpAddr,
    ) -> Result<Account> {
        let email = normal_email(email).ok_or(Error::BadEmail)?;
        self.throttle(&format!("register account {}", network_of(from)), REGISTRATIONS).await?;
        if self.is_invited(&email).await? {
            return Err(Error::EmailTaken);
        }
        let text = "
            INSERT INTO accounts (id, email, password_hash, created_at) VALUES ($1, $2, $3, $4)
            ON CONFLICT (email) DO NOTHING RETURNING id AS account_id, email, admin, verified";
        self.insert_account(text, email, password).await
    }

    /// A reset link that may be mailed. An unverified account may be someone else's, and one without a password
    /// must not get around its provider.
    pub async fn reset_link_by_mail(&self, email: &str) -> Result<Option<Secret>> {
        let text = "
            SELECT 1 FROM accounts WHERE email = $1 AND verified = 1 AND disabled = 0 AND password_hash IS NOT NULL";
        if sql(text).bind(email).optional(&self.store).await?.is_none() {
            return Ok(None);
        }
        self.issue_link(email, LinkPurpose::Reset).await.map(Some)
    }

    /// Nothing, unless an account with this address needs one. It ends the earlier link.
    pub async fn verification_link(&self, email: &str) -> Result<Option<Secret>> {
        let link = Secret::new("");
        let text = "
            INSERT INTO verifications (account_id, token_hash, expires_at)
            SELECT id, $2, $3 FROM accounts WHERE email = $1 AND verified = 0
            ON CONFLICT (account_id) DO UPDATE SET token_hash = $2, expires_at = $3";
        let insert =
            sql(text).bind(email).bind(link.hash()).bind(now() + millis(VERIFICATION_LIFE));
        Ok((insert.run(&self.store).await? > 0).then_some(link))
    }

    /// It takes both the mailbox and the account, so a click cannot vouch for a stranger's account.
    pub async fn verify_address(&self, owner: &Owner, link: &str) -> Result<()> {
        let text = "
            UPDATE accounts SET verified = 1 WHERE id = $1 AND EXISTS (
                SELECT 1 FROM verifications WHERE account_id = $1 AND token_hash = $2 AND expires_at > $3)";
        match sql(text)
            .bind(owner.account_id())
            .bind(secret::hash(link))
            .bind(now())
            .run(&self.store)
            .await?
        {
            0 => Err(Error::DeadLink),
            _ => Ok(()),
        }
    }

    /// Verifies an account's address on an administrator's word.
    pub async fn vouch_for(&self, admin: &Owner, account_id: &str) -> Result<()> {
        admin.check_admin()?;
        sql("UPDATE accounts SET verified = 1 WHERE id = $1")
            .bind(account_id)
            .run(&self.store)
            .await?;
        Ok(())
    }
}
