//! The examples of the CommonMark and GFM specifications.

use percent_encoding::percent_decode_str;
use serde_json::Value;
use tp_tree::ReadOptions;

use crate::render;
use crate::support::{convert_page, read, write};

/// Why a result differs on purpose, and in which examples.
type Differences = [(&'static str, &'static [u64])];

const NOT_HTML: &str = "a tag that HTML does not know, or that nothing closes, is text";
const KEPT: &str = "an anchor, an empty item or a one-cell table stays where it was typed";
const AUTOLINK: &str = "a bare address is a link";
const WIKI: &str = "double brackets make a wiki link";
const WIDE_ROW: &str = "cells beyond the header are kept";

const COMMONMARK: &Differences = &[
    (NOT_HTML, &[150, 164, 173, 203, 493, 496, 526, 538, 615, 616, 617, 619, 625]),
    (KEPT, &[148, 149, 153, 154, 160, 177, 192]),
    (AUTOLINK, &[613, 614]),
    (WIKI, &[592]),
];

const GFM: &Differences = &[
    (NOT_HTML, &[120, 133, 170, 500, 503, 532, 544, 632, 633, 634, 636, 642, 653]),
    (KEPT, &[118, 119, 123, 124, 130, 144, 159]),
    (AUTOLINK, &[619, 620]),
    (WIKI, &[598]),
    (WIDE_ROW, &[204]),
    ("comments follow the later CommonMark", &[645, 646]),
];

const GFM_EXTENSIONS: &Differences = &[
    (NOT_HTML, &[22]),
    (WIDE_ROW, &[8]),
    ("a bare address whose host begins with an emoji is text", &[19]),
    ("a note that nothing refers to is kept", &[23]),
];

/// Takes out what the tree does not hold: line ends between blocks, row groups and percent-escapes.
fn comparable(html: &str) -> String {
    let mut html =
        percent_decode_str(&html.replace("%22", "&quot;")).decode_utf8_lossy().into_owned();
    for (from, to) in [
        ("<thead>", ""),
        ("</thead>", ""),
        ("<tbody>", ""),
        ("</tbody>", ""),
        ("&#x27;", "'"),
        (" aria-label=\"Done\"", ""),
        (" type=\"checkbox\"", ""),
        (" disabled=\"\" />", ">"),
        (" disabled=\"\"", ""),
        (" checked=\"\"", " checked"),
    ] {
        html = html.replace(from, to);
    }
    for name in "p h1 h2 h3 h4 h5 h6 ul ol li blockquote pre hr table tr th td".split(' ') {
        for tag in [format!("<{name}"), format!("</{name}")] {
            while html.contains(&format!("\n{tag}")) {
                html = html.replace(&format!("\n{tag}"), &tag);
            }
        }
    }
    html.replace("<br />\n", "<br />")
        .replace("</h2>\n", "</h2>")
        .replace("<hr />\n", "<hr />")
        .trim_end()
        .into()
}

/// Raw HTML is sanitised, so it passes where it says what the expected HTML says when read as a page.
fn passes(markdown: &str, html: &str) -> bool {
    let document = read(markdown);
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    html.trim() == "<IGNORE>"
        || comparable(&render::document(&document)) == comparable(html)
        || markdown.contains('<')
            && words(&write(&document)) == words(&convert_page(html, ReadOptions::default()).0)
}

fn check(file: &str, differences: &Differences) {
    let corpus = std::env::var("TP_CORPUS").expect("TP_CORPUS names the corpus folder");
    let json = std::fs::read(format!("{corpus}/markdown/{file}")).expect(file);
    let examples: Vec<Value> = serde_json::from_slice(&json).expect("a list of examples");
    assert!(examples.len() > 20);
    let mut wrong = String::new();
    for example in &examples {
        let number = example["example"].as_u64().expect("a number");
        let [markdown, html] = ["markdown", "html"].map(|key| example[key].as_str().expect(key));
        let is_listed = differences.iter().any(|(_, numbers)| numbers.contains(&number));
        if passes(markdown, html) == is_listed {
            let result = render::document(&read(markdown));
            wrong +=
                &format!("{number} (listed: {is_listed}) {markdown:?}\n  {result:?}\n  {html:?}\n");
        }
    }
    assert!(wrong.is_empty(), "\n{wrong}");
}

#[test]
#[ignore = "needs the corpus"]
fn commonmark_examples() {
    check("commonmark-spec.json", COMMONMARK);
}

#[test]
#[ignore = "needs the corpus"]
fn gfm_examples() {
    check("gfm-spec.json", GFM);
    check("gfm-extensions.json", GFM_EXTENSIONS);
}
