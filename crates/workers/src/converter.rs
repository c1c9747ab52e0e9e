//! The handle through which the server converts.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tp_convert::{Converted, MarkdownPart, Request};
use tp_imports::{Draft, PageJob};

use crate::job::{Done, Job, Outcome};
use crate::process::Process;
use crate::queue::{Load, Queue};
use crate::{Error, Result};

/// A worker that has grown past this is replaced, which gives its memory back.
const LARGEST_IDLE_WORKER: u64 = 256 << 20;

#[derive(Clone, Debug)]
pub struct PoolOptions {
    /// With `arguments`, a command that calls `work`.
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    pub workers: usize,
    pub deadline: Duration,
    pub memory_bytes: u64,
}

impl PoolOptions {
    pub fn new(program: PathBuf, arguments: Vec<OsString>) -> Self {
        Self {
            program,
            arguments,
            workers: default_workers(),
            deadline: Duration::from_secs(120),
            memory_bytes: 2 << 30,
        }
    }
}

/// One account gets half of them, and so every core.
fn default_workers() -> usize {
    2 * std::thread::available_parallelism().map_or(1, usize::from)
}

/// Clones share the queue and the workers.
#[derive(Clone)]
pub struct Converter {
    queue: Arc<Queue>,
    pool: Option<Arc<Pool>>,
}

struct Pool {
    options: PoolOptions,
    idle: Mutex<Vec<Process>>,
}

impl Converter {
    /// Workers start when they are first needed.
    pub fn pooled(options: PoolOptions) -> Self {
        #[cfg(target_os = "linux")]
        if !crate::sandbox::files_are_confined() {
            tracing::warn!(
                "this kernel has no Landlock, so conversion workers are not kept away from files"
            );
        }
        let queue = Arc::new(Queue::new(options.workers));
        Self { queue, pool: Some(Arc::new(Pool { options, idle: Mutex::default() })) }
    }

    /// For tests that have no program to start: converts on threads, with no limits, PDF or diagrams.
    pub fn in_process() -> Self {
        Self { queue: Arc::new(Queue::new(default_workers())), pool: None }
    }

    pub fn load(&self) -> Load {
        self.queue.load()
    }

    /// `lane` names whose work this is, usually by account. Lanes take turns.
    pub async fn convert(&self, lane: &str, bytes: Vec<u8>, request: Request) -> Result<Converted> {
        self.converted(lane, Job::Convert { bytes, request }).await
    }

    /// Joins `parts` in order into one document.
    pub async fn merge(
        &self,
        lane: &str,
        parts: Vec<MarkdownPart>,
        request: Request,
    ) -> Result<Converted> {
        self.converted(lane, Job::Merge { parts, request }).await
    }

    /// Converts one page of an export.
    pub async fn page(&self, lane: &str, page: PageJob) -> Result<Draft> {
        match self.run(lane, Job::Page(page)).await? {
            Done::Page(draft) => Ok(draft),
            Done::Converted(_) => Err(Error::crashed()),
        }
    }

    async fn converted(&self, lane: &str, job: Job) -> Result<Converted> {
        match self.run(lane, job).await? {
            Done::Converted(converted) => Ok(*converted),
            Done::Page(_) => Err(Error::crashed()),
        }
    }

    async fn run(&self, lane: &str, job: Job) -> Result<Done> {
        let _turn = self.queue.turn(lane).await?;
        let outcome = match &self.pool {
            Some(pool) => pool.run(job).await?,
            None => {
                tokio::task::spawn_blocking(|| job.run(None)).await.map_err(|_| Error::crashed())?
            }
        };
        Ok(outcome?)
    }
}

impl Pool {
    async fn run(&self, job: Job) -> Result<Outcome> {
        let mut process = self.take().map_err(Error::Start)?;
        let outcome = process.run(job, &self.options).await?;
        if process.resident_bytes() <= LARGEST_IDLE_WORKER {
            self.idle().push(process);
        }
        Ok(outcome)
    }

    fn take(&self) -> std::io::Result<Process> {
        let waiting = std::iter::from_fn(|| self.idle().pop())
            .find_map(|mut one| one.is_alive().then_some(one));
        waiting.map_or_else(|| Process::start(&self.options), Ok)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Process>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
