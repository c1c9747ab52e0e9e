//! PostgreSQL, through sqlx.

use std::time::Duration;

use futures_util::future::BoxFuture;
use futures_util::{FutureExt as _, TryStreamExt as _};
use sqlx::postgres::{PgArguments, PgConnectOptions, PgPoolOptions};
use sqlx::{
    AssertSqlSafe, ConnectOptions as _, Connection as _, Either, Executor as _, PgConnection,
    PgExecutor, PgPool, Postgres,
};
use tokio::sync::mpsc::Sender;

use crate::query::Answer;
use crate::{Error, Query, Result, Row, Value};

const CONNECTIONS: u32 = 16;
/// Also how long a request waits while PostgreSQL is down.
const LONGEST_WAIT: Duration = Duration::from_secs(10);
/// A node that drops off the network in a transaction would otherwise block its account for hours.
const RELEASE_LOST_LOCKS: &str = "SET idle_in_transaction_session_timeout = '60s'";
/// The pool tests each connection that comes back. For this long, that spares it another round trip.
const KNOWN_ALIVE: Duration = Duration::from_millis(5);

pub async fn connect(url: &str) -> Result<PgPool> {
    if !url.starts_with("postgres://") && !url.starts_with("postgresql://") {
        return Err(Error::Address);
    }
    let options =
        url.parse::<PgConnectOptions>()?.statement_cache_capacity(256).disable_statement_logging();
    // A pool would retry in silence until it timed out; one connection names the cause at once.
    options.connect().await?.close().await?;
    let pool = PgPoolOptions::new()
        .max_connections(CONNECTIONS)
        .acquire_timeout(LONGEST_WAIT)
        .after_connect(|connection, _| {
            Box::pin(async move { connection.execute(RELEASE_LOST_LOCKS).await.map(drop) })
        })
        .test_before_acquire(false)
        .before_acquire(|connection, known| {
            Box::pin(async move {
                if known.idle_for > KNOWN_ALIVE {
                    connection.ping().await?;
                }
                Ok(true)
            })
        });
    Ok(pool.connect_lazy_with(options))
}

pub fn answer<'a>(db: impl PgExecutor<'a>, query: Query<'_>) -> BoxFuture<'a, Result<Answer>> {
    let add = |mut answer: Answer, step: Either<sqlx::postgres::PgQueryResult, _>| {
        match step {
            Either::Left(done) => answer.changed += done.rows_affected(),
            Either::Right(row) => answer.rows.push(Row::postgres(row)),
        }
        std::future::ready(Ok(answer))
    };
    db.fetch_many(bound(query)).err_into().try_fold(Answer::default(), add).boxed()
}

pub async fn send_rows(db: &mut PgConnection, query: Query<'_>, to: Sender<Row>) -> Result<()> {
    let mut rows = db.fetch(bound(query));
    while let Some(row) = rows.try_next().await?
        && to.send(Row::postgres(row)).await.is_ok()
    {}
    Ok(())
}

fn bound(Query { text, values }: Query<'_>) -> sqlx::query::Query<'static, Postgres, PgArguments> {
    values.into_iter().fold(sqlx::query(AssertSqlSafe(text)), |query, value| match value {
        Value::Integer(value) => query.bind(value),
        Value::Text(value) => query.bind(value.as_deref()),
        Value::Bytes(value) => query.bind(value.as_deref()),
    })
}
