//! SQL connections and migrations for SQLite and PostgreSQL. It holds no rules.
//!
//! One SQL text serves both databases. Parameters are `$1`, `$2`, and `$` has no other use in it. Columns
//! are `TEXT`, `BYTEA` or `BIGINT`, which also holds flags (0 or 1) and times (milliseconds since 1970).

mod copy;
mod error;
mod migrations;
mod postgres;
mod query;
mod row;
pub mod scratch;
mod snapshot;
mod sqlite;
mod store;
mod transaction;
mod value;

pub use error::{Error, Result};
pub use query::{Db, Query, sql};
pub use row::{Column, Row};
pub use store::{Dialect, Store};
pub use transaction::Transaction;
pub use value::Value;
