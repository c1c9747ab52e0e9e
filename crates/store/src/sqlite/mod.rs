//! SQLite, through rusqlite: one writer, and readers beside it.

mod connection;
mod file;
mod readers;
mod writer;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub use self::file::create_private;
use self::readers::Readers;
pub use self::writer::Transaction;
use self::writer::Writer;
use crate::query::Answer;
use crate::{Error, Query, Result};

/// For a connection, and for a lock that another process holds.
const LONGEST_WAIT: Duration = Duration::from_secs(30);
const CLOSED: Error = Error::Unavailable("it is closed");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sharing {
    Shared,
    /// No other connection gets in, not even a reader of this process.
    Alone,
}

#[derive(Clone, Debug)]
pub struct Sqlite {
    readers: Option<Arc<Readers>>,
    writer: Writer,
}

impl Sqlite {
    pub async fn open(file: PathBuf, sharing: Sharing) -> Result<Self> {
        let readers = (sharing == Sharing::Shared).then(|| Readers::new(file.clone()));
        let writer = off_thread(move || Writer::open(&file, sharing)).await?;
        Ok(Self { readers, writer })
    }

    pub async fn answer(&self, query: Query<'_>) -> Result<Answer> {
        match &self.readers {
            Some(readers) if query.only_reads() => readers.answer(query).await,
            _ => self.writer.answer(query).await,
        }
    }

    pub async fn begin(&self) -> Result<Transaction> {
        self.writer.begin().await
    }

    pub async fn close(&self) {
        if let Some(readers) = &self.readers {
            readers.close().await;
        }
        self.writer.close().await;
    }
}

/// For work that may wait on the disk. It runs to its end even if the caller gives up.
pub async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|_| Error::Unavailable("its thread ended"))?
}

async fn in_time<T>(turn: impl Future<Output = T>) -> Result<T> {
    tokio::time::timeout(LONGEST_WAIT, turn).await.map_err(|_| Error::Unavailable("it is too busy"))
}
