//! `tp admin backup`, `restore` and `move-to-postgres`. A backup is a SQLite database, whatever it was taken from.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, ensure};
use tp_store::{Db, Dialect, Store, sql};

use crate::WrongUsage;
use crate::database::Database;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write everything to one new file. The server can go on running
    Backup { file: PathBuf },
    /// Put a backup into a data folder or a PostgreSQL database that has no accounts
    Restore { file: PathBuf },
    /// Copy everything from the data folder to --database. Stop the server first
    MoveToPostgres,
}

pub async fn run(command: Command, store: &Store, database: &Database) -> anyhow::Result<()> {
    let (done, contents) = match command {
        Command::Backup { file } => ("Backed up", back_up(store, &file).await?),
        Command::Restore { file } => {
            let staging = staging_folder(&std::env::temp_dir())?;
            let backup = Store::from_snapshot(&file, staging.path())
                .await
                .with_context(|| format!("cannot read {} as a backup", file.display()))?;
            ("Restored", transfer(backup, store).await?)
        }
        Command::MoveToPostgres => {
            let no_target = "name the PostgreSQL database with --database or TP_DATABASE";
            ensure!(store.dialect() == Dialect::Postgres, WrongUsage(no_target.into()));
            ("Copied", transfer(Store::sqlite_alone(&database.folder()?).await?, store).await?)
        }
    };
    eprintln!("{done} {contents}.");
    Ok(())
}

async fn back_up(store: &Store, file: &Path) -> anyhow::Result<String> {
    ensure!(!file.exists(), "{} exists already; name a new file", file.display());
    if store.dialect() == Dialect::Sqlite {
        let contents = contents(store).await?;
        store.snapshot(file).await?;
        return Ok(contents);
    }
    let whole = std::path::absolute(file)?;
    let staging = staging_folder(whole.parent().unwrap_or(&whole))?;
    let staged = Store::sqlite_alone(staging.path()).await?;
    let contents = copy(store, &staged).await?;
    staged.snapshot(file).await?;
    staged.close().await;
    Ok(contents)
}

fn staging_folder(inside: &Path) -> anyhow::Result<tempfile::TempDir> {
    tempfile::tempdir_in(inside).with_context(|| format!("cannot write in {}", inside.display()))
}

async fn transfer(source: Store, target: &Store) -> anyhow::Result<String> {
    let outcome = copy(&source, target).await;
    source.close().await;
    outcome
}

/// All or nothing.
async fn copy(source: &Store, target: &Store) -> anyhow::Result<String> {
    let contents = contents(source).await?;
    let mut transaction = target.begin().await?;
    ensure!(
        count("accounts", &mut transaction).await? == 0,
        "the database to be filled has accounts already; name an empty one with --data or --database"
    );
    source.copy_into(&mut transaction).await?;
    tp_library::rebuild_search_index(&mut transaction).await?;
    transaction.commit().await?;
    Ok(contents)
}

/// A mistyped `--data` opens a new, empty database, which must not pass for a good backup.
async fn contents(store: &Store) -> anyhow::Result<String> {
    let (accounts, documents) = (count("accounts", store).await?, count("documents", store).await?);
    ensure!(accounts > 0, "there are no accounts to copy; check the file, --data and --database");
    let plural = |count| if count == 1 { "" } else { "s" };
    Ok(format!(
        "{accounts} account{} and {documents} document{}",
        plural(accounts),
        plural(documents)
    ))
}

async fn count(table: &str, db: impl Into<Db<'_>>) -> tp_store::Result<i64> {
    sql(format!("SELECT COUNT(*) FROM {table}")).scalar(db).await
}
