//! Damaged input gives a document or an error, and never a panic.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use tp_tree::{ReadOptions, Receipt};

use super::{PLAIN, Reader, flat, numbers, odp, ods, odt, rows, xls, xlsx};

const SHEET: &str = r#"<cols><col min="2" max="3" hidden="1"/></cols><sheetData>
    <row r="1"><c r="A1" t="inlineStr"><is><r><rPr><b/></rPr><t>a_x0041_</t></r></is></c><c r="D1"><v>2.5</v></c></row>
    <row r="2" hidden="1"><c r="B2" t="b"><v>1</v></c></row><row r="4"><c r="A4"><f>A1</f></c><c r="E4"><v>7</v></c></row></sheetData>
    <mergeCells><mergeCell ref="A1:B2"/><mergeCell ref="D1:E4"/></mergeCells><hyperlinks><hyperlink ref="A4:E4" location="Costs!A1"/></hyperlinks>"#;

type Edits = Vec<(Index, u8)>;

fn edits() -> impl Strategy<Value = Edits> {
    prop::collection::vec(any::<(Index, u8)>(), 1..5)
}

/// Puts extreme values in attributes and takes tags away, which reaches further than random bytes do.
fn damage_xml(xml: &str, edits: &Edits) -> String {
    const VALUES: [&str; 9] =
        ["", "0", "3", "-1", "255", "4294967295", "é", "1e99cm", "A1:XFD1048576"];
    let mut pieces: Vec<String> = xml.split_inclusive('>').map(Into::into).collect();
    for (index, choice) in edits {
        let piece = index.get_mut(&mut pieces);
        let mut parts: Vec<&str> = piece.split('"').collect();
        let values = parts.len() / 2;
        if values == 0 {
            parts.truncate(usize::from(*choice > 60));
        } else {
            parts[usize::from(choice >> 4) % values * 2 + 1] =
                VALUES[usize::from(*choice) % VALUES.len()];
        }
        *piece = parts.join("\"");
    }
    pieces.concat()
}

fn damage_bytes(mut bytes: Vec<u8>, edits: &Edits) -> Vec<u8> {
    edits.iter().for_each(|(index, byte)| *index.get_mut(&mut bytes) = *byte);
    bytes
}

fn survives(reader: Reader, bytes: &[u8]) {
    for options in [PLAIN, ReadOptions { hidden: true, review: true, ..PLAIN }] {
        match reader(bytes, &options, &mut Receipt::default()) {
            Ok(document) => {
                assert!(tp_tree::depth(&document.blocks) <= tp_tree::limits::MAX_NESTING)
            }
            Err(error) => assert!(error.to_string().ends_with('.')),
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn open_document(edits in edits()) {
        let text = format!("<text use-soft-page-breaks=\"true\">{}{}{}</text>", odt::CHANGES, odt::LISTS, odt::TABLE);
        let readers: [(Reader, &str); 3] =
            [(tp_office::odt::read, &text), (tp_office::ods::read, ods::SHEETS), (tp_office::odp::read, odp::SLIDES)];
        for (reader, body) in readers {
            survives(reader, damage_xml(&flat(odt::STYLES, body), &edits).as_bytes());
        }
    }

    #[test]
    fn workbooks(edits in edits()) {
        survives(tp_office::xlsx::read, &xlsx::workbook(&damage_xml(SHEET, &edits), &[]));
        survives(tp_office::xlsx::read, &damage_bytes(xlsx::workbook(SHEET, &[]), &edits));
        survives(tp_office::xls::read, &xls::compound_file(&damage_bytes(xls::stream(&[]), &edits)));
        survives(tp_office::xls::read, &damage_bytes(xls::compound_file(&xls::stream(&[])), &edits));
    }

    #[test]
    fn format_codes(
        code in r#"(0|#|\?|,|\.|%|/|;|@|E\+|"é"|"|\\|_|\*|é| |\[|\]|\[h\]|\[<5\]|\[\$-407\]|y|mm|d|h|s|B2|AM/PM|General|000000000000|16){1,9}"#,
        value in prop_oneof![any::<f64>(), -1e5..1e5, Just(0.0), Just(1e19)],
    ) {
        survives(tp_office::xlsx::read, &numbers::formatted(&code, &format!("{value:e}"), &[]));
    }

    #[test]
    fn csv_keeps_every_word(text in "[ab1,;\"\r\n é]{0,60}") {
        let count = |text: &str| text.matches(['a', 'b', '1']).count();
        prop_assert_eq!(count(&rows(tp_office::csv::read, text.as_bytes()).0.concat()), count(&text));
    }
}
