//! Bounds what a small file can make of itself by repeating cells and sharing strings.

use tp_tree::limits::{MAX_UNPACKED_BYTES, check_table_size};
use tp_tree::{Error, Result};

#[derive(Default)]
pub struct Budget {
    cells: usize,
    bytes: usize,
}

impl Budget {
    /// What the nodes of a cell with more than plain text take, beside that text.
    pub const RICH_CELL_BYTES: usize = 256;

    /// Call it before making `cells` cells of `bytes` each.
    #[inline]
    pub fn spend(&mut self, cells: usize, bytes: usize) -> Result<()> {
        self.cells = self.cells.saturating_add(cells);
        check_table_size(self.cells, 1)?;
        self.spend_bytes(cells.saturating_mul(bytes))
    }

    #[inline]
    pub fn spend_bytes(&mut self, bytes: usize) -> Result<()> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes as u64 > MAX_UNPACKED_BYTES {
            let limit = MAX_UNPACKED_BYTES >> 30;
            return Err(Error::OverLimit(format!("its cells hold more than {limit} GB of text")));
        }
        Ok(())
    }
}
