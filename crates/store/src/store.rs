//! Opens a database and hands out transactions.

use std::path::{Path, PathBuf};
use std::time::Duration;

use sqlx::postgres::{PgConnectOptions, PgPool, PgPoolOptions};
use sqlx::sqlite::{
    SqliteConnectOptions, SqliteJournalMode, SqliteLockingMode, SqlitePool, SqlitePoolOptions,
    SqliteSynchronous,
};
use sqlx::{ConnectOptions as _, Executor as _, Postgres, Sqlite};

use crate::migrations::{self, MIGRATIONS, Migration};
use crate::{Error, Result, sql};

const SQLITE_FILE: &str = "textport.db";
const SQLITE_READERS: u32 = 8;
const POSTGRES_CONNECTIONS: u32 = 16;
const LONGEST_WAIT: Duration = Duration::from_secs(30);
/// Also how long a request waits while PostgreSQL is down.
const LONGEST_WAIT_FOR_POSTGRES: Duration = Duration::from_secs(10);
/// A node that drops off the network in a transaction would otherwise block its account for hours.
const RELEASE_LOST_LOCKS: &str = "SET idle_in_transaction_session_timeout = '60s'";
/// The write-ahead log shrinks back to this after a large write.
const KEPT_LOG_BYTES: u32 = 64 << 20;

/// A migrated database. Clones share its connections.
#[derive(Clone, Debug)]
pub struct Store {
    pub(crate) pools: Pools,
}

#[derive(Clone, Debug)]
pub(crate) enum Pools {
    /// SQLite has one writer at a time, so writes queue here and never fail as busy.
    Sqlite {
        readers: SqlitePool,
        writer: SqlitePool,
    },
    Postgres(PgPool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Sqlite,
    Postgres,
}

impl Dialect {
    fn clock(self) -> &'static str {
        match self {
            Dialect::Sqlite => "SELECT CAST(unixepoch('subsec') * 1000 AS BIGINT)",
            Dialect::Postgres => {
                "SELECT CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000 AS BIGINT)"
            }
        }
    }
}

/// Rolls back unless committed.
///
/// On SQLite it holds the only writer, so a write through the `Store` meanwhile would wait for it.
/// On PostgreSQL others run beside it: update a row first to take turns on it.
pub enum Transaction {
    Sqlite(sqlx::Transaction<'static, Sqlite>),
    Postgres(sqlx::Transaction<'static, Postgres>),
}

impl Store {
    /// Opens or creates the database in `folder`, which is made private to this user.
    pub async fn sqlite(folder: &Path) -> Result<Self> {
        Self::sqlite_at_version(folder, MIGRATIONS).await
    }

    pub(crate) async fn sqlite_at_version(folder: &Path, migrations: &[Migration]) -> Result<Self> {
        let file = create_private(folder)?;
        let options = sqlite_options(&file);
        let writer = sqlite_pool(1)
            .connect_with(options.clone().journal_mode(SqliteJournalMode::Wal))
            .await?;
        let readers =
            sqlite_pool(SQLITE_READERS).connect_lazy_with(options.pragma("query_only", "ON"));
        let store = Self { pools: Pools::Sqlite { readers, writer } };
        migrations::apply(&store, Some(&file), migrations).await?;
        Ok(store)
    }

    /// Like [`Self::sqlite`], but fails if another process has the database open, and keeps others out.
    pub async fn sqlite_alone(folder: &Path) -> Result<Self> {
        let file = create_private(folder)?;
        let options = sqlite_options(&file)
            .locking_mode(SqliteLockingMode::Exclusive)
            .busy_timeout(Duration::from_secs(1))
            // Whole tables are read through this connection, and one row can hold a large file.
            .row_buffer_size(4);
        let open = async {
            let only = sqlite_pool(1).max_lifetime(None).idle_timeout(None);
            let only = only.connect_with(options).await?;
            let store = Self { pools: Pools::Sqlite { readers: only.clone(), writer: only } };
            migrations::apply(&store, Some(&file), MIGRATIONS).await?;
            Ok(store)
        };
        open.await.map_err(|error: Error| if error.is_locked() { Error::InUse } else { error })
    }

    pub async fn postgres(url: &str) -> Result<Self> {
        if !url.starts_with("postgres://") && !url.starts_with("postgresql://") {
            return Err(Error::Address);
        }
        let options = url
            .parse::<PgConnectOptions>()?
            .statement_cache_capacity(256)
            .disable_statement_logging();
        // A pool would retry in silence until it timed out; one connection names the cause at once.
        sqlx::Connection::close(options.connect().await?).await?;
        let pool = PgPoolOptions::new()
            .max_connections(POSTGRES_CONNECTIONS)
            .acquire_timeout(LONGEST_WAIT_FOR_POSTGRES)
            .after_connect(|connection, _| {
                Box::pin(async move { connection.execute(RELEASE_LOST_LOCKS).await.map(drop) })
            });
        let store = Self { pools: Pools::Postgres(pool.connect_lazy_with(options)) };
        migrations::apply(&store, None, MIGRATIONS).await?;
        Ok(store)
    }

    pub fn dialect(&self) -> Dialect {
        match self.pools {
            Pools::Sqlite { .. } => Dialect::Sqlite,
            Pools::Postgres(_) => Dialect::Postgres,
        }
    }

    pub async fn begin(&self) -> Result<Transaction> {
        Ok(match &self.pools {
            Pools::Sqlite { writer, .. } => {
                Transaction::Sqlite(writer.begin_with("BEGIN IMMEDIATE").await?)
            }
            Pools::Postgres(pool) => Transaction::Postgres(pool.begin().await?),
        })
    }

    /// The database's clock in milliseconds, which all nodes share.
    pub async fn now(&self) -> Result<i64> {
        sql(self.dialect().clock()).scalar(self).await
    }

    /// Waits for the queries in flight, and leaves SQLite as one file.
    pub async fn close(&self) {
        match &self.pools {
            Pools::Sqlite { readers, writer } => {
                readers.close().await;
                writer.close().await;
            }
            Pools::Postgres(pool) => pool.close().await,
        }
    }
}

impl Transaction {
    pub fn dialect(&self) -> Dialect {
        match self {
            Self::Sqlite(_) => Dialect::Sqlite,
            Self::Postgres(_) => Dialect::Postgres,
        }
    }

    /// The same clock as [`Store::now`], without taking a second connection.
    pub async fn now(&mut self) -> Result<i64> {
        sql(self.dialect().clock()).scalar(self).await
    }

    pub async fn commit(self) -> Result<()> {
        match self {
            Self::Sqlite(open) => Ok(open.commit().await?),
            Self::Postgres(open) => Ok(open.commit().await?),
        }
    }
}

fn sqlite_options(file: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new()
        .filename(file)
        .synchronous(SqliteSynchronous::Full)
        .pragma("journal_size_limit", KEPT_LOG_BYTES.to_string())
        .busy_timeout(LONGEST_WAIT)
        .statement_cache_capacity(256)
        .disable_statement_logging()
}

fn sqlite_pool(size: u32) -> SqlitePoolOptions {
    SqlitePoolOptions::new()
        .max_connections(size)
        .test_before_acquire(false)
        .acquire_timeout(LONGEST_WAIT)
}

/// Returns the database's file. SQLite gives its side files the same permissions, so an existing
/// shared folder leaks nothing either.
pub(crate) fn create_private(folder: &Path) -> Result<PathBuf> {
    let file = folder.join(SQLITE_FILE);
    let mut folders = std::fs::DirBuilder::new();
    let mut files = std::fs::OpenOptions::new();
    #[cfg(unix)]
    {
        std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
        std::os::unix::fs::OpenOptionsExt::mode(&mut files, 0o600);
    }
    let unusable = |cause| Error::Folder { path: folder.display().to_string(), cause };
    folders.recursive(true).create(folder).map_err(unusable)?;
    // Opening and closing an existing database would drop the locks that this process holds on it.
    match files.write(true).create_new(true).open(&file) {
        Err(error) if error.kind() != std::io::ErrorKind::AlreadyExists => Err(unusable(error)),
        _ => Ok(file),
    }
}
