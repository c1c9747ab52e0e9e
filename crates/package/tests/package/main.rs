//! Tests of `tp-package`.
