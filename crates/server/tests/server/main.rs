//! Tests of `tp-server`.
