//! Connections that only read.
//!
//! Most reads take less time than handing them to another thread would. So each is first tried in place, and
//! given up if it turns out long, large or locked. Only then does it start again on a thread that may block.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rusqlite::Connection;
use rusqlite::limits::Limit;
use tokio::sync::Semaphore;

use super::{CLOSED, LONGEST_WAIT, connection, in_time, off_thread};
use crate::query::Answer;
use crate::{Query, Result};

const LONG_READS_AT_ONCE: u32 = 8;
const LONGEST_IN_PLACE: Duration = Duration::from_micros(500);
const LARGEST_VALUE_IN_PLACE: i32 = 256 << 10;
/// Instructions of SQLite's machine between two looks at the clock.
const STEPS_UNWATCHED: i32 = 100;

#[derive(Debug)]
pub struct Readers {
    file: PathBuf,
    /// The last used comes first, as its cache is warm.
    idle: Mutex<Vec<Connection>>,
    turns: Arc<Semaphore>,
}

impl Readers {
    /// Connections open when they are first needed.
    pub fn new(file: PathBuf) -> Arc<Self> {
        let turns = Arc::new(Semaphore::new(LONG_READS_AT_ONCE as usize));
        Arc::new(Self { file, idle: Mutex::default(), turns })
    }

    pub async fn answer(self: &Arc<Self>, query: Query<'_>) -> Result<Answer> {
        // A loop of reads that never wait would keep the thread from other requests.
        tokio::task::coop::consume_budget().await;
        if let Some(answer) = self.answer_in_place(&query) {
            return Ok(answer);
        }
        let turn = in_time(self.turns.clone().acquire_owned()).await?.map_err(|_| CLOSED)?;
        let (readers, query) = (self.clone(), query.into_owned());
        off_thread(move || {
            let _turn = turn;
            readers.answer_patiently(&query)
        })
        .await
    }

    pub async fn close(&self) {
        let _all_turns = self.turns.acquire_many(LONG_READS_AT_ONCE).await;
        self.turns.close();
        self.idle().clear();
    }

    /// A true failure shows again at the second try.
    fn answer_in_place(&self, query: &Query<'_>) -> Option<Answer> {
        let mut reader = self.idle().pop()?;
        let deadline = Some(Instant::now() + LONGEST_IN_PLACE);
        let answer = limit(&mut reader, deadline).and_then(|()| connection::answer(&reader, query));
        self.give_back(reader);
        answer.ok()
    }

    fn answer_patiently(&self, query: &Query<'_>) -> Result<Answer> {
        let idle = self.idle().pop();
        let mut reader = idle.map_or_else(|| self.open(), Ok)?;
        let answer = limit(&mut reader, None).and_then(|()| connection::answer(&reader, query));
        self.give_back(reader);
        answer
    }

    fn open(&self) -> Result<Connection> {
        let reader = connection::open(&self.file)?;
        reader.execute_batch("PRAGMA query_only = ON")?;
        Ok(reader)
    }

    fn give_back(&self, reader: Connection) {
        let mut idle = self.idle();
        if !self.turns.is_closed() {
            idle.push(reader);
        }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Connection>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// With a deadline, a statement fails where it would take long.
fn limit(reader: &mut Connection, deadline: Option<Instant>) -> Result<()> {
    let (wait, largest) = match deadline {
        Some(_) => (Duration::ZERO, LARGEST_VALUE_IN_PLACE),
        None => (LONGEST_WAIT, i32::MAX),
    };
    reader.busy_timeout(wait)?;
    reader.set_limit(Limit::SQLITE_LIMIT_LENGTH, largest)?;
    let is_late = deadline.map(|deadline| move || Instant::now() > deadline);
    Ok(reader.progress_handler(STEPS_UNWATCHED, is_late)?)
}
