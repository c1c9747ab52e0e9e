//! Tests of `tp-library`.
