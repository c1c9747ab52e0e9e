//! Input that is deep, huge or mere noise.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use tp_markup::{html, markdown};
use tp_tree::{Document, Error, ReadOptions, Receipt, Result};

use crate::support::{convert_page, seeded, write};
use crate::trees;

type Reader = fn(&[u8], &ReadOptions, &mut Receipt) -> Result<Document>;

fn read(reader: Reader, text: &str) -> Result<Document> {
    reader(text.as_bytes(), &ReadOptions::default(), &mut Receipt::default())
}

#[test]
fn deep_nesting_is_refused() {
    let tags = ["<blockquote>", "<ul><li>", "<table><tr><td>", "<details>", "<sup>", "<svg><g>"];
    for tag in tags {
        let result = read(html::read, &(tag.repeat(3000) + "a"));
        assert!(matches!(result, Err(Error::OverLimit(_))), "{tag}");
    }
    let stars = "*a ".repeat(3000) + &" a*".repeat(3000);
    for text in ["> ".repeat(3000) + "a", "<details>\n\n".repeat(3000), stars] {
        let result = read(markdown::read, &text);
        assert!(matches!(result, Err(Error::OverLimit(_))), "{}", &text[..12]);
    }
}

#[test]
fn nesting_just_below_the_limit_converts() {
    let deep = read(html::read, &("<blockquote>".repeat(250) + "a")).expect("a tree");
    assert_eq!(read(markdown::read, &write(&deep)), Ok(deep));
}

#[test]
fn wrappers_that_were_never_closed_lose_no_text() {
    let (markdown, notes) = convert_page("<div><font>a ".repeat(1000), ReadOptions::default());
    assert_eq!(markdown.matches('a').count(), 1000);
    assert_eq!(notes, "approximated: formatting nested too deeply");
}

#[test]
fn spans_cannot_make_a_huge_table() {
    let html =
        format!("<table><tr>{}{}", "<th colspan=1000 rowspan=0>a".repeat(100), "<tr>".repeat(300));
    assert!(matches!(read(html::read, &html), Err(Error::OverLimit(_))));
}

#[rustfmt::skip]
const SOUP: &[&str] = &[
    "\n", "\n\n", "\r", "\0", "    ", "- ", "> ", "1. ", ": ", "|-|", "```", "$$", "\\[", "\\]", "[^1]: ", "](", "![[",
    "<p>", "</p>", "<table>", "<tr>", "<td rowspan=3>", "<th colspan=2>", "</table>", "<ul>", "<li>", "<dl>", "<dd>",
    "<pre>", "<code>", "<a href=#n role=doc-noteref>", "</a>", "<p id=n>", "<math>", "</math>", "<svg>", "<h1>",
    "<details>", "<summary>", "</b>", "<br>", "<style>", "<?xml ?>", "<!--", "-->", "\u{e200}",
];

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_text_converts_to_markdown_that_reads_back(
        pieces in vec(prop_oneof![2 => select(SOUP).prop_map(Into::into), 1 => trees::text()], 0..30),
    ) {
        for reader in [html::read, markdown::read] {
            let mut document = read(reader, &pieces.concat()).expect("a tree");
            markdown::normalise(&mut document);
            let written = write(&document);
            prop_assert_eq!(read(markdown::read, &written), Ok(document), "\n{}", written);
        }
    }
}

#[test]
fn the_first_of_a_name_counts_among_any_number_of_attributes() {
    for count in [0, 40, 2000] {
        let others: String = (0..count).map(|number| format!(" a{number}=1")).collect();
        let link = format!("<a{others} href=/first href=/second{others}>a</a>");
        let page = format!("<p>{link}<b{others} style=display:none style=color:red>b</b>");
        assert_eq!(convert_page(page, ReadOptions::default()).0, "[a](/first)", "{count}");
    }
}
