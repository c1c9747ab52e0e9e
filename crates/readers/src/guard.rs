//! Keeps a library's panic on a bad file from ending the program.

use std::panic::{AssertUnwindSafe, catch_unwind};

use tp_tree::{Error, Result};

pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(Error::damaged("its structure could not be followed")))
}
