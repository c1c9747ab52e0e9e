//! Opens a database and hands out transactions.

use std::path::Path;

use futures_util::FutureExt as _;
use futures_util::future::BoxFuture;
use sqlx::PgPool;

use crate::migrations::{self, MIGRATIONS, Migration};
use crate::query::Answer;
use crate::sqlite::{Sharing, Sqlite, create_private};
use crate::transaction::Open;
use crate::{Error, Query, Result, Transaction, postgres, sql};

/// A migrated database. Clones share its connections.
#[derive(Clone, Debug)]
pub struct Store(Driver);

#[derive(Clone, Debug)]
enum Driver {
    Sqlite(Sqlite),
    Postgres(PgPool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Sqlite,
    Postgres,
}

impl Dialect {
    pub(crate) fn clock(self) -> &'static str {
        match self {
            Dialect::Sqlite => "SELECT CAST(unixepoch('subsec') * 1000 AS BIGINT)",
            Dialect::Postgres => {
                "SELECT CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000 AS BIGINT)"
            }
        }
    }
}

impl Store {
    /// Opens or creates the database in `folder`, which is made private to this user.
    pub async fn sqlite(folder: &Path) -> Result<Self> {
        Self::open_sqlite(folder, Sharing::Shared, MIGRATIONS).await
    }

    /// Like [`Self::sqlite`], but fails if another process has the database open, and keeps others out.
    pub async fn sqlite_alone(folder: &Path) -> Result<Self> {
        let opened = Self::open_sqlite(folder, Sharing::Alone, MIGRATIONS).await;
        opened.map_err(|error| if error.is_locked() { Error::InUse } else { error })
    }

    pub(crate) async fn open_sqlite(
        folder: &Path,
        sharing: Sharing,
        migrations: &[Migration],
    ) -> Result<Self> {
        let file = create_private(folder)?;
        let store = Self(Driver::Sqlite(Sqlite::open(file.clone(), sharing).await?));
        migrations::apply(&store, Some(&file), migrations).await?;
        Ok(store)
    }

    pub async fn postgres(url: &str) -> Result<Self> {
        let store = Self(Driver::Postgres(postgres::connect(url).boxed().await?));
        migrations::apply(&store, None, MIGRATIONS).await?;
        Ok(store)
    }

    pub fn dialect(&self) -> Dialect {
        match self.0 {
            Driver::Sqlite(_) => Dialect::Sqlite,
            Driver::Postgres(_) => Dialect::Postgres,
        }
    }

    pub fn begin(&self) -> BoxFuture<'_, Result<Transaction>> {
        Box::pin(async move {
            Ok(Transaction(match &self.0 {
                Driver::Sqlite(sqlite) => Open::Sqlite(sqlite.begin().await?),
                Driver::Postgres(pool) => Open::Postgres(pool.begin().await?),
            }))
        })
    }

    /// The database's clock in milliseconds, which all nodes share.
    pub async fn now(&self) -> Result<i64> {
        sql(self.dialect().clock()).scalar(self).await
    }

    /// Waits for the queries in flight, and leaves SQLite as one file.
    pub async fn close(&self) {
        match &self.0 {
            Driver::Sqlite(sqlite) => sqlite.close().await,
            Driver::Postgres(pool) => pool.close().await,
        }
    }

    pub(crate) fn answer<'a>(&'a self, query: Query<'a>) -> BoxFuture<'a, Result<Answer>> {
        match &self.0 {
            Driver::Sqlite(sqlite) => sqlite.answer(query).boxed(),
            Driver::Postgres(pool) => postgres::answer(pool, query),
        }
    }
}
