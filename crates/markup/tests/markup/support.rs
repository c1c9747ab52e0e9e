//! What the tests share.

use proptest::test_runner::{Config, RngSeed};
use tp_markup::markdown::{self, Pictures};
use tp_tree::{Document, ReadOptions, Receipt};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

pub fn read(text: &str) -> Document {
    markdown::read_text(text, &ReadOptions::default(), &mut Receipt::default()).expect("a tree")
}

pub fn write(document: &Document) -> String {
    markdown::write(document, Pictures::Linked)
}

pub fn notes(receipt: &Receipt) -> String {
    receipt.notes.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

/// A page as Markdown, and its receipt.
pub fn convert_page(html: impl AsRef<[u8]>, options: ReadOptions) -> (String, String) {
    let mut receipt = Receipt::default();
    let document = tp_markup::html::read(html.as_ref(), &options, &mut receipt).expect("a tree");
    (write(&document).trim_end().into(), notes(&receipt))
}

/// Reports every input that does not give its expected result.
#[track_caller]
pub fn check(cases: &[(&str, &str)], convert: impl Fn(&str) -> String) {
    let report = |(input, expected): &(&str, &str)| {
        let result = convert(input);
        (result != *expected)
            .then(|| format!("{input:?}\n    gives {result:?}\n      not {expected:?}\n"))
    };
    let wrong: String = cases.iter().filter_map(report).collect();
    assert!(wrong.is_empty(), "\n{wrong}");
}
