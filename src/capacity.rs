//! The settings that fit a server to its machine.

use std::time::Duration;

use clap::value_parser;
use tp_server::Limits;
use tp_workers::PoolOptions;

/// What a stop allows beyond the longest conversion.
const TIME_TO_ANSWER: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[command(next_help_heading = "Capacity")]
pub struct Capacity {
    /// Conversions at once, of which one account gets half [default: two for each core]
    #[arg(long, env = "TP_WORKERS", value_name = "N", value_parser = value_parser!(u16).range(1..))]
    workers: Option<u16>,
    /// The longest that one conversion may take
    #[arg(long, env = "TP_CONVERSION_TIMEOUT", value_name = "SECONDS", default_value_t = 120)]
    #[arg(value_parser = value_parser!(u16).range(1..))]
    conversion_timeout: u16,
    /// The most memory that one conversion may take
    #[arg(long, env = "TP_CONVERSION_MEMORY", value_name = "MB", default_value_t = 2048)]
    #[arg(value_parser = value_parser!(u32).range(64..))]
    conversion_memory: u32,
    /// The size of all uploads in flight together, of which one account gets half
    #[arg(long, env = "TP_UPLOAD_MEMORY", value_name = "MB", default_value_t = 1024)]
    #[arg(value_parser = value_parser!(u32).range(200..))]
    upload_memory: u32,
    /// How long a client may stay silent, or leave an answer unread
    #[arg(long, env = "TP_CLIENT_TIMEOUT", value_name = "SECONDS", default_value_t = 30)]
    #[arg(value_parser = value_parser!(u16).range(1..))]
    client_timeout: u16,
}

impl Capacity {
    pub fn of_workers(&self, options: PoolOptions) -> PoolOptions {
        PoolOptions {
            workers: self.workers.map_or(options.workers, usize::from),
            deadline: seconds(self.conversion_timeout),
            memory_bytes: u64::from(self.conversion_memory) << 20,
            ..options
        }
    }

    pub fn limits(&self) -> Limits {
        Limits {
            client_timeout: seconds(self.client_timeout),
            upload_bytes: (self.upload_memory as usize).saturating_mul(1 << 20),
            shutdown_timeout: seconds(self.conversion_timeout) + TIME_TO_ANSWER,
        }
    }
}

fn seconds(count: u16) -> Duration {
    Duration::from_secs(count.into())
}
