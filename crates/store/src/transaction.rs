//! Several statements that count together or not at all.

use futures_util::FutureExt as _;
use futures_util::future::BoxFuture;
use sqlx::Executor as _;
use tokio::sync::mpsc::Sender;

use crate::query::Answer;
use crate::{Dialect, Query, Result, Row, postgres, sql, sqlite};

/// Rolls back unless committed.
///
/// On SQLite it holds the only writer, so a write through the `Store` meanwhile would wait for it.
/// On PostgreSQL others run beside it: update a row first to take turns on it.
pub struct Transaction(pub(crate) Open);

pub(crate) enum Open {
    Sqlite(sqlite::Transaction),
    Postgres(sqlx::PgTransaction<'static>),
}

impl Transaction {
    pub fn dialect(&self) -> Dialect {
        match self.0 {
            Open::Sqlite(_) => Dialect::Sqlite,
            Open::Postgres(_) => Dialect::Postgres,
        }
    }

    /// The same clock as [`Store::now`](crate::Store::now), without taking a second connection.
    pub async fn now(&mut self) -> Result<i64> {
        sql(self.dialect().clock()).scalar(self).await
    }

    pub fn commit(self) -> BoxFuture<'static, Result<()>> {
        Box::pin(async move {
            match self.0 {
                Open::Sqlite(mut open) => open.run_script("COMMIT").await,
                Open::Postgres(open) => Ok(open.commit().await?),
            }
        })
    }

    pub(crate) fn answer<'a>(&'a mut self, query: Query<'a>) -> BoxFuture<'a, Result<Answer>> {
        match &mut self.0 {
            Open::Sqlite(open) => open.answer(query).boxed(),
            Open::Postgres(open) => postgres::answer(&mut **open, query),
        }
    }

    pub(crate) async fn run_script(&mut self, script: &'static str) -> Result<()> {
        match &mut self.0 {
            Open::Sqlite(open) => open.run_script(script).await,
            Open::Postgres(open) => Ok(open.execute(sqlx::raw_sql(script)).await.map(drop)?),
        }
    }

    /// For an answer that is too large for memory. It ends early if nobody receives.
    pub(crate) async fn send_rows(&mut self, select: String, rows: Sender<Row>) -> Result<()> {
        match &mut self.0 {
            Open::Sqlite(open) => open.send_rows(sql(select), rows).await,
            Open::Postgres(open) => postgres::send_rows(open, sql(select), rows).await,
        }
    }
}
