//! Tests of `tp-writers`.
mod text;
