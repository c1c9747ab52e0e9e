//! The guarded HTTP client. Everything that the server fetches for a user goes through it.

mod client;
mod error;
mod guard;

pub use client::{Fetched, Fetcher, Limits, Options, client_builder, file_name};
pub use error::{Error, Result};
pub use guard::{Exception, is_public};
pub use reqwest::header;
pub use url::Url;
