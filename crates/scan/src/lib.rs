//! Finds things in stored Markdown without rewriting it.
//!
//! These are single passes over the lines that build no tree, so they are safe to run on any
//! stored text in the server's own process, and every place they report is a byte offset into it.

mod comments;
mod lines;
mod outline;
mod plain;
mod spans;
mod targets;
mod wiki;

pub use comments::without_obsidian_comments;
pub use lines::{Kind, Line, lines};
pub use outline::{Outline, Place, Section, Stretch};
pub use plain::plain;
pub use targets::{picture_targets, replace_targets, targets};
pub use wiki::wiki_links;
