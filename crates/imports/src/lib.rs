//! Reads whole exports as they were downloaded, page by page. No network, database or async.
//!
//! [`Export::open`] lists the pages and parses none. Each then takes three steps, of which only the
//! second meets a parser that a file could crash or stall, and so can run in another process:
//! [`Export::job`], [`PageJob::run`] and [`Export::finish`].

mod export;
mod files;
mod index;
mod links;
pub mod manifest;
mod pages;
pub mod paths;
mod plan;
mod records;

pub use export::{Counts, Export, Finished, Page, Source, is_export};
pub use files::{MAX_EXPORT_BYTES, MAX_FILE_BYTES};
pub use pages::{Draft, PageJob};
