//! Cuts off a request's body that arrives too slowly, or that the server has no memory left for.
//!
//! Bytes count as they arrive and until the request is answered, so this also bounds what waits for a worker.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use axum::body::{Body, BodyDataStream, Bytes, HttpBody as _};
use axum::extract::Request;
use axum::http::{Extensions, StatusCode};
use futures_util::{StreamExt as _, stream};
use tokio::time::Instant;
use tp_access::Caller;

use crate::api::MAX_UPLOAD_BYTES;
use crate::{Limits, Refusal};

const SLOWEST_BYTES_A_SECOND: f64 = 4096.0;
/// A body up to this size is not counted, so that sign-ins and tool calls work while uploads are refused.
const SMALL_BYTES: usize = 64 << 10;

/// An account. Everyone who has shown no credential counts as one more.
type Sender = Option<String>;

pub(crate) struct Intake {
    limits: Limits,
    held: Mutex<HashMap<Sender, usize>>,
}

impl Intake {
    pub fn new(limits: Limits) -> Arc<Self> {
        Arc::new(Self { limits, held: Mutex::default() })
    }

    /// Gives the request a body that keeps to the limits, unless it has none.
    pub fn watch(self: &Arc<Self>, request: &mut Request) -> Option<Arc<Claim>> {
        if request.body().is_end_stream() {
            return None;
        }
        let (intake, sender, cut_off) = (self.clone(), OnceLock::new(), OnceLock::new());
        let claim = Arc::new(Claim { intake, sender, bytes: Mutex::new(0), cut_off });
        request.extensions_mut().insert(claim.clone());
        let chunks = std::mem::take(request.body_mut()).into_data_stream();
        let arrival = Arrival { chunks, claim: claim.clone(), received: 0, waited: Duration::ZERO };
        let chunks =
            stream::unfold(
                arrival,
                |mut arrival| async move { Some((arrival.next().await?, arrival)) },
            );
        *request.body_mut() = Body::from_stream(chunks.fuse());
        Some(claim)
    }

    fn held(&self) -> MutexGuard<'_, HashMap<Sender, usize>> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One request's part of the memory, given back when it is dropped.
pub(crate) struct Claim {
    intake: Arc<Intake>,
    sender: OnceLock<Sender>,
    bytes: Mutex<usize>,
    cut_off: OnceLock<Refusal>,
}

/// Counts the request's body towards the caller's account. A route does this before it reads the body.
pub(crate) fn charge(request: &Extensions, caller: &Caller) {
    if let Some(claim) = request.get::<Arc<Claim>>() {
        claim.sender.get_or_init(|| Some(caller.account_id().into()));
    }
}

impl Claim {
    /// A route sees only a broken body, so its answer is to be replaced by this reason.
    pub fn check(&self) -> Result<(), Refusal> {
        self.cut_off.get().cloned().map_or(Ok(()), Err)
    }

    fn grow_to(&self, received: usize) -> Result<(), Refusal> {
        if received <= SMALL_BYTES {
            return Ok(());
        }
        let mut bytes = self.bytes.lock().unwrap_or_else(PoisonError::into_inner);
        // Anything larger is an export, which goes to disk.
        let more = received.min(MAX_UPLOAD_BYTES) - *bytes;
        let (mut held, room) = (self.intake.held(), self.intake.limits.upload_bytes);
        let sender = self.sender.get_or_init(|| None);
        let own = held.get(sender).copied().unwrap_or(0);
        if own + more > room / 2 || held.values().sum::<usize>() + more > room {
            let message = "Too many uploads are in progress; try again in a moment.";
            return Err(Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "busy", message)
                .retry_after(Duration::from_secs(5)));
        }
        held.insert(sender.clone(), own + more);
        *bytes += more;
        Ok(())
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let bytes = *self.bytes.get_mut().unwrap_or_else(PoisonError::into_inner);
        if bytes > 0 {
            self.intake.held().retain(|sender, own| {
                *own -= if Some(sender) == self.sender.get() { bytes } else { 0 };
                *own > 0
            });
        }
    }
}

struct Arrival {
    chunks: BodyDataStream,
    claim: Arc<Claim>,
    received: usize,
    /// Only the time spent waiting for the client, since a busy server is not its fault.
    waited: Duration,
}

impl Arrival {
    async fn next(&mut self) -> Option<Result<Bytes, axum::Error>> {
        let pause = self.claim.intake.limits.client_timeout;
        let earned = Duration::from_secs_f64(self.received as f64 / SLOWEST_BYTES_A_SECOND);
        let patience = (pause + earned).saturating_sub(self.waited).min(pause);
        let start = Instant::now();
        let Ok(chunk) = tokio::time::timeout(patience, self.chunks.next()).await else {
            let message = "The request arrived too slowly, so nothing was changed.";
            return self.cut_off(Refusal::new(StatusCode::REQUEST_TIMEOUT, "too_slow", message));
        };
        self.waited += start.elapsed();
        if let Some(Ok(bytes)) = &chunk {
            self.received = self.received.saturating_add(bytes.len());
        }
        self.claim.grow_to(self.received).map_or_else(|refusal| self.cut_off(refusal), |()| chunk)
    }

    fn cut_off(&self, refusal: Refusal) -> Option<Result<Bytes, axum::Error>> {
        Some(Err(axum::Error::new(self.claim.cut_off.get_or_init(|| refusal).code)))
    }
}
