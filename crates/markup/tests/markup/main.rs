//! Tests of `tp-markup`.
