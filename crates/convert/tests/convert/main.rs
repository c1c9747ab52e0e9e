//! Tests of `tp-convert`.

mod detect;
mod requests;
