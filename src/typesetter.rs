//! Gives the converter PDF output and diagrams.

use tp_tree::{Document, Paper, Receipt, Result};
use tp_typeset::pdf;

pub struct Typeset;

impl tp_convert::Typesetter for Typeset {
    fn draw_diagrams(&self, document: &mut Document, receipt: &mut Receipt) {
        tp_typeset::draw_diagrams(document, receipt);
    }

    fn rasterise(&self, document: &mut Document, receipt: &mut Receipt) {
        tp_typeset::rasterise(document, receipt);
    }

    fn pdf(
        &self,
        document: &Document,
        paper: Paper,
        contents: bool,
        receipt: &mut Receipt,
    ) -> Result<Vec<u8>> {
        pdf::write(document, &pdf::Options { contents, paper }, receipt)
    }
}
