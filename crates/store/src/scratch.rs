//! A new, empty database for a test: on PostgreSQL if `TP_TEST_POSTGRES` names a server, else on SQLite.

use std::path::Path;

use sqlx::{AssertSqlSafe, Connection as _, PgConnection};

use crate::migrations::{MIGRATIONS, Migration};
use crate::sqlite::Sharing;
use crate::{Result, Store};

const SERVER: &str = "TP_TEST_POSTGRES";

/// `folder` holds the SQLite file.
pub async fn store(folder: &Path) -> Result<Store> {
    match std::env::var(SERVER) {
        Ok(server) => Store::postgres(&postgres_url(&server).await?).await,
        Err(_) => Store::sqlite(folder).await,
    }
}

/// Opens the SQLite database in `folder` as a later release would, whose one new migration is `script`.
pub async fn upgraded(folder: &Path, script: &'static str) -> Result<Store> {
    let next = Migration { shared: script, sqlite: "", postgres: "" };
    Store::open_sqlite(folder, Sharing::Shared, &[MIGRATIONS, &[next]].concat()).await
}

/// Makes a schema on `server` and returns the address that works inside it. A schema is far
/// quicker to make than a database.
pub async fn postgres_url(server: &str) -> Result<String> {
    let schema = format!("test_{}", uuid::Uuid::new_v4().simple());
    let mut connection = PgConnection::connect(server).await?;
    sqlx::raw_sql(AssertSqlSafe(format!("CREATE SCHEMA {schema}")))
        .execute(&mut connection)
        .await?;
    connection.close().await?;
    let separator = if server.contains('?') { '&' } else { '?' };
    Ok(format!("{server}{separator}options=-c%20search_path%3D{schema}"))
}
