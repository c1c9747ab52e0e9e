//! `tp serve`.

use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::Context as _;
use tokio::net::TcpListener;
use tp_access::oauth::resource;
use tp_fetch::{Exception, Fetcher};
use tp_server::{App, Config, Network, PublicUrl};
use tp_workers::Converter;

use crate::capacity::Capacity;
use crate::database::Database;
use crate::logging::Logging;

#[derive(clap::Args)]
pub struct Args {
    /// The address and port to listen on
    #[arg(long, env = "TP_LISTEN", value_name = "ADDRESS", default_value = "127.0.0.1:8080")]
    listen: String,
    #[command(flatten)]
    database: Database,
    /// An address at which people reach the server, such as https://docs.example.com. May repeat, and may start with *.
    #[arg(long, env = "TP_PUBLIC_URL", value_name = "URL", value_delimiter = ',')]
    public_url: Vec<PublicUrl>,
    /// A proxy's address or range, whose X-Forwarded-For and X-Forwarded-Host are believed. May repeat
    #[arg(long, env = "TP_TRUSTED_PROXY", value_name = "NETWORK", value_delimiter = ',')]
    trusted_proxy: Vec<Network>,
    /// Requests a minute for each credential; 0 turns the limit off
    #[arg(long, env = "TP_RATE_LIMIT", value_name = "N", default_value_t = Config::DEFAULT_RATE_LIMIT)]
    rate_limit: u32,
    /// Have assistants register instead of naming a metadata document, for a server that cannot reach the internet
    #[arg(long, env = "TP_NO_CLIENT_DOCUMENTS", value_parser = clap::builder::FalseyValueParser::new())]
    no_client_documents: bool,
    /// Let visitors convert files on the start page, without an account. They can save nothing
    #[arg(long, env = "TP_OPEN_CONVERTER", value_parser = clap::builder::FalseyValueParser::new())]
    open_converter: bool,
    /// A host that may be fetched from although it is not public. May repeat
    #[arg(long, env = "TP_ALLOW_FETCH", value_name = "HOST:PORT", value_delimiter = ',')]
    allow_fetch: Vec<Exception>,
    /// PEM certificates to trust when fetching, besides the system's
    #[arg(long, env = "TP_EXTRA_CA", value_name = "FILE")]
    extra_ca: Option<PathBuf>,
    /// A second address and port, which serves only /metrics for Prometheus, to anyone who reaches it
    #[arg(long, env = "TP_METRICS_LISTEN", value_name = "ADDRESS")]
    metrics_listen: Option<String>,
    #[command(flatten)]
    logging: Logging,
    #[command(flatten)]
    capacity: Capacity,
    #[command(flatten)]
    sign_in: crate::sign_in::SignInArgs,
}

pub async fn run(args: Args) -> anyhow::Result<()> {
    args.logging.start();
    let listener = TcpListener::bind(&args.listen)
        .await
        .with_context(|| format!("cannot listen on {} (see --listen)", args.listen))?;
    let extra_ca = args
        .extra_ca
        .map(std::fs::read)
        .transpose()
        .context("cannot read --extra-ca")?
        .unwrap_or_default();
    let fetcher = Fetcher::new(tp_fetch::Options {
        exceptions: args.allow_fetch,
        extra_ca,
        unguarded: false,
    })?;
    let store = args.database.open().await?;
    let workers = crate::worker::pool_options(&args.database.folder()?)?;
    let converter = Converter::pooled(args.capacity.of_workers(workers));
    let config = Config {
        entry: args.sign_in.resolve(&args.public_url)?,
        public_urls: args.public_url,
        trusted_proxies: args.trusted_proxy,
        limits: args.capacity.limits(),
        rate_limit: args.rate_limit,
        client_documents: !args.no_client_documents,
        open_converter: args.open_converter,
        manual: include!(concat!(env!("OUT_DIR"), "/manual.rs")),
    };
    let app = App::new(store.clone(), converter, fetcher, config);
    if let Some(address) = &args.metrics_listen {
        let listener = TcpListener::bind(address)
            .await
            .with_context(|| format!("cannot listen on {address} (see --metrics-listen)"))?;
        tokio::spawn(tp_server::serve_metrics(app.clone(), listener));
    }
    let stop = stop_signal()?;
    announce(&app, listener.local_addr()?).await?;
    tp_server::serve(app, listener, stop).await;
    store.close().await;
    Ok(())
}

async fn announce(app: &App, listening: SocketAddr) -> anyhow::Result<()> {
    let origin = match app.config.public_urls.iter().find_map(PublicUrl::origin) {
        Some(public) => public.to_string(),
        None if listening.ip().is_loopback() => format!("http://{listening}"),
        None => format!("http://127.0.0.1:{}", listening.port()),
    };
    println!("Textport is listening on {listening}.");
    println!("Web app:        {origin}");
    println!("MCP connector:  {}", resource(&origin));
    if let Some(link) = app.access.first_account_link().await? {
        println!("\nOpen this link within an hour to create the first account:");
        println!("{}", tp_server::first_account_url(&origin, &link));
    }
    Ok(())
}

#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
