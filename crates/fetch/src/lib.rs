//! The guarded HTTP client. Everything that the server fetches for a user goes through it.

mod address;
mod client;
mod error;
mod guard;

pub use address::{file_name, is_loopback, typed_address};
pub use client::{Fetched, Fetcher, Limits, Options, client_builder};
pub use error::{Error, Result};
pub use guard::{Exception, is_public};
pub use reqwest::header;
pub use url::Url;
