//! Limits on guessing. The counters are in the database, so they hold across nodes and restarts.

use std::net::{IpAddr, Ipv6Addr};
use std::time::Duration;

use tp_store::sql;

use crate::{Access, Error, Result, millis, now, secret};

/// So many attempts in a window that starts with the first.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub attempts: u32,
    pub window: Duration,
}

/// The part of a throttle's key that stands for a client. One IPv6 customer has a whole /64 to choose from.
pub fn network_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

impl Access {
    /// Counts an attempt, or fails with [`Error::Throttled`]. Call it before the attempt, so that parallel
    /// guesses count too.
    pub async fn throttle(&self, key: &str, allowance: Allowance) -> Result<()> {
        let (key, now, allowed) = (secret::hash(key), now(), i64::from(allowance.attempts));
        let throttled = |resets_at: i64| Error::Throttled {
            retry_after: Duration::from_secs((resets_at - now).unsigned_abs().div_ceil(1000)),
        };
        // A flood that is already refused causes no writes.
        let text = "SELECT resets_at FROM throttles WHERE key_hash = $1 AND resets_at > $2 AND attempts >= $3";
        if let Some(row) =
            sql(text).bind(&key).bind(now).bind(allowed).optional(&self.store).await?
        {
            return Err(throttled(row.get("resets_at")?));
        }
        let text = "
            INSERT INTO throttles (key_hash, attempts, resets_at) VALUES ($1, 1, $3)
            ON CONFLICT (key_hash) DO UPDATE SET
                attempts = CASE WHEN throttles.resets_at > $2 THEN throttles.attempts + 1 ELSE 1 END,
                resets_at = CASE WHEN throttles.resets_at > $2 THEN throttles.resets_at ELSE $3 END
            WHERE throttles.resets_at <= $2 OR throttles.attempts < $4";
        let resets_at = now + millis(allowance.window);
        match sql(text).bind(key).bind(now).bind(resets_at).bind(allowed).run(&self.store).await? {
            0 => Err(throttled(resets_at)),
            _ => Ok(()),
        }
    }

    /// Takes back one attempt, because it succeeded.
    pub async fn refund_attempt(&self, key: &str) -> Result<()> {
        let text =
            "UPDATE throttles SET attempts = attempts - 1 WHERE key_hash = $1 AND attempts > 0";
        sql(text).bind(secret::hash(key)).run(&self.store).await?;
        Ok(())
    }
}
