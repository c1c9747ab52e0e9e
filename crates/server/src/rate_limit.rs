use std::num::NonZeroU32;
use std::time::Duration;

use axum::http::StatusCode;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use tp_access::Caller;

use crate::Refusal;

/// Requests a minute for each credential. Each node counts in its own memory, so that a read writes nothing.
pub(crate) struct RateLimit {
    per_minute: u32,
    limiter: Option<DefaultKeyedRateLimiter<String>>,
}

impl RateLimit {
    pub fn new(per_minute: u32) -> Self {
        let limiter =
            NonZeroU32::new(per_minute).map(|rate| RateLimiter::keyed(Quota::per_minute(rate)));
        Self { per_minute, limiter }
    }

    pub fn admit(&self, caller: &Caller) -> Result<(), Refusal> {
        let Some(limiter) = &self.limiter else { return Ok(()) };
        limiter.check_key(&caller.credential_id()).map_err(|denial| {
            let seconds = denial.wait_time_from(limiter.clock().now()).as_secs() + 1;
            let message = format!(
                "The limit is {} requests a minute. Try again in {seconds} s.",
                self.per_minute
            );
            Refusal::new(StatusCode::TOO_MANY_REQUESTS, "rate_limited", message)
                .retry_after(Duration::from_secs(seconds))
        })
    }

    pub fn forget_idle(&self) {
        if let Some(limiter) = &self.limiter {
            limiter.retain_recent();
        }
    }
}
