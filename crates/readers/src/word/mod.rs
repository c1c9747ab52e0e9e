//! What DOC and RTF, which hold the same model of a document as DOCX does, have in common.

mod margins;
mod paragraph;

pub use margins::Margins;
pub use paragraph::{Paragraph, block, measure};

pub const HIDDEN_TEXT: &str = "hidden text";
pub const ACCEPTED_CHANGES: &str = "tracked changes, read as accepted";
