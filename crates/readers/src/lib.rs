//! Readers for PDF, EPUB, mail, data files and the old binary formats.

pub mod doc;
pub mod eml;
pub mod epub;
pub mod ipynb;
pub mod json;
pub mod pdf;
pub mod ppt;
pub mod rtf;
pub mod txt;
