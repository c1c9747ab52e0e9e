//! Bounds that every reader keeps, so that no input can exhaust memory or the stack.

use crate::{Error, Result};

/// Writers recurse over the tree, so readers refuse anything deeper.
pub const MAX_NESTING: usize = 256;

/// For all the parts of one document together, counted as they inflate.
pub const MAX_UNPACKED_BYTES: u64 = 1 << 30;

/// Grid positions in one table, empty and covered ones included.
const MAX_TABLE_CELLS: u64 = 20_000_000;

pub fn check_nesting(depth: usize) -> Result<()> {
    if depth > MAX_NESTING {
        return Err(Error::OverLimit(format!("it nests more than {MAX_NESTING} levels deep")));
    }
    Ok(())
}

pub fn check_table_size(rows: usize, columns: usize) -> Result<()> {
    if (rows as u64).saturating_mul(columns as u64) > MAX_TABLE_CELLS {
        return Err(Error::OverLimit(format!(
            "a table has more than {} million cells",
            MAX_TABLE_CELLS / 1_000_000
        )));
    }
    Ok(())
}
