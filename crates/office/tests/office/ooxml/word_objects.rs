//! Tables, pictures, text boxes and whatever else a document holds.

use super::*;

pub fn table(rows: &[&[(&str, &str)]]) -> String {
    let cell = |(properties, text): &(&str, &str)| {
        format!("<tc><tcPr>{properties}</tcPr>{}</tc>", paragraph("", text))
    };
    let row = |cells: &&[_]| format!("<tr>{}</tr>", cells.iter().map(cell).collect::<String>());
    format!("<tbl>{}</tbl>", rows.iter().map(row).collect::<String>())
}

pub fn drawing(content: &str) -> String {
    format!("<r><drawing><anchor>{content}</anchor></drawing></r>")
}

#[test]
fn merged_cells_keep_values_under_their_headings() {
    let body = table(&[
        &[(r#"<gridSpan val="2"/>"#, "Wide"), ("", "Sum")],
        &[(r#"<vMerge val="restart"/>"#, "Tall"), ("", "a"), ("", "1")],
        &[("<vMerge/>", "covered"), ("", "b")],
    ]);
    let shown = word(&body).read(PLAIN);
    assert_eq!(
        shown.markdown,
        "<table>\n<tr><th colspan=\"2\">Wide</th><th>Sum</th></tr>\n\
         <tr><td rowspan=\"2\">Tall</td><td>a</td><td>1</td></tr>\n<tr><td>b</td><td></td></tr>\n</table>"
    );
    assert_eq!(shown.notes, ["hidden: text under a merged cell (paragraph 1)"]);
    assert!(word(&body).read(HIDDEN).markdown.contains("Tall\n\ncovered"));
}

#[test]
fn a_row_that_starts_late_keeps_its_columns() {
    let body = table(&[&[("", "A"), ("", "B")], &[("", "b")]])
        .replace("</tr><tr>", r#"</tr><sdt><sdtContent><tr><trPr><gridBefore val="1"/></trPr>"#)
        .replace("</tbl>", "</sdtContent></sdt></tbl>");
    assert_eq!(word(&body).markdown(), "| A | B |\n| --- | --- |\n| | b |");
}

#[test]
fn a_single_cell_is_only_a_frame() {
    assert_eq!(word(&table(&[&[("", "Boxed")]])).markdown(), "Boxed");
}

#[test]
fn a_text_box_appears_once_after_its_paragraph() {
    let inside = format!("<txbxContent>{}</txbxContent>", paragraph("", "Inside"));
    let both = format!(
        r#"<r><AlternateContent><Choice Requires="wps"><drawing>{inside}</drawing></Choice>
        <Fallback><pict>{inside}</pict></Fallback></AlternateContent></r>"#
    );
    for anchor in [both.clone(), both.replace("wps", "future")] {
        assert_eq!(
            word(&line(&[&run("Before "), &anchor, &run("after")])).markdown(),
            "Before after\n\nInside"
        );
    }
}

#[test]
fn pictures_are_stored_with_their_descriptions() {
    let picture =
        drawing(r#"<docPr descr="A map"/><blip r:embed="none"><svgBlip r:embed="image"/></blip>"#);
    let file = word(&line(&[&picture, &drawing(r#"<blip r:embed="none"/>"#)])).with("image", SVG);
    let shown = file.read(PLAIN);
    let (target, asset) = shown.document.assets.first_key_value().expect("a picture");
    assert_eq!(asset.bytes, SVG.as_bytes());
    assert_eq!(shown.markdown, format!("![A map]({target})"));
    assert_eq!(
        shown.notes,
        ["dropped: pictures that the file names but does not hold (paragraph 1)"]
    );
    assert!(file.read(ReadOptions { omit_pictures: true, ..PLAIN }).document.assets.is_empty());
}

#[test]
fn a_series_with_no_name_is_given_none() {
    let body = line(&[&drawing(r#"<chart r:id="chart"/>"#)]);
    let file = word(&body).with("chart", &CHART.replace("<tx><v>Sales</v></tx>", ""));
    assert_eq!(file.markdown(), "| May | 25% |\n| --- | --- |");
}

#[test]
fn charts_and_smart_art_give_their_content() {
    let body = line(&[&drawing(r#"<chart r:id="chart"/>"#), &drawing(r#"<relIds r:dm="data"/>"#)]);
    let file = word(&body).with("chart", CHART).with("data", SMART_ART);
    assert_eq!(file.markdown(), format!("{CHART_TABLE}\n\n- Chief\n  - Staff"));
}

#[test]
fn a_shape_that_is_lost_is_reported_with_its_place() {
    let body = paragraph(r#"<pStyle val="Heading1"/>"#, "Flow") + &line(&[&drawing("<wsp/>")]);
    assert_eq!(
        word(&body).read(PLAIN).notes,
        ["dropped: drawn shapes, lines and arrows (under “Flow”)"]
    );
}

#[test]
fn files_to_be_merged_in_are_read_in_place() {
    let noted = |text: &str, more: &str| {
        let notes = format!(
            r#"<footnotes><footnote id="1">{}</footnote></footnotes>"#,
            paragraph("", text)
        );
        word(&(line(&[&run(text), r#"<r><footnoteReference id="1"/></r>"#]) + more))
            .with("footnotes", &notes)
    };
    let file =
        noted("Outer", r#"<altChunk r:id="page"/><altChunk r:id="inner"/><altChunk r:id="none"/>"#)
            .with("page", "<h2>Page</h2>")
            .child("main", "aFChunk", "inner", noted("Inner", "").bytes())
            .read(PLAIN);
    assert_eq!(file.markdown, "Outer[^1]\n\n## Page\n\nInner[^2]\n\n[^1]: Outer\n\n[^2]: Inner");
    assert_eq!(
        file.notes,
        ["dropped: files inside the document that cannot be read (paragraph 2)"]
    );
}

fn stored_as(picture: Vec<u8>) -> (&'static str, String) {
    let body = line(&[&drawing(r#"<blip r:embed="picture"/>"#)]);
    let shown = word(&body).child("main", "image", "picture", picture).read(PLAIN);
    (shown.document.assets.values().next().expect("a picture").extension(), shown.notes.concat())
}

#[test]
fn metafiles_are_redrawn_unless_a_part_would_be_lost() {
    const RECTANGLE: u32 = 43;
    const ROUNDED_RECTANGLE: u32 = 44;
    let emf = |shape| {
        let signature = u32::from_le_bytes(*b" EMF");
        let header = [
            1, 88, 0, 0, 99, 99, 0, 0, 2600, 2600, signature, 0x10000, 132, 3, 1, 0, 0, 0, 1024,
            768, 270, 203,
        ];
        let records = [shape, 24, 10, 10, 90, 90, 14, 20, 0, 16, 20];
        header.into_iter().chain(records).flat_map(u32::to_le_bytes).collect::<Vec<_>>()
    };
    let wmf =
        [1, 9, 0x300, 24, 0, 0, 7, 0, 0, 5, 0, 0x20C, 99, 99, 7, 0, 0x41B, 90, 90, 10, 10, 3, 0, 0];
    let redrawn =
        ("svg", "approximated: EMF and WMF pictures, redrawn as SVG (paragraph 1)".into());
    assert_eq!(stored_as(wmf.into_iter().flat_map(u16::to_le_bytes).collect()), redrawn);
    assert_eq!(stored_as(emf(RECTANGLE)), redrawn);
    let (extension, note) = stored_as(emf(ROUNDED_RECTANGLE));
    assert_eq!(extension, "emf");
    assert!(note.contains("browsers do not show"));
}
