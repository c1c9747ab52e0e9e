//! The table of formats and the conversion between any two. No network, database or async.

mod as_typed;
mod detect;
mod inputs;
mod merge;
mod outputs;
mod pipeline;
mod prepare;
mod request;
mod sharing;

pub use detect::detect;
pub use inputs::InputFormat;
pub use merge::{MarkdownPart, Part, linked_files, merge, merge_markdown};
pub use outputs::{OutputFormat, Typesetter};
pub use pipeline::{Reading, contain_panic, convert, read, write};
pub use request::{Converted, Images, Request, WriteOptions};
pub use tp_writers::html::{STYLESHEET, Theme};
