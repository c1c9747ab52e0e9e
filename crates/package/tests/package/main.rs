//! Tests of `tp-package`.

mod archive;
mod cursor;
