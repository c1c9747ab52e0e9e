//! Tests of `tp-office`.
