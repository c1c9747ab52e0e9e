//! The server's log, on standard error.

use std::io::IsTerminal as _;

use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

/// The name of each of our crates starts with it.
const OWN_CRATES: &str = "tp";

#[derive(clap::Args)]
#[command(next_help_heading = "Log")]
pub struct Logging {
    /// How much to log: off, error, warn, info or debug
    #[arg(long, env = "TP_LOG", value_name = "LEVEL", default_value = "info")]
    log: LevelFilter,
    /// How a line is written
    #[arg(long, env = "TP_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Logging {
    pub fn start(&self) {
        // Libraries are held at errors, because below that they quote documents and addresses.
        let filter = Targets::new()
            .with_default(self.log.min(LevelFilter::ERROR))
            .with_target(OWN_CRATES, self.log);
        let lines = tracing_subscriber::fmt::layer().with_writer(std::io::stderr);
        // With a full disk the log fails too, and complaining of that would end the request.
        let lines = lines.log_internal_errors(false);
        let lines = match self.log_format {
            Format::Text => lines.with_ansi(std::io::stderr().is_terminal()).boxed(),
            Format::Json => lines.json().flatten_event(true).with_span_list(false).boxed(),
        };
        tracing_subscriber::registry().with(lines).with(filter).init();
        // A panic's message can quote the text that caused it.
        std::panic::set_hook(Box::new(|panic| {
            tracing::error!(at = panic.location().map(tracing::field::display), "a panic");
        }));
    }
}
