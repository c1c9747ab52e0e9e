//! The one connection that writes. Writes queue for it, and so never fail as busy.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use rusqlite::Connection;
use tokio::sync::mpsc::Sender;
use tokio::sync::{Mutex, OwnedMutexGuard};

use super::{CLOSED, Sharing, connection, in_time, off_thread};
use crate::query::Answer;
use crate::{Error, Query, Result, Row};

/// The write-ahead log shrinks back to this after a large write.
const KEPT_LOG_BYTES: u32 = 64 << 20;
const LONGEST_WAIT_TO_BE_ALONE: Duration = Duration::from_secs(1);
const ROLLED_BACK: Error = Error::Unavailable("the transaction was rolled back");

/// Empty once it is closed.
#[derive(Clone, Debug)]
pub struct Writer(Arc<Mutex<Option<Connection>>>);

impl Writer {
    /// Blocks.
    pub fn open(file: &Path, sharing: Sharing) -> Result<Self> {
        let writer = connection::open(file)?;
        if sharing == Sharing::Alone {
            writer.busy_timeout(LONGEST_WAIT_TO_BE_ALONE)?;
            writer.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
        }
        writer.pragma_update(None, "journal_mode", "WAL")?;
        writer.pragma_update(None, "synchronous", "FULL")?;
        writer.pragma_update(None, "foreign_keys", "ON")?;
        writer.pragma_update(None, "journal_size_limit", KEPT_LOG_BYTES)?;
        Ok(Self(Arc::new(Mutex::new(Some(writer)))))
    }

    pub async fn answer(&self, query: Query<'_>) -> Result<Answer> {
        let (turn, query) = (self.turn().await?, query.into_owned());
        off_thread(move || connection::answer(turn.connection()?, &query)).await
    }

    pub async fn begin(&self) -> Result<Transaction> {
        let turn = self.turn().await?;
        off_thread(move || {
            turn.connection()?.execute_batch("BEGIN IMMEDIATE")?;
            Ok(Transaction(Some(turn)))
        })
        .await
    }

    pub async fn close(&self) {
        drop(self.0.lock().await.take());
    }

    async fn turn(&self) -> Result<Turn> {
        in_time(self.0.clone().lock_owned()).await.map(Turn)
    }
}

/// Rolls back what was left open before the next write gets the connection.
struct Turn(OwnedMutexGuard<Option<Connection>>);

impl Turn {
    fn connection(&self) -> Result<&Connection> {
        self.0.as_ref().ok_or(CLOSED)
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        let open = self.0.as_ref().filter(|writer| !writer.is_autocommit());
        if open.is_some_and(|writer| writer.execute_batch("ROLLBACK").is_err()) {
            // Later writes would be acknowledged inside a transaction that nobody commits.
            *self.0 = None;
        }
    }
}

/// The turn travels with each statement to its thread. If the caller gives up meanwhile, it ends there.
pub struct Transaction(Option<Turn>);

impl Transaction {
    pub async fn answer(&mut self, query: Query<'_>) -> Result<Answer> {
        let query = query.into_owned();
        self.run(move |writer| connection::answer(writer, &query)).await
    }

    pub async fn run_script(&mut self, script: &'static str) -> Result<()> {
        self.run(move |writer| Ok(writer.execute_batch(script)?)).await
    }

    pub async fn send_rows(&mut self, query: Query<'static>, to: Sender<Row>) -> Result<()> {
        let send = move |row| to.blocking_send(row).is_ok();
        self.run(move |writer| connection::each_row(writer, &query, send)).await
    }

    async fn run<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let turn = self.0.take().ok_or(ROLLED_BACK)?;
        let (turn, outcome) = off_thread(move || {
            let writer = turn.connection()?;
            // SQLite rolls back by itself after some failures, and would commit what follows piece by piece.
            let outcome = if writer.is_autocommit() { Err(ROLLED_BACK) } else { work(writer) };
            Ok((turn, outcome))
        })
        .await?;
        self.0 = Some(turn);
        outcome
    }
}
