//! Runs one SQL text on either database.

use std::borrow::Cow;

use sqlx::{AssertSqlSafe, Executor, SqlSafeStr as _, SqlStr};

use crate::store::Pools;
use crate::{Column, Result, Row, Store, Transaction, Value};

/// Starts a query. Users' values go through `bind`, never into `text`.
pub fn sql<'a>(text: impl Into<Cow<'static, str>>) -> Query<'a> {
    Query { text: AssertSqlSafe(text.into()).into_sql_str(), values: Vec::new() }
}

#[must_use]
pub struct Query<'a> {
    text: SqlStr,
    values: Vec<Value<'a>>,
}

/// Where a query runs: `&store`, or `&mut transaction`.
pub enum Db<'a> {
    Store(&'a Store),
    Transaction(&'a mut Transaction),
}

impl Db<'_> {
    /// Lends the same place to one more query.
    pub fn again(&mut self) -> Db<'_> {
        match self {
            Db::Store(store) => Db::Store(store),
            Db::Transaction(transaction) => Db::Transaction(transaction),
        }
    }
}

impl<'a> From<&'a Store> for Db<'a> {
    fn from(store: &'a Store) -> Self {
        Self::Store(store)
    }
}

impl<'a> From<&'a mut Transaction> for Db<'a> {
    fn from(transaction: &'a mut Transaction) -> Self {
        Self::Transaction(transaction)
    }
}

/// Binds the values for one driver.
macro_rules! bound {
    ($query:expr) => {
        $query.values.into_iter().fold(sqlx::query($query.text), |query, value| match value {
            Value::Integer(value) => query.bind(value),
            Value::Text(value) => query.bind(value.as_deref()),
            Value::Bytes(value) => query.bind(value.as_deref()),
        })
    };
}

/// Calls an `Executor` method on the right connection, and maps its answer by driver.
macro_rules! dispatch {
    ($query:expr, $db:expr, $method:ident, $sqlite:expr, $postgres:expr) => {
        match $db {
            Db::Store(Store { pools: Pools::Sqlite { readers, writer } }) => {
                let pool = if $query.only_reads() { readers } else { writer };
                pool.$method(bound!($query)).await.map($sqlite)
            }
            Db::Store(Store { pools: Pools::Postgres(pool) }) => {
                pool.$method(bound!($query)).await.map($postgres)
            }
            Db::Transaction(Transaction::Sqlite(open)) => {
                open.$method(bound!($query)).await.map($sqlite)
            }
            Db::Transaction(Transaction::Postgres(open)) => {
                open.$method(bound!($query)).await.map($postgres)
            }
        }
    };
}

impl<'a> Query<'a> {
    /// Gives the next parameter: first `$1`, then `$2`.
    pub fn bind(mut self, value: impl Into<Value<'a>>) -> Self {
        self.values.push(value.into());
        self
    }

    /// Returns how many rows changed.
    pub async fn run(self, db: impl Into<Db<'_>>) -> Result<u64> {
        self.execute(db.into()).await
    }

    pub async fn all(self, db: impl Into<Db<'_>>) -> Result<Vec<Row>> {
        self.fetch(db.into()).await
    }

    /// Runs the statement to its end, so that a write with `RETURNING` is on disk before it answers.
    pub async fn optional(self, db: impl Into<Db<'_>>) -> Result<Option<Row>> {
        Ok(self.fetch(db.into()).await?.into_iter().next())
    }

    pub async fn one(self, db: impl Into<Db<'_>>) -> Result<Row> {
        Ok(self.optional(db).await?.ok_or(sqlx::Error::RowNotFound)?)
    }

    /// The first column of the only row.
    pub async fn scalar<T: Column>(self, db: impl Into<Db<'_>>) -> Result<T> {
        self.one(db).await?.get(0)
    }

    async fn execute(self, db: Db<'_>) -> Result<u64> {
        Ok(dispatch!(self, db, execute, |done| done.rows_affected(), |done| done.rows_affected())?)
    }

    async fn fetch(self, db: Db<'_>) -> Result<Vec<Row>> {
        let sqlite = |rows: Vec<_>| rows.into_iter().map(Row::Sqlite).collect();
        let postgres = |rows: Vec<_>| rows.into_iter().map(Row::Postgres).collect();
        Ok(dispatch!(self, db, fetch_all, sqlite, postgres)?)
    }

    /// A write that begins with `WITH` belongs in a transaction: the readers would refuse it.
    fn only_reads(&self) -> bool {
        let text = self.text.as_str().trim_start();
        text.starts_with("SELECT") || text.starts_with("WITH")
    }
}
