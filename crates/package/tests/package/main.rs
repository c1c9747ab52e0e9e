//! Tests of `tp-package`.

#![allow(clippy::unwrap_used)]

mod archive;
mod cursor;
