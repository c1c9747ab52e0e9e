//! Conversions in pooled worker processes, under a deadline and a memory cap.
//!
//! A stack overflow or a failed allocation aborts a process and cannot be caught, and a stalled
//! thread cannot be stopped. In a process of its own, such a file costs one request.

mod converter;
mod error;
mod job;
mod process;
mod queue;
#[cfg(target_os = "linux")]
mod sandbox;
mod worker;

pub use converter::{Converter, PoolOptions};
pub use error::{Error, Result};
pub use queue::Load;
#[cfg(target_os = "linux")]
pub use sandbox::enter_sandbox;
pub use worker::work;
