//! Readers for word-processor files, slides and spreadsheets.

pub mod bitmap;
pub mod bullets;
pub mod chart;
pub mod code_pages;
pub mod comments;
pub mod csv;
pub mod diagram;
pub mod docx;
pub mod drawing;
pub mod flow;
mod fonts;
mod headings;
pub mod line;

pub mod merged_cells;
mod metafiles;
pub mod numbering;
mod odf;
pub mod odp;
pub mod ods;
pub mod odt;
mod page_numbers;
pub mod pictures;
pub mod pptx;
pub mod reading_order;
mod sheet;
pub mod slides;
pub mod summary;
pub mod symbols;
pub mod xls;
pub mod xlsx;
