//! HTML and Markdown into the document tree, and the tree into Markdown.

mod bytes;
pub mod data_uris;
pub mod html;
pub mod markdown;
