//! `tp mcp`.

use std::path::PathBuf;

use anyhow::Context as _;
use tp_fetch::{Exception, Fetcher};
use tp_server::{App, Config, PublicUrl};
use tp_workers::Converter;

use crate::WrongUsage;
use crate::database::Database;

/// Where `tp serve` listens unless it is told otherwise.
const USUAL_ORIGIN: &str = "http://127.0.0.1:8080";

#[derive(clap::Args)]
pub struct Args {
    /// Folders in which the assistant may read files and make new ones, besides the client's roots
    #[arg(value_name = "FOLDER")]
    folders: Vec<PathBuf>,
    /// The account to act for, where there are several
    #[arg(long, value_name = "EMAIL")]
    user: Option<String>,
    #[command(flatten)]
    database: Database,
    /// The address of `tp serve`, for share links and approval pages [default: http://127.0.0.1:8080]
    #[arg(long, env = "TP_PUBLIC_URL", value_name = "URL", value_delimiter = ',')]
    public_url: Vec<PublicUrl>,
    /// A host that may be fetched from although it is not public. May repeat
    #[arg(long, env = "TP_ALLOW_FETCH", value_name = "HOST:PORT", value_delimiter = ',')]
    allow_fetch: Vec<Exception>,
}

pub async fn run(args: Args) -> anyhow::Result<()> {
    if let Some(missing) = args.folders.iter().find(|folder| !folder.is_dir()) {
        return Err(WrongUsage(format!("{} is not a folder", missing.display())).into());
    }
    let store = args.database.open().await?;
    let converter = Converter::pooled(crate::worker::pool_options(&args.database.folder()?)?);
    let fetcher =
        Fetcher::new(tp_fetch::Options { exceptions: args.allow_fetch, ..Default::default() })?;
    let app = App::new(store.clone(), converter, fetcher, Config::default());
    let origin = args.public_url.iter().find_map(PublicUrl::origin);
    let origin = origin.as_ref().map_or(USUAL_ORIGIN, |origin| origin.as_str());
    let caller = app.access.local_caller(args.user.as_deref(), origin).await?;
    app.library.sweep(tp_library::Time::now()).await?;
    let served = tp_server::serve_stdio(app, caller, args.folders).await;
    store.close().await;
    served.context("the client does not speak MCP")
}
