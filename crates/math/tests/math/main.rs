//! Tests of `tp-math`.
