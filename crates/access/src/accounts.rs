//! Making accounts, and the two ways to the first one: a link, and `tp mcp`.

use std::time::Duration;

use tp_store::{Row, sql};

use crate::caller::{CredentialKind, Presented};
use crate::secret::{self, Secret};
use crate::{Access, Caller, Error, Result, millis, new_id, normal_email, now, password};

const FIRST_LINK_LIFE: Duration = Duration::from_hours(1);

/// The address of the account that `tp mcp` makes, until someone claims it.
const LOCAL_EMAIL: &str = "local@localhost";

#[derive(Clone, Debug)]
pub struct Account {
    pub id: String,
    pub email: String,
    pub admin: bool,
    pub verified: bool,
}

impl Account {
    /// Reads the columns `account_id`, `email`, `admin` and `verified`.
    pub(crate) fn from_row(row: &Row) -> tp_store::Result<Self> {
        Ok(Self {
            id: row.get("account_id")?,
            email: row.get("email")?,
            admin: row.get("admin")?,
            verified: row.get("verified")?,
        })
    }
}

/// The first account that can sign in is the administrator.
const ADD_ACCOUNT: &str = "
    INSERT INTO accounts (id, email, password_hash, admin, verified, created_at)
    VALUES ($1, $2, $3, CASE WHEN EXISTS (SELECT 1 FROM accounts WHERE unclaimed = 0) THEN 0 ELSE 1 END, 1, $4)
    ON CONFLICT (email) DO NOTHING
    RETURNING id AS account_id, email, admin, verified";

impl Access {
    /// Makes an account on the operator's word, so its address counts as verified.
    pub async fn add_account(&self, email: &str, password: &str) -> Result<Account> {
        let email = normal_email(email).ok_or(Error::BadEmail)?;
        self.insert_account(ADD_ACCOUNT, email, password).await
    }

    /// `insert` takes the id, address, password hash and time, and returns no row if the address is taken.
    pub(crate) async fn insert_account(
        &self,
        insert: &'static str,
        email: String,
        password: &str,
    ) -> Result<Account> {
        let hash = password::hash_new(password).await?;
        let row = sql(insert)
            .bind(new_id())
            .bind(email)
            .bind(hash)
            .bind(now())
            .optional(&self.store)
            .await?;
        Ok(Account::from_row(&row.ok_or(Error::EmailTaken)?)?)
    }

    /// Replaces a password on the operator's word.
    pub async fn set_password(&self, email: &str, password: &str) -> Result<()> {
        self.replace_password(&self.account(email).await?.id, password, None).await
    }

    /// Ends any link that would reset it, and every sign-in but the `kept` one.
    pub(crate) async fn replace_password(
        &self,
        account_id: &str,
        password: &str,
        kept: Option<&str>,
    ) -> Result<()> {
        let hash = password::hash_new(password).await?;
        let mut tx = self.store.begin().await?;
        let set =
            "UPDATE accounts SET password_hash = $2, unclaimed = 0 WHERE id = $1 RETURNING email";
        let email: String = sql(set).bind(account_id).bind(hash).scalar(&mut tx).await?;
        let end = sql("DELETE FROM sign_ins WHERE account_id = $1 AND id <> $2");
        end.bind(account_id).bind(kept.unwrap_or_default()).run(&mut tx).await?;
        sql("DELETE FROM account_links WHERE email = $1").bind(email).run(&mut tx).await?;
        Ok(tx.commit().await?)
    }

    /// While an account is disabled, none of its credentials works.
    pub async fn set_disabled(&self, email: &str, disabled: bool) -> Result<()> {
        let text = "UPDATE accounts SET disabled = $2 WHERE email = $1";
        match sql(text)
            .bind(normal_email(email).ok_or(Error::BadEmail)?)
            .bind(disabled)
            .run(&self.store)
            .await?
        {
            0 => Err(Error::NoSuchAccount(email.to_owned())),
            _ => Ok(()),
        }
    }

    /// The enabled account with this address.
    pub(crate) async fn account(&self, email: &str) -> Result<Account> {
        let email = normal_email(email).ok_or(Error::BadEmail)?;
        let text = "SELECT id AS account_id, email, admin, verified, disabled FROM accounts WHERE email = $1";
        match sql(text).bind(&email).optional(&self.store).await? {
            None => Err(Error::NoSuchAccount(email)),
            Some(row) if row.get("disabled")? => Err(Error::Disabled(email)),
            Some(row) => Ok(Account::from_row(&row)?),
        }
    }

    /// The caller for `tp mcp`: the named account, or else the only one, which is made if there is none.
    pub async fn local_caller(&self, email: Option<&str>, origin: &str) -> Result<Caller> {
        let account = match email {
            Some(email) => self.account(email).await?,
            None => self.account(&self.only_email().await?).await?,
        };
        Ok(Caller::new(Presented {
            kind: CredentialKind::Local,
            id: account.id.clone(),
            account,
            name: crate::gate::LOCAL_NAME.to_owned(),
            read_only: false,
            origin: origin.to_owned(),
        }))
    }

    async fn only_email(&self) -> Result<String> {
        let text = "
            INSERT INTO accounts (id, email, admin, unclaimed, created_at)
            SELECT $1, $2, 1, 1, $3 WHERE NOT EXISTS (SELECT 1 FROM accounts)
            ON CONFLICT (email) DO NOTHING";
        sql(text).bind(new_id()).bind(LOCAL_EMAIL).bind(now()).run(&self.store).await?;
        match sql("SELECT email FROM accounts LIMIT 2").all(&self.store).await?.as_slice() {
            [only] => Ok(only.get("email")?),
            _ => Err(Error::SeveralAccounts),
        }
    }

    /// Whether anyone can sign in yet.
    pub async fn has_accounts(&self) -> Result<bool> {
        Ok(sql("SELECT 1 FROM accounts WHERE unclaimed = 0 LIMIT 1")
            .optional(&self.store)
            .await?
            .is_some())
    }

    /// The secret of a link that makes the first account, unless there is one.
    pub async fn first_account_link(&self) -> Result<Option<Secret>> {
        if self.has_accounts().await? {
            return Ok(None);
        }
        let link = Secret::new("");
        let text = "INSERT INTO first_account_links (token_hash, expires_at) VALUES ($1, $2)";
        sql(text).bind(link.hash()).bind(now() + millis(FIRST_LINK_LIFE)).run(&self.store).await?;
        Ok(Some(link))
    }

    /// Looks at a first-account link without spending it.
    pub async fn check_first_account_link(&self, link: &str) -> Result<()> {
        let text = "
            SELECT 1 FROM first_account_links
            WHERE token_hash = $1 AND expires_at > $2 AND NOT EXISTS (SELECT 1 FROM accounts WHERE unclaimed = 0)";
        sql(text)
            .bind(secret::hash(link))
            .bind(now())
            .optional(&self.store)
            .await?
            .map(drop)
            .ok_or(Error::DeadLink)
    }

    /// Spends the link on the administrator's account, which takes over whatever `tp mcp` has stored.
    pub async fn add_first_account(
        &self,
        link: &str,
        email: &str,
        password: &str,
    ) -> Result<Account> {
        self.check_first_account_link(link).await?;
        let email = normal_email(email).ok_or(Error::BadEmail)?;
        let hash = password::hash_new(password).await?;

        let mut tx = self.store.begin().await?;
        // Every link goes at once, so that of two people who hold different ones only one wins.
        let text = "DELETE FROM first_account_links WHERE NOT EXISTS (SELECT 1 FROM accounts WHERE unclaimed = 0)";
        if sql(text).run(&mut tx).await? == 0 {
            return Err(Error::DeadLink);
        }
        let claim = "
            UPDATE accounts SET email = $1, password_hash = $2, verified = 1, unclaimed = 0 WHERE unclaimed = 1
            RETURNING id AS account_id, email, admin, verified";
        let row = match sql(claim).bind(&email).bind(&hash).optional(&mut tx).await? {
            Some(claimed) => claimed,
            None => sql(ADD_ACCOUNT)
                .bind(new_id())
                .bind(email)
                .bind(hash)
                .bind(now())
                .optional(&mut tx)
                .await?
                .ok_or(Error::EmailTaken)?,
        };
        tx.commit().await?;
        Ok(Account::from_row(&row)?)
    }
}
