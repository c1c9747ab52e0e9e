//! Brings a database up to this program's schema. A released migration never changes.

use std::path::Path;

use crate::{Dialect, Error, Result, Store, Transaction, sql};

/// `shared` runs on both databases, and then the database's own part.
#[derive(Clone, Copy)]
pub(crate) struct Migration {
    pub shared: &'static str,
    pub sqlite: &'static str,
    pub postgres: &'static str,
}

/// A database's version is how many of these it has had.
pub(crate) const MIGRATIONS: &[Migration] = &[Migration {
    shared: concat!(
        include_str!("../migrations/1/access.sql"),
        include_str!("../migrations/1/sign_in.sql"),
        include_str!("../migrations/1/library.sql"),
        include_str!("../migrations/1/transfers.sql"),
        include_str!("../migrations/1/imports.sql")
    ),
    sqlite: include_str!("../migrations/1/sqlite.sql"),
    postgres: include_str!("../migrations/1/postgres.sql"),
}];

/// Any number that all nodes agree on.
const POSTGRES_LOCK: i64 = 0x7465_7874_706f_7274;

/// Applies what is missing, all or nothing. A SQLite `file` that holds data is first copied beside itself.
pub(crate) async fn apply(
    store: &Store,
    file: Option<&Path>,
    migrations: &[Migration],
) -> Result<()> {
    let known = migrations.len() as i64;
    let (mut transaction, mut found) = lock(store).await?;
    if let Some(file) = file.filter(|_| (1..known).contains(&found)) {
        // SQLite cannot copy itself inside a transaction.
        drop(transaction);
        // One name for each version, so that a service that keeps restarting cannot fill the disk.
        store.snapshot(&file.with_extension(format!("v{found}.db"))).await?;
        (transaction, found) = lock(store).await?;
    }
    if found > known {
        return Err(Error::Newer { found, known });
    }
    for (migration, version) in
        migrations.iter().zip(1_i64..).filter(|(_, version)| *version > found)
    {
        transaction.run_script(migration.shared).await?;
        let own =
            if store.dialect() == Dialect::Sqlite { migration.sqlite } else { migration.postgres };
        transaction.run_script(own).await?;
        sql("INSERT INTO schema_versions (version) VALUES ($1)")
            .bind(version)
            .run(&mut transaction)
            .await?;
    }
    transaction.commit().await
}

/// Keeps other processes out, and reads the database's version.
async fn lock(store: &Store) -> Result<(Transaction, i64)> {
    let mut transaction = store.begin().await?;
    if store.dialect() == Dialect::Postgres {
        sql("SELECT pg_advisory_xact_lock($1)").bind(POSTGRES_LOCK).run(&mut transaction).await?;
    }
    transaction
        .run_script("CREATE TABLE IF NOT EXISTS schema_versions (version BIGINT PRIMARY KEY)")
        .await?;
    let version = sql("SELECT COALESCE(MAX(version), 0) FROM schema_versions")
        .scalar(&mut transaction)
        .await?;
    Ok((transaction, version))
}
