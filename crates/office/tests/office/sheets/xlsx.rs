use tp_office::xlsx::read;

use super::{HIDDEN, PLAIN, REVIEW, convert, refusal, rows, zipped};

const SHEET: &str = "xl/worksheets/sheet1.xml";
const SHEET_LINKS: &str = "xl/worksheets/_rels/sheet1.xml.rels";

/// Each is a type and a target, and gets the id `r0`, `r1` and so on.
fn relationships(all: &[(&str, &str)]) -> String {
    let mut xml = String::from("<Relationships>");
    for (id, (kind, target)) in all.iter().enumerate() {
        xml += &format!(r#"<R Id="r{id}" Type="t/{kind}" Target="{target}"/>"#);
    }
    xml + "</Relationships>"
}

/// A workbook with the sheet Costs. `parts` are added, or replace those of the same name.
pub fn workbook(sheet: &str, parts: &[(&str, &str)]) -> Vec<u8> {
    let sheet = format!("<worksheet>{sheet}</worksheet>");
    let links =
        relationships(&[("worksheet", "worksheets/sheet1.xml"), ("worksheet", "/xl/other.xml")]);
    let mut all = vec![
        (
            "xl/workbook.xml",
            r#"<workbook><sheets><sheet name="Costs" r:id="r0"/></sheets></workbook>"#,
        ),
        ("xl/_rels/workbook.xml.rels", &links),
        (SHEET, &sheet),
    ];
    all.retain(|(name, _)| parts.iter().all(|(other, _)| name != other));
    zipped(&[&all, parts].concat())
}

/// Rows of inline strings, parted by `/`, with cells parted by `,`.
fn data(text: &str) -> String {
    let cell = |text: &str| format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#);
    let row = |row: &str| format!("<row>{}</row>", row.split(',').map(cell).collect::<String>());
    format!("<sheetData>{}</sheetData>", text.split('/').map(row).collect::<String>())
}

#[test]
fn every_kind_of_value_reads_as_it_shows() {
    let sheet = r#"<sheetData><row r="2"><c r="B2" t="s"><v>1</v></c><c t="b"><v>1</v></c>
        <c t="e"><v>#N/A</v></c><c t="str"><f>A1</f><v>a_x000A_b</v></c><c t="d"><v>2024-03-01</v></c>
        <c><v>0.30000000000000004</v></c><c><v>123456789012</v></c></row></sheetData>"#;
    let strings = "<sst><si><t>unused</t></si><si><t>NA</t><rPh><t>guide</t></rPh></si></sst>";
    let file = workbook(sheet, &[("xl/sharedStrings.xml", strings)]);
    assert_eq!(rows(read, &file).0, ["--", "NA|TRUE|#N/A|a b|2024-03-01|0.3|123456789012"]);
}

#[test]
fn blanks_stay_blank_and_scripts_stay_raised() {
    let sheet = r#"<sheetData><row><c t="s"><v>0</v></c><c t="s"><v>0</v></c></row>
        <row><c r="B2" t="inlineStr"><is><t>007</t></is></c></row></sheetData>"#;
    let strings = r#"<sst><si><r><t>10</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>3</t></r></si></sst>"#;
    let markdown = convert(read, &workbook(sheet, &[("xl/sharedStrings.xml", strings)]), PLAIN).0;
    assert_eq!(
        markdown,
        "<!-- sheet Costs -->\n\n## Costs\n\n| 10<sup>3</sup> | 10<sup>3</sup> |\n| --- | --- |\n| | 007 |"
    );
}

#[test]
fn hidden_rows_columns_and_sheets_stay_out_until_asked_for() {
    let sheet = r#"<cols><col min="2" max="2" hidden="1"/></cols>"#.to_owned()
        + &data("a,secret,b/1,2,3/4,5,6").replace(
            "</row><row><c t=\"inlineStr\"><is><t>4",
            "</row><row hidden=\"1\"><c t=\"inlineStr\"><is><t>4",
        );
    let list = r#"<workbook><sheets><sheet name="Costs" r:id="r0"/>
        <sheet name="Pay" state="veryHidden" r:id="r1"/></sheets></workbook>"#;
    let other = format!("<worksheet>{}</worksheet>", data("salary"));
    let file = workbook(&sheet, &[("xl/workbook.xml", list), ("xl/other.xml", &other)]);
    let (lines, notes) = rows(read, &file);
    assert_eq!(lines, ["--", "a|b", "1|3"]);
    assert_eq!(
        notes,
        [
            "hidden: rows (sheet Costs)",
            "hidden: columns (sheet Costs)",
            "hidden: sheets (sheet Pay)"
        ]
    );
    let (all, notes) = convert(read, &file, HIDDEN);
    assert!(
        all.contains("secret") && all.contains("| 4 | 5 | 6 |") && all.contains("salary"),
        "{all}"
    );
    assert_eq!(notes, [""; 0]);
}

#[test]
fn merged_headers_keep_their_span() {
    let merges = r#"<mergeCells><mergeCell ref="A1:A2"/><mergeCell ref="B1:C1"/></mergeCells>"#;
    let file = workbook(&(data("Item,Year/,Old,New/Tea,1,2") + merges), &[]);
    let markdown = convert(read, &file, PLAIN).0;
    let head = "<tr><th rowspan=\"2\">Item</th><th colspan=\"2\">Year</th></tr>\n<tr><th>Old</th><th>New</th></tr>";
    assert!(markdown.contains(head), "{markdown}");
}

#[test]
fn links_survive_and_a_formula_without_a_result_is_shown() {
    let sheet = r#"<sheetData><row><c t="str"><v>site</v></c>
        <c t="str"><f>HYPERLINK("https://example.com/b","b")</f><v>b</v></c><c><f>SUM(A1:B1)</f><v/></c></row></sheetData>
        <hyperlinks><hyperlink ref="A1" r:id="r0" location="top"/></hyperlinks>"#;
    let links = relationships(&[("hyperlink", "https://example.com/a")]);
    let (markdown, notes) = convert(read, &workbook(sheet, &[(SHEET_LINKS, &links)]), PLAIN);
    let row = "| [site](https://example.com/a#top) | [b](https://example.com/b) | =SUM(A1:B1) |";
    assert!(markdown.contains(row), "{markdown}");
    assert!(notes[0].starts_with("approximated: formulas shown as such"), "{notes:?}");
}

#[test]
fn comments_show_in_review_only() {
    let links = relationships(&[("comments", "../comments1.xml")]);
    let comments = r#"<comments><authors><author>Ada</author></authors><commentList>
        <comment ref="B1" authorId="0"><text><t>Ada: too high</t></text></comment></commentList></comments>"#;
    let file = workbook(&data("a,b/1,2"), &[(SHEET_LINKS, &links), ("xl/comments1.xml", comments)]);
    let (markdown, notes) = convert(read, &file, PLAIN);
    assert!(!markdown.contains("too high") && notes[0].starts_with("hidden: comments"));
    let markdown = convert(read, &file, REVIEW).0;
    assert!(
        markdown.contains("| a | b[^1] |") && markdown.ends_with("**Comment by Ada:** too high"),
        "{markdown}"
    );
}

#[test]
fn text_boxes_and_pictures_follow_the_rows_above_them() {
    let drawing = r#"<wsDr><anchor><from><row>5</row></from>
        <sp><nvSpPr><cNvPr hidden="1"/></nvSpPr><txBody><p><r><t>secret</t></r></p></txBody></sp>
        <sp><txBody><p><r><rPr b="1"/><t>Draft</t></r></p></txBody></sp>
        <pic><nvPicPr><cNvPr descr="Logo"/></nvPicPr><blipFill><blip r:embed="r0"/></blipFill></pic></anchor></wsDr>"#;
    let parts = [
        (SHEET_LINKS, &*relationships(&[("drawing", "/xl/d.xml")])),
        ("xl/d.xml", drawing),
        ("xl/_rels/d.xml.rels", &relationships(&[("image", "logo.svg")])),
        ("xl/logo.svg", "<svg></svg>"),
    ];
    let (markdown, notes) = convert(read, &workbook(&data("a,b/1,2"), &parts), PLAIN);
    assert!(markdown.contains("| 1 | 2 |\n\n**Draft**\n\n![Logo](images/"), "{markdown}");
    assert_eq!(notes, ["hidden: shapes (sheet Costs)"]);
}

#[test]
fn a_far_flung_cell_costs_nothing() {
    let sheet = r#"<sheetData><row><c><v>1</v></c></row><row r="1048576"><c r="XFD1048576"><v>2</v></c></row></sheetData>"#;
    assert_eq!(rows(read, &workbook(sheet, &[])).0, ["--", "1|", "|2"]);
}

#[test]
fn damage_is_refused() {
    let file = workbook(&data("a,b"), &[]);
    assert_eq!(refusal(read, &file[..file.len() / 2]), "damaged");
    assert_eq!(refusal(read, &workbook("", &[(SHEET, "<worksheet><sheetData><row>")])), "damaged");
    let lost_string = r#"<sheetData><row><c t="s"><v>7</v></c></row></sheetData>"#;
    assert_eq!(refusal(read, &workbook(lost_string, &[])), "damaged");
}
