//! Tests of `tp-workers`.
