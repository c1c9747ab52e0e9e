//! Tests of `tp-office`.
mod sheets;
