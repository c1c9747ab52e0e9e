//! The numbers that Word shows.

use super::*;

pub const NUMBERING: &str = r#"<numbering><abstractNum abstractNumId="0">
    <lvl ilvl="0"><start val="1"/><numFmt val="decimal"/><lvlText val="%1."/><pPr><ind left="36pt"/></pPr></lvl>
    <lvl ilvl="1"><start val="1"/><pStyle val="Heading2"/><lvlText val="%1.%2"/><pPr><ind left="1440"/></pPr></lvl>
    <lvl ilvl="2"><start val="1"/><numFmt val="lowerLetter"/><lvlText val="(%3)"/></lvl></abstractNum>
    <abstractNum abstractNumId="1"><lvl ilvl="0"><numFmt val="bullet"/><lvlText val="o"/><pPr><ind left="1440"/></pPr></lvl></abstractNum>
    <abstractNum abstractNumId="2">
    <lvl ilvl="0"><start val="4"/><numFmt val="upperRoman"/><lvlText val="Article %1"/></lvl>
    <lvl ilvl="1"><start val="1"/><numFmt val="decimalZero"/><isLgl/><lvlRestart val="0"/><lvlText val="%1-%2"/></lvl></abstractNum>
    <num numId="1"><abstractNumId val="0"/></num><num numId="2"><abstractNumId val="0"/></num>
    <num numId="3"><abstractNumId val="0"/><lvlOverride ilvl="0"><startOverride val="7"/></lvlOverride></num>
    <num numId="4"><abstractNumId val="1"/></num><num numId="5"><abstractNumId val="2"/></num></numbering>"#;

pub fn item(list: u32, level: u8, text: &str) -> String {
    paragraph(&format!(r#"<numPr><ilvl val="{level}"/><numId val="{list}"/></numPr>"#), text)
}

fn shown(paragraphs: &[String]) -> String {
    let styles = r#"<styles><style styleId="Heading2"><pPr><numPr><numId val="1"/></numPr></pPr></style></styles>"#;
    word(&paragraphs.concat()).with("numbering", NUMBERING).with("styles", styles).markdown()
}

#[test]
fn clauses_nest_and_restart_below_each_other() {
    let clauses = [
        item(1, 0, "A"),
        item(1, 1, "B"),
        item(1, 2, "C"),
        item(1, 1, "D"),
        item(1, 2, "E"),
        item(1, 0, "F"),
    ];
    assert_eq!(shown(&clauses), "1. A\n   - 1.1 B\n     - (a) C\n   - 1.2 D\n     - (a) E\n2. F");
}

#[test]
fn lists_run_on_until_one_overrides_the_start() {
    let gap = || paragraph("", "Gap");
    let items = [item(1, 0, "A"), gap(), item(2, 0, "B"), gap(), item(3, 0, "C"), item(3, 0, "D")];
    assert_eq!(shown(&items), "1. A\n\nGap\n\n2. B\n\nGap\n\n7. C\n8. D");
}

#[test]
fn a_heading_takes_its_number_from_its_style() {
    let heading = |more: &str, text| paragraph(&format!(r#"<pStyle val="Heading2"/>{more}"#), text);
    let body = [
        item(3, 0, "A"),
        heading("", "B"),
        heading(r#"<numPr><numId val="0"/></numPr>"#, "C"),
        heading("", "D"),
    ];
    assert_eq!(shown(&body), "7. A\n\n## 7.1 B\n\n## C\n\n## 7.2 D");
}

#[test]
fn legal_numbers_are_digits_and_a_level_may_never_restart() {
    let items = [item(5, 0, "A"), item(5, 1, "B"), item(5, 0, "C"), item(5, 1, "D")];
    assert_eq!(shown(&items), "- Article IV A\n  - 4-1 B\n- Article V C\n  - 5-2 D");
}

#[test]
fn indents_nest_other_lists_and_further_paragraphs() {
    let body = [
        item(1, 0, "A"),
        item(4, 0, "B"),
        paragraph(r#"<ind left="720"/>"#, "More"),
        item(1, 0, "C"),
    ];
    assert_eq!(shown(&body), "1. A\n\n   - B\n\n   More\n\n2. C");
}

#[test]
fn a_deleted_item_is_not_counted() {
    let deleted = r#"<p><pPr><numPr><numId val="1"/></numPr><rPr><del/></rPr></pPr><del><r><delText>X</delText></r></del></p>"#;
    assert_eq!(shown(&[item(1, 0, "A"), deleted.into(), item(1, 0, "B")]), "1. A\n2. B");
}

#[test]
fn numbers_that_count_rows_stay_in_their_cells() {
    let row =
        |text| format!("<tr><tc>{}</tc><tc>{}</tc></tr>", item(1, 0, text), paragraph("", "x"));
    assert_eq!(
        shown(&[format!("<tbl>{}{}</tbl>", row(""), row("Tea"))]),
        "| 1. | x |\n| --- | --- |\n| 2. Tea | x |"
    );
}

#[test]
fn one_box_makes_a_task_and_several_a_choice() {
    let lines = ["☒ Done", "☐ Open", "☐ Yes ☒ No"].map(|text| paragraph("", text));
    assert_eq!(shown(&lines), "- [x] Done\n- [ ] Open\n\n☐ Yes ☒ No");
}

#[test]
fn numbering_that_is_not_defined_leaves_a_paragraph() {
    assert_eq!(
        shown(&[
            item(99, 0, "A"),
            item(1, 200, "B"),
            paragraph("<numPr><numId/></numPr><pStyle/>", "C")
        ]),
        "A\n\nB\n\nC"
    );
}
