//! Signing in at an OpenID provider, without its protocol: the browser's visit, and whose account it opens.

use std::net::IpAddr;
use std::time::Duration;

use tp_store::sql;

use crate::secret::Secret;
use crate::{
    Access, Account, Allowance, Error, Registration, Result, millis, network_of, new_id,
    normal_email, now,
};

pub const VISIT_LIFE: Duration = Duration::from_mins(30);

/// Only visits that do not come back count.
const VISITS: Allowance = Allowance { attempts: 100, window: Duration::from_mins(15) };

/// The secrets of one visit to the provider. They follow from the browser's cookie and the `state`, so any node
/// can finish the visit, but only for the browser that began it.
pub struct Visit {
    pub state: String,
    pub nonce: Secret,
    pub verifier: Secret,
    key: Secret,
}

impl Visit {
    pub fn new(cookie: &str, state: &str) -> Self {
        let derive = |part: &str| Secret::derived("", cookie, &format!("{part} {state}"));
        Self {
            state: state.to_owned(),
            nonce: derive("nonce"),
            verifier: derive("verifier"),
            key: derive("key"),
        }
    }
}

/// What the provider has vouched for.
pub struct Identity {
    pub issuer: String,
    pub subject: String,
    /// Missing unless the provider has verified it.
    pub email: Option<String>,
}

/// Why an identity opens no account.
#[derive(Debug)]
pub enum Unwelcome {
    NoVerifiedAddress,
    NoAccount(String),
    /// Whoever registered that account never showed that the address is theirs, and may know its password.
    AccountNotVerified(String),
    /// The account is another subject's, whose address the provider may have given to someone new.
    AccountLinked(String),
}

fn throttle_key(from: IpAddr) -> String {
    format!("provider {}", network_of(from))
}

impl Access {
    pub async fn begin_visit(&self, cookie: &str, next: &str, from: IpAddr) -> Result<Visit> {
        self.throttle(&throttle_key(from), VISITS).await?;
        let visit = Visit::new(cookie, Secret::new("").as_str());
        let text =
            "INSERT INTO provider_visits (token_hash, next_path, expires_at) VALUES ($1, $2, $3)";
        sql(text)
            .bind(visit.key.hash())
            .bind(next)
            .bind(now() + millis(VISIT_LIFE))
            .run(&self.store)
            .await?;
        Ok(visit)
    }

    /// Spends the visit, and returns where it was to lead.
    pub async fn end_visit(&self, visit: &Visit) -> Result<Option<String>> {
        let text = "DELETE FROM provider_visits WHERE token_hash = $1 AND expires_at > $2 RETURNING next_path";
        let row = sql(text).bind(visit.key.hash()).bind(now()).optional(&self.store).await?;
        Ok(row.map(|row| row.get(0)).transpose()?)
    }

    /// The address counts only the first time. From then on the provider's subject does.
    pub async fn sign_in_as(
        &self,
        identity: &Identity,
        registration: &Registration,
        from: IpAddr,
    ) -> Result<Result<Secret, Unwelcome>> {
        let text = "
            SELECT a.email FROM identities i JOIN accounts a ON a.id = i.account_id
            WHERE i.issuer = $1 AND i.subject = $2";
        let known =
            sql(text).bind(&identity.issuer).bind(&identity.subject).optional(&self.store).await?;
        let account = match known {
            Some(row) => self.account(&row.get::<String>("email")?).await?,
            None => match self.link(identity, registration).await? {
                Ok(account) => account,
                Err(unwelcome) => return Ok(Err(unwelcome)),
            },
        };
        self.refund_attempt(&throttle_key(from)).await?;
        self.start_sign_in(&account).await.map(Ok)
    }

    /// The next sign-in at a provider links the account by its address again.
    pub async fn unlink(&self, email: &str) -> Result<()> {
        let account = self.account(email).await?;
        sql("DELETE FROM identities WHERE account_id = $1")
            .bind(&account.id)
            .run(&self.store)
            .await?;
        Ok(())
    }

    async fn link(
        &self,
        identity: &Identity,
        registration: &Registration,
    ) -> Result<Result<Account, Unwelcome>> {
        // Lower case would turn some other letters, such as the Kelvin sign, into those of someone else's address.
        let unambiguous = |email: &&str| email.to_lowercase() == email.to_ascii_lowercase();
        let Some(email) = identity.email.as_deref().filter(unambiguous).and_then(normal_email)
        else {
            return Ok(Err(Unwelcome::NoVerifiedAddress));
        };
        if self.may_register(registration, &email).await? || self.is_invited(&email).await? {
            let text = "
                INSERT INTO accounts (id, email, verified, created_at) VALUES ($1, $2, 1, $3)
                ON CONFLICT (email) DO NOTHING";
            sql(text).bind(new_id()).bind(&email).bind(now()).run(&self.store).await?;
        }
        let account = match self.account(&email).await {
            Err(Error::NoSuchAccount(_)) => return Ok(Err(Unwelcome::NoAccount(email))),
            found => found?,
        };
        if !account.verified {
            return Ok(Err(Unwelcome::AccountNotVerified(email)));
        }
        let text =
            "SELECT 1 FROM identities WHERE issuer = $1 AND subject <> $2 AND account_id = $3";
        let other = sql(text).bind(&identity.issuer).bind(&identity.subject).bind(&account.id);
        if other.optional(&self.store).await?.is_some() {
            return Ok(Err(Unwelcome::AccountLinked(email)));
        }
        let text = "INSERT INTO identities (issuer, subject, account_id) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        sql(text)
            .bind(&identity.issuer)
            .bind(&identity.subject)
            .bind(&account.id)
            .run(&self.store)
            .await?;
        Ok(Ok(account))
    }
}
