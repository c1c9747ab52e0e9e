//! Where the data is, for every command that opens it.

use std::path::PathBuf;

use anyhow::Context as _;
use tp_store::Store;

#[derive(clap::Args)]
pub struct Database {
    /// The data folder [default: "textport" in the user's data folder]
    #[arg(long, env = "TP_DATA", value_name = "DIR", global = true)]
    data: Option<PathBuf>,
    /// A postgres:// address, to use PostgreSQL instead of SQLite in the data folder
    #[arg(long, env = "TP_DATABASE", value_name = "URL", global = true, hide_env_values = true)]
    database: Option<String>,
}

impl Database {
    pub fn folder(&self) -> anyhow::Result<PathBuf> {
        let default = || dirs::data_local_dir().map(|folder| folder.join("textport"));
        let folder = self.data.clone().or_else(default);
        Ok(std::path::absolute(
            folder.context("this user has no data folder; name one with --data")?,
        )?)
    }

    pub fn postgres_url(&self) -> Option<&str> {
        self.database.as_deref().filter(|url| !url.is_empty())
    }

    pub async fn open(&self) -> anyhow::Result<Store> {
        Ok(match self.postgres_url() {
            None => Store::sqlite(&self.folder()?).await?,
            Some(url) => Store::postgres(url).await?,
        })
    }
}
