//! Damaged and oversized files get an answer, never a panic.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use tp_tree::Error;

use super::slides::{deck, frame, placeholder, text_box};
use super::word_lists::{NUMBERING, item};
use super::word_objects::{drawing, table};
use super::word_review::{COMMENTS, changed};
use super::*;

fn samples() -> [File; 2] {
    let cells = table(&[
        &[(r#"<gridSpan val="2"/>"#, "A"), (r#"<vMerge val="restart"/>"#, "B")],
        &[("", "é"), ("<hMerge/>", "d"), ("<vMerge/>", "e")],
    ]);
    let boxed = drawing(&format!(
        r#"<extent cx="9"/><chart r:id="chart"/><txbxContent>{cells}</txbxContent>"#
    ));
    let body = [
        item(1, 2, "A"),
        item(5, 1, "B"),
        cells,
        changed(),
        line(&[&boxed, &field(r#"HYPERLINK \l "x""#, &run("C")), EQUATION]),
    ];
    let numbered =
        r#"<p><pPr lvl="1"><buAutoNum type="romanLcPeriod" startAt="2"/></pPr><r><t>é</t></r></p>"#;
    let cells = r#"<tbl><tr><tc><txBody><p><r><t>A</t></r></p></txBody></tc><tc hMerge="1"/></tr><tr><tc vMerge="1"/><tc/></tr></tbl>"#;
    let shapes = [
        placeholder(r#"idx="1""#, numbered),
        text_box(5, 5, "B"),
        text_box(9, 99, "C"),
        frame(cells),
        frame(r#"<relIds r:dm="data"/>"#),
    ];
    [
        word(&body.concat())
            .with("numbering", NUMBERING)
            .with("comments", COMMENTS)
            .with("chart", CHART),
        deck(&[&shapes.concat()]).child("s1", "diagramData", "data", SMART_ART),
    ]
}

/// Replaces a tag, a text or an attribute's value with another of the part's, or with an odd value.
fn mutate(content: &[u8], at: Index, from: Index, odd: Option<&str>) -> Vec<u8> {
    let text = String::from_utf8_lossy(content);
    let separator = if odd.is_some() { '"' } else { '>' };
    let mut pieces: Vec<String> = text.split(separator).map(Into::into).collect();
    let index = at.index(pieces.len());
    match odd {
        Some(odd) => {
            pieces.iter_mut().skip(index | 1).take(1).for_each(|piece| *piece = odd.into())
        }
        None => pieces[index] = from.get(&pieces).clone(),
    }
    pieces.join(&separator.to_string()).into()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn altered_xml_is_read_or_refused(
        is_deck: bool,
        (hidden, review) in any::<(bool, bool)>(),
        edits in prop::collection::vec(
            (any::<[Index; 3]>(), prop::option::weighted(0.6, prop::sample::select(&["", "0", "-1", "9", "255", "4294967295", "-2147483648", "9223372036854775807", "%9%", "é"][..]))),
            1..6,
        ),
    ) {
        let mut file = samples()[usize::from(is_deck)].clone();
        for ([part, at, from], odd) in edits {
            let content = &mut part.get_mut(&mut file.parts).1;
            *content = mutate(content, at, from, odd);
        }
        match read(&file.bytes(), is_deck, ReadOptions { hidden, review, ..PLAIN }) {
            Ok(outcome) => prop_assert!(outcome.markdown.len() < 100_000),
            Err(error) => prop_assert!(matches!(error, Error::Damaged(_)), "{error}"),
        }
    }

    #[test]
    fn a_file_cut_short_is_refused(is_deck: bool, at: Index) {
        let bytes = samples()[usize::from(is_deck)].bytes();
        let outcome = read(&bytes[..at.index(bytes.len() - 22)], is_deck, PLAIN);
        prop_assert!(matches!(outcome, Err(Error::Damaged(_))));
    }
}

#[test]
fn nesting_is_read_up_to_the_limit_and_refused_past_it() {
    let tables = |depth| {
        word(
            &[
                "<tbl><tr><tc><p><r><t>x</t></r></p></tc><tc>".repeat(depth),
                "</tc></tr></tbl>".repeat(depth),
            ]
            .concat(),
        )
    };
    let groups = |depth| {
        deck(&[&["<grpSp>".repeat(depth), text_box(0, 0, "x"), "</grpSp>".repeat(depth)].concat()])
    };
    assert_eq!(tables(80).markdown().matches('x').count(), 80);
    assert!(groups(240).markdown().ends_with('x'));
    for file in [tables(5000), groups(5000), word(&line(&[&"<sdt>".repeat(5000)]))] {
        assert!(matches!(file.try_read(PLAIN), Err(Error::OverLimit(_))));
    }
}

#[test]
fn the_wrong_kind_of_package_is_named() {
    let [document, presentation] = samples().map(|file| file.bytes());
    let refusal =
        |bytes, is_deck| read(bytes, is_deck, PLAIN).err().expect("a refusal").to_string();
    assert!(refusal(&document, true).contains("not a presentation"));
    assert!(refusal(&presentation, false).contains("not a Word document"));
}
