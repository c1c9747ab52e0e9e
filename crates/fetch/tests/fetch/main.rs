//! Tests of `tp-fetch`.
