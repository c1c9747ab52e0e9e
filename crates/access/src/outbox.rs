//! Mail that waits to be sent. Only its occasion is stored, so the database never holds a link's secret.

use std::net::IpAddr;
use std::time::Duration;

use tp_store::sql;

use crate::{Access, Allowance, Error, Result, millis, network_of, new_id, normal_email, now};

/// The wait after each failure. After the last, the mail is given up.
const RETRY_MINUTES: [u64; 6] = [1, 5, 15, 60, 180, 480];
/// Longer than any one attempt takes.
const CLAIM: Duration = Duration::from_mins(2);

const PER_CLIENT: Allowance = Allowance { attempts: 20, window: Duration::from_hours(1) };
const PER_RECIPIENT: Allowance = Allowance { attempts: 5, window: Duration::from_hours(1) };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Reset,
    Registration,
    Verification,
    Share,
}

impl Occasion {
    const ALL: [Self; 4] = [Self::Reset, Self::Registration, Self::Verification, Self::Share];

    /// The stored name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Reset => "reset",
            Self::Registration => "registration",
            Self::Verification => "verification",
            Self::Share => "share",
        }
    }
}

/// A mail that this node has claimed.
#[derive(Debug)]
pub struct Due {
    id: String,
    /// This one included.
    pub attempts: i64,
    /// Missing if a newer version queued it.
    pub occasion: Option<Occasion>,
    pub recipient: String,
    pub language: Option<String>,
    pub share_token: Option<String>,
}

impl Access {
    /// Queues a mail that a visitor asked for. It does the same whether or not the address has an account.
    pub async fn ask_for_mail(
        &self,
        occasion: Occasion,
        email: &str,
        language: &str,
        from: IpAddr,
    ) -> Result<()> {
        let email = normal_email(email).ok_or(Error::BadEmail)?;
        self.throttle(&format!("mail from {}", network_of(from)), PER_CLIENT).await?;
        self.throttle(&format!("mail to {email}"), PER_RECIPIENT).await?;
        let text = "
            INSERT INTO mails (id, kind, recipient, language, created_at, due_at) VALUES ($1, $2, $3, $4, $5, $5)";
        let insert = sql(text).bind(new_id()).bind(occasion.name()).bind(email).bind(language);
        insert.bind(now()).run(&self.store).await?;
        Ok(())
    }

    /// Putting a mail off claims it, and is also its retry if this node stops meanwhile.
    pub async fn claim_mail(&self) -> Result<Option<Due>> {
        // Someone is waiting for each of the others, while notices can come by the thousand.
        let text = "SELECT id FROM mails WHERE due_at <= $1 ORDER BY share_token IS NOT NULL, due_at LIMIT 1";
        while let Some(next) = sql(text).bind(now()).optional(&self.store).await? {
            let claim = "
                UPDATE mails SET attempts = attempts + 1, due_at = $3 WHERE id = $1 AND due_at <= $2 RETURNING *";
            let claim =
                sql(claim).bind(next.get::<String>("id")?).bind(now()).bind(now() + millis(CLAIM));
            let Some(row) = claim.optional(&self.store).await? else { continue };
            let kind: String = row.get("kind")?;
            return Ok(Some(Due {
                id: row.get("id")?,
                attempts: row.get("attempts")?,
                occasion: Occasion::ALL.into_iter().find(|known| known.name() == kind),
                recipient: row.get("recipient")?,
                language: row.optional("language")?,
                share_token: row.optional("share_token")?,
            }));
        }
        Ok(None)
    }

    pub async fn settle_mail(&self, mail: &Due, try_again: bool) -> Result<()> {
        let settle = match RETRY_MINUTES.get(mail.attempts as usize - 1).filter(|_| try_again) {
            Some(minutes) => sql("UPDATE mails SET due_at = $2 WHERE id = $1")
                .bind(&mail.id)
                .bind(now() + millis(Duration::from_mins(*minutes))),
            None => sql("DELETE FROM mails WHERE id = $1").bind(&mail.id),
        };
        settle.run(&self.store).await?;
        Ok(())
    }
}
