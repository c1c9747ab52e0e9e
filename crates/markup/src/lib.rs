//! HTML and Markdown into the document tree, and the tree into Markdown.

pub mod html;
pub mod markdown;
