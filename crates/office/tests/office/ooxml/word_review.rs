//! Tracked changes, comments and hidden text.

use super::word_objects::table;
use super::*;

pub fn changed() -> String {
    line(&[
        &run("Pay in "),
        "<del><r><delText>30</delText></r></del><ins><r><t>60</t></r></ins>",
        &run(" days"),
        r#"<r><commentReference id="0"/></r>"#,
    ])
}

pub const COMMENTS: &str = r#"<comments><comment id="0" author="Ada" date="2024-05-06T07:00:00Z">
    <p><r><t>Why?</t></r></p></comment></comments>"#;

#[test]
fn changes_read_as_accepted_and_are_announced() {
    let shown = word(&changed()).with("comments", COMMENTS).read(PLAIN);
    assert_eq!(shown.markdown, "Pay in 60 days");
    assert_eq!(
        shown.notes,
        [
            "hidden: tracked changes, read as accepted (2; paragraph 1)",
            "hidden: comments, which the review view shows (paragraph 1)"
        ]
    );
}

#[test]
fn the_review_view_shows_changes_and_comments() {
    let shown = word(&changed()).with("comments", COMMENTS).read(REVIEW);
    assert_eq!(
        shown.markdown,
        "Pay in ~~30~~<ins>60</ins> days[^1]\n\n[^1]: **Comment by Ada, 2024-05-06:** Why?"
    );
    assert!(shown.notes.is_empty());
}

#[test]
fn moved_text_appears_once_and_a_deleted_end_joins_paragraphs() {
    let body = line(&[
        "<pPr><rPr><del/></rPr></pPr>",
        &run("One "),
        "<moveFrom><r><t>moved </t></r></moveFrom>",
    ]) + &line(&[&run("line "), "<moveTo><r><t>moved</t></r></moveTo>"]);
    assert_eq!(word(&body).markdown(), "One line moved");
}

#[test]
fn deleted_rows_and_cells_go() {
    let body = table(&[
        &[("", "A"), ("", "B")],
        &[("", "c"), ("", "d")],
        &[("", "e"), ("<cellDel/>", "x"), ("", "f")],
    ])
    .replacen("</tr><tr>", "</tr><tr><trPr><del/></trPr>", 1);
    assert_eq!(word(&body).markdown(), "| A | B |\n| --- | --- |\n| e | f |");
    assert!(word(&body).read(REVIEW).markdown.contains("| ~~c~~ | ~~d~~ |"));
}

#[test]
fn hidden_text_stays_out_unless_asked_for() {
    let styles = r#"<styles><style styleId="Secret"><rPr><vanish/></rPr></style></styles>"#;
    let body = line(&[&run("Seen"), &styled("<vanish/>", " unseen")])
        + &line(&[r#"<pPr><pStyle val="Secret"/></pPr>"#, &run("Styled "), EQUATION]);
    let file = word(&body).with("styles", styles);
    let shown = file.read(PLAIN);
    assert_eq!(shown.markdown, "Seen");
    assert_eq!(shown.notes, ["hidden: text (3; paragraph 1, paragraph 2)"]);
    assert_eq!(file.read(HIDDEN).markdown, "Seen unseen\n\nStyled $\\frac{a}{b}$");
}
