//! Tree -> Markdown -> tree on real documents.

use rayon::prelude::*;
use tp_convert::Request;
use tp_markup::markdown::{self, Pictures};
use tp_tree::{Block, Document, ReadOptions, Receipt};

use crate::support::corpus_documents;

fn through_markdown(document: &Document) -> Document {
    let mut receipt = Receipt::default();
    let text = markdown::write(document, Pictures::Linked);
    markdown::read_text(&text, &ReadOptions::default(), &mut receipt).expect("a tree")
}

/// Both trees around the place where they first differ.
fn difference(before: &Document, after: &Document) -> String {
    let parts = |document: &Document| {
        let blocks: Vec<&Block> =
            document.blocks.iter().chain(document.footnotes.iter().flatten()).collect();
        format!("{:?} {blocks:?}", document.meta).chars().collect::<Vec<_>>()
    };
    let (before, after) = (parts(before), parts(after));
    let shared = before.iter().zip(&after).take_while(|(one, other)| one == other).count();
    let excerpt =
        |all: &[char]| all.iter().skip(shared.saturating_sub(120)).take(300).collect::<String>();
    format!("\n  before: {}\n   after: {}\n", excerpt(&before), excerpt(&after))
}

#[test]
#[ignore = "needs the corpus"]
fn every_document_comes_back_from_markdown_the_same() {
    let check = |path: &std::path::PathBuf| {
        let bytes = std::fs::read(path).expect("a file");
        let request = Request { name: path.display().to_string(), ..Request::default() };
        let mut document = match tp_convert::read(&bytes, &request) {
            Ok(reading) => reading.document,
            Err(error) => return Some(format!("{}: {error}\n", request.name)),
        };
        document.assets.clear();
        markdown::normalise(&mut document);
        let again = through_markdown(&document);
        (again != document).then(|| request.name + &difference(&document, &again))
    };
    let wrong: String = corpus_documents().par_iter().filter_map(check).collect();
    assert!(wrong.is_empty(), "\n{wrong}");
}
