//! How far the last attempt to connect got.

use std::time::Duration;

use tp_store::{Row, sql};

use super::authorize::{CODE_LIFE, CONSENT_LIFE};
use crate::{Access, Owner, Result, millis, now};

/// Anyone can cause an approach, so each is written at most this often.
const APPROACH_PRECISION: Duration = Duration::from_secs(2);
const APPROACH_LIFE: Duration = Duration::from_hours(1);
/// The steps of one attempt follow each other within this time.
const ATTEMPT_SPAN: Duration = Duration::from_mins(2);

/// A step that an assistant takes before anyone knows whose it is, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Approach {
    Challenged,
    Discovered,
    Registered,
    Refused,
    SentToSignIn,
    /// It reached a consent page or the token endpoint. From here on it is an account's [`Attempt`].
    Known,
}

impl Approach {
    const STALLED: [Self; 5] =
        [Self::Challenged, Self::Discovered, Self::Registered, Self::Refused, Self::SentToSignIn];

    /// The stored name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Challenged => "challenged",
            Self::Discovered => "discovered",
            Self::Registered => "registered",
            Self::Refused => "refused",
            Self::SentToSignIn => "sent-to-sign-in",
            Self::Known => "known",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Shown,
    Cancelled,
    Approved,
    ExchangeRefused,
    TokensIssued,
    Used,
}

impl Stage {
    pub fn name(self) -> &'static str {
        match self {
            Self::Shown => "shown",
            Self::Cancelled => "cancelled",
            Self::Approved => "approved",
            Self::ExchangeRefused => "exchange-refused",
            Self::TokensIssued => "tokens-issued",
            Self::Used => "used",
        }
    }

    fn from_row(row: &Row) -> Result<Self> {
        let has = |column| row.optional::<i64>(column).map(|time| time.is_some());
        Ok(match row.optional::<String>("decision")?.as_deref() {
            None => Self::Shown,
            Some("cancel") => Self::Cancelled,
            _ if has("last_used_at")? => Self::Used,
            _ if has("granted_at")? => Self::TokensIssued,
            _ if has("used_at")? => Self::ExchangeRefused,
            _ => Self::Approved,
        })
    }
}

/// An attempt that reached one account's consent page.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub client_name: String,
    pub stage: Stage,
    pub at: i64,
}

impl Access {
    /// The account's latest attempt of the past day.
    pub async fn last_attempt(&self, owner: &Owner) -> Result<Option<Attempt>> {
        let text = "
            SELECT r.client_name, r.decision, r.used_at, g.created_at AS granted_at, g.last_used_at,
                   r.expires_at - CASE WHEN r.decision IS NULL THEN $2 ELSE $3 END AS at
            FROM authorizations r LEFT JOIN grants g ON g.id = r.id
            WHERE r.account_id = $1 ORDER BY at DESC LIMIT 1";
        let query =
            sql(text).bind(owner.account_id()).bind(millis(CONSENT_LIFE)).bind(millis(CODE_LIFE));
        let Some(row) = query.optional(&self.store).await? else { return Ok(None) };
        let stage = Stage::from_row(&row)?;
        Ok(Some(Attempt { client_name: row.get("client_name")?, stage, at: row.get("at")? }))
    }

    pub async fn note_approach(&self, step: Approach) -> Result<()> {
        let text = "SELECT 1 FROM approaches WHERE step = $1 AND at > $2";
        let noted = sql(text).bind(step.name()).bind(now() - millis(APPROACH_PRECISION));
        // The step that closes the others must stay the latest.
        let text =
            "SELECT 1 FROM approaches WHERE at > (SELECT at FROM approaches WHERE step = $1)";
        let overtaken = step == Approach::Known
            && sql(text).bind(step.name()).optional(&self.store).await?.is_some();
        if overtaken || noted.optional(&self.store).await?.is_none() {
            let text = "INSERT INTO approaches (step, at) VALUES ($1, $2) ON CONFLICT (step) DO UPDATE SET at = $2";
            sql(text).bind(step.name()).bind(now()).run(&self.store).await?;
        }
        Ok(())
    }

    /// The furthest step, and its time, of a recent attempt that never reached a consent page.
    pub async fn stalled_approach(&self) -> Result<Option<(Approach, i64)>> {
        let text = "
            SELECT step, at FROM approaches
            WHERE at > $1 AND at > (SELECT MAX(at) FROM approaches) - $2
              AND at > COALESCE((SELECT at FROM approaches WHERE step = $3), 0)";
        let query = sql(text).bind(now() - millis(APPROACH_LIFE)).bind(millis(ATTEMPT_SPAN));
        let rows = query.bind(Approach::Known.name()).all(&self.store).await?;
        for step in Approach::STALLED.into_iter().rev() {
            for row in &rows {
                if row.get::<String>("step")? == step.name() {
                    return Ok(Some((step, row.get("at")?)));
                }
            }
        }
        Ok(None)
    }
}
