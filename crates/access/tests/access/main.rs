//! Tests of `tp-access`.
