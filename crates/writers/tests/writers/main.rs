//! Tests of `tp-writers`.
