//! Tests of `tp-writers`.
mod text;

mod documents;
