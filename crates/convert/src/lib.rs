//! The table of formats and the conversion between any two. No network, database or async.

mod detect;
mod inputs;
mod outputs;
mod pipeline;
mod prepare;
mod request;

pub use detect::detect;
pub use inputs::InputFormat;
pub use outputs::{OutputFormat, Typesetter};
pub use pipeline::{Reading, convert, read, write};
pub use request::{Converted, Images, Request, Theme, WriteOptions};
pub use tp_writers::html::STYLESHEET;
