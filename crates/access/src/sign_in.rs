//! Browser sign-ins.

use std::net::IpAddr;
use std::time::Duration;

use tp_store::sql;

use crate::secret::Secret;
use crate::{
    Access, Account, Allowance, Error, Owner, Result, days, millis, network_of, new_id,
    normal_email, now, password,
};

pub const SIGN_IN_LIFE: Duration = days(30);

const WINDOW: Duration = Duration::from_mins(15);
const PER_CLIENT_AND_ACCOUNT: Allowance = Allowance { attempts: 10, window: WINDOW };
const PER_CLIENT: Allowance = Allowance { attempts: 100, window: WINDOW };
/// Far above what one client may try, so that a single stranger cannot lock the owner out.
const PER_ACCOUNT: Allowance = Allowance { attempts: 100, window: WINDOW };

impl Access {
    /// Checks a password and returns the secret for the cookie. Only failures count towards the throttles.
    pub async fn sign_in(&self, email: &str, password: &str, from: IpAddr) -> Result<Secret> {
        let email = normal_email(email).ok_or(Error::BadEmail)?;
        let client = network_of(from);
        let throttles = [
            (format!("sign-in {client} {email}"), PER_CLIENT_AND_ACCOUNT),
            (format!("sign-in {client}"), PER_CLIENT),
            (format!("sign-in {email}"), PER_ACCOUNT),
        ];
        for (key, allowance) in &throttles {
            self.throttle(key, *allowance).await?;
        }

        let row = sql("SELECT password_hash FROM accounts WHERE email = $1")
            .bind(&email)
            .optional(&self.store)
            .await?;
        let hash = row.map(|row| row.optional::<String>("password_hash")).transpose()?.flatten();
        if !password::verify_if_set(password, hash).await {
            return Err(Error::WrongPassword);
        }
        for (key, _) in &throttles {
            self.refund_attempt(key).await?;
        }
        self.start_sign_in(&self.account(&email).await?).await
    }

    /// Signs in someone who has just shown, in whatever way, that the account is theirs.
    pub async fn start_sign_in(&self, account: &Account) -> Result<Secret> {
        let (cookie, now) = (Secret::new(""), now());
        let text = "
            INSERT INTO sign_ins (id, token_hash, account_id, created_at, last_used_at, expires_at)
            VALUES ($1, $2, $3, $4, $4, $5)";
        sql(text)
            .bind(new_id())
            .bind(cookie.hash())
            .bind(&account.id)
            .bind(now)
            .bind(now + millis(SIGN_IN_LIFE))
            .run(&self.store)
            .await?;
        Ok(cookie)
    }

    /// Ends this browser's sign-in. Keys and connections go on.
    pub async fn sign_out(&self, owner: &Owner) -> Result<()> {
        sql("DELETE FROM sign_ins WHERE id = $1").bind(owner.row_id()).run(&self.store).await?;
        Ok(())
    }
}
