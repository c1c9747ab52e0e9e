//! Takes turns between accounts.
//!
//! A job first waits in its account's lane, which lets through only half as many as there are
//! workers. So no account can fill the pool, and another's job never waits behind its backlog.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::{Error, Result};

const MOST_JOBS: usize = 512;
const MOST_JOBS_IN_A_LANE: usize = 128;

pub struct Queue {
    admitted: Arc<Semaphore>,
    running: Arc<Semaphore>,
    lanes: Mutex<HashMap<String, Weak<Semaphore>>>,
    lane_width: usize,
    workers: usize,
}

/// How many jobs there are at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Load {
    pub running: usize,
    pub waiting: usize,
}

/// The right to one worker.
pub struct Turn {
    _permits: [OwnedSemaphorePermit; 3],
}

impl Queue {
    pub fn new(workers: usize) -> Self {
        Self {
            admitted: Arc::new(Semaphore::new(MOST_JOBS)),
            running: Arc::new(Semaphore::new(workers.max(1))),
            lanes: Mutex::default(),
            lane_width: (workers / 2).max(1),
            workers: workers.max(1),
        }
    }

    pub fn load(&self) -> Load {
        let running = self.workers - self.running.available_permits();
        let admitted = MOST_JOBS - self.admitted.available_permits();
        Load { running, waiting: admitted.saturating_sub(running) }
    }

    pub async fn turn(&self, lane: &str) -> Result<Turn> {
        let admitted = self.admitted.clone().try_acquire_owned().map_err(|_| Error::Busy)?;
        let in_lane = self.lane(lane)?.acquire_owned().await.map_err(|_| Error::Busy)?;
        let running = self.running.clone().acquire_owned().await.map_err(|_| Error::Busy)?;
        Ok(Turn { _permits: [admitted, in_lane, running] })
    }

    /// Each job holds its lane once, so the count of holders is the count of jobs.
    fn lane(&self, name: &str) -> Result<Arc<Semaphore>> {
        let mut lanes = self.lanes.lock().unwrap_or_else(PoisonError::into_inner);
        lanes.retain(|_, lane| lane.strong_count() > 0);
        let known = lanes.entry(name.into()).or_default();
        if known.strong_count() >= MOST_JOBS_IN_A_LANE {
            return Err(Error::Busy);
        }
        let lane = known.upgrade().unwrap_or_else(|| Arc::new(Semaphore::new(self.lane_width)));
        *known = Arc::downgrade(&lane);
        Ok(lane)
    }
}
