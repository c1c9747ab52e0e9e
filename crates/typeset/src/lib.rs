//! PDF and diagrams from the document tree.

pub mod pdf;

use tp_tree::{Document, Receipt};

/// Replaces each Mermaid code block with a picture of it, an SVG asset.
pub fn draw_diagrams(_document: &mut Document, _receipt: &mut Receipt) {}

/// Gives each SVG asset its `raster`.
pub fn rasterise(_document: &mut Document, _receipt: &mut Receipt) {}
