//! Tests of `tp-writers`.

mod documents;
mod text;
