//! Tests of `tp-readers`.

mod epub;
