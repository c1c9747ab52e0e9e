//! Tests of `tp-readers`.
