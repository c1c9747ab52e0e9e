//! Readers for PDF, EPUB, mail, data files and the old binary formats.

pub mod doc;
pub mod eml;
pub mod epub;
mod guard;
pub mod ipynb;
pub mod json;
mod legacy;
mod lists;

pub mod pdf;
pub mod ppt;
pub mod rtf;
pub mod txt;
mod word;
