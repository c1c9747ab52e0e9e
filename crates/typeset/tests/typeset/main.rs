//! Tests of `tp-typeset`.

mod diagrams;
mod pdf;

use tp_tree::{Document, ReadOptions, Receipt};

fn read(markdown: &str) -> Document {
    tp_markup::markdown::read_text(markdown, &ReadOptions::default(), &mut Receipt::default())
        .expect("Markdown is read")
}

fn notes(receipt: &Receipt) -> Vec<String> {
    receipt.notes.iter().map(ToString::to_string).collect()
}

/// A document with one diagram, and the receipt for drawing it.
fn drawn(source: &str) -> (Document, Receipt) {
    let (mut document, mut receipt) =
        (read(&format!("```mermaid\n{source}\n```")), Receipt::default());
    tp_typeset::draw_diagrams(&mut document, &mut receipt);
    (document, receipt)
}
