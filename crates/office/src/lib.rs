//! Readers for word-processor files, slides and spreadsheets.

pub mod csv;
pub mod docx;
pub mod odp;
pub mod ods;
pub mod odt;
pub mod pptx;
mod sheet;
pub mod xls;
pub mod xlsx;
