//! Tests of `tp-typeset`.
