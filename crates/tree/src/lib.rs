//! The document tree that every reader builds and every writer walks, and the receipt that travels beside it.

mod anchors;
mod assets;
mod block;
mod decode;
mod document;
mod error;
mod footnotes;
mod inline;
pub mod limits;
pub mod numerals;
mod options;
mod receipt;
mod runs;
mod table;
mod text;
mod walk;

pub use anchors::Slugs;
pub use assets::{Asset, Assets};
pub use block::{Block, Boundary, Callout, CalloutKind, Code, Definition, Details, Item, List};
pub use decode::decode;
pub use document::{Document, Meta};
pub use error::{Error, Result};
pub use inline::{Image, Inline, Link, Mark, plain_text};
pub use options::{Paper, ReadOptions};
pub use receipt::{Note, NoteKind, Receipt};
pub use runs::{Marks, Runs};
pub use table::{Align, Cell, CellContent, Slot, Table};
pub use text::{Text, one_line, without_terminal_codes};
pub use walk::{depth, walk_blocks, walk_blocks_mut, walk_inlines, walk_inlines_mut};
