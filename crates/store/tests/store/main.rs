//! Tests of `tp-store`.
