//! Runs one SQL text on either database.

use std::borrow::Cow;

use futures_util::future::BoxFuture;

use crate::{Column, Error, Result, Row, Store, Transaction, Value};

/// Starts a query. Users' values go through `bind`, never into `text`.
pub fn sql<'a>(text: impl Into<Cow<'static, str>>) -> Query<'a> {
    Query { text: text.into(), values: Vec::new() }
}

#[must_use]
pub struct Query<'a> {
    pub(crate) text: Cow<'static, str>,
    pub(crate) values: Vec<Value<'a>>,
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

/// What a statement gives once it has run to its end.
#[derive(Default)]
pub(crate) struct Answer {
    pub rows: Vec<Row>,
    pub changed: u64,
}

impl<'a> Query<'a> {
    /// Gives the next parameter: first `$1`, then `$2`.
    pub fn bind(mut self, value: impl Into<Value<'a>>) -> Self {
        self.values.push(value.into());
        self
    }

    /// Returns how many rows changed.
    pub async fn run(self, db: impl Into<Db<'_>>) -> Result<u64> {
        Ok(self.answer(db.into()).await?.changed)
    }

    pub async fn all(self, db: impl Into<Db<'_>>) -> Result<Vec<Row>> {
        Ok(self.answer(db.into()).await?.rows)
    }

    /// Runs the statement to its end, so that a write with `RETURNING` is on disk before it answers.
    pub async fn optional(self, db: impl Into<Db<'_>>) -> Result<Option<Row>> {
        Ok(self.all(db).await?.into_iter().next())
    }

    pub async fn one(self, db: impl Into<Db<'_>>) -> Result<Row> {
        self.optional(db).await?.ok_or_else(|| Error::Unexpected("it has no row".into()))
    }

    /// The first column of the only row.
    pub async fn scalar<T: Column>(self, db: impl Into<Db<'_>>) -> Result<T> {
        self.one(db).await?.get(0)
    }

    /// Boxed, so that the drivers are compiled once and not into every caller's future.
    fn answer<'b>(self, db: Db<'b>) -> BoxFuture<'b, Result<Answer>>
    where
        'a: 'b,
    {
        match db {
            Db::Store(store) => store.answer(self),
            Db::Transaction(transaction) => transaction.answer(self),
        }
    }

    pub(crate) fn into_owned(self) -> Query<'static> {
        Query { text: self.text, values: self.values.into_iter().map(Value::into_owned).collect() }
    }

    /// A write that begins with `WITH` belongs in a transaction: the readers would refuse it.
    pub(crate) fn only_reads(&self) -> bool {
        let text = self.text.trim_start();
        text.starts_with("SELECT") || text.starts_with("WITH")
    }
}
