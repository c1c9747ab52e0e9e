//! Tests of `tp-convert`.
