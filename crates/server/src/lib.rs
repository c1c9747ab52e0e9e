//! The web app, the REST API, the MCP endpoint and the OAuth routes.

mod api;
mod app;
mod bodies;
mod config;
pub mod credentials;
pub mod doctor;
mod entry;
mod front;
mod mail;
mod mcp;
mod metrics;
mod oauth;
mod origin;
mod rate_limit;
mod refusal;
mod request_log;
mod routes;
mod serve;
mod shared;
mod transfers;
mod web;

pub use self::app::App;
pub use self::config::{Config, Limits, Network};
pub use self::credentials::Authenticated;
pub use self::entry::{Entry, Provider, first_account_url};
pub use self::mail::Mailer;
pub use self::mcp::serve_stdio;
pub use self::metrics::serve_metrics;
pub use self::origin::{ClientAddress, Origin, PublicUrl};
pub use self::refusal::Refusal;
pub use self::serve::serve;
pub use self::web::Language;
