use tp_office::odt::read;
use tp_tree::ReadOptions;

use super::{HIDDEN, PLAIN, REVIEW, convert, flat, refusal, zipped};

pub const STYLES: &str = r#"
    <style name="b" family="text"><text-properties font-weight="bold"/></style>
    <style name="up" family="text"><text-properties text-position="super 58%"/></style>
    <style name="unseen" family="text"><text-properties display="none"/></style>
    <style name="Heading_20_2" family="paragraph"><text-properties font-style="italic"/></style>
    <style name="Mine" family="paragraph" parent-style-name="Heading_20_2"/>
    <style name="Big" family="paragraph"><text-properties font-size="20pt" font-weight="bold"/></style>
    <style name="New" family="paragraph"><paragraph-properties break-before="page"/></style>
    <style name="Quotations" family="paragraph"/><style name="Preformatted_20_Text" family="paragraph"/>
    <outline-style name="Outline"><outline-level-style level="1" num-format="I" num-suffix="."/></outline-style>
    <list-style name="L"><list-level-style-number level="1" num-format="1" num-suffix="."/>
      <list-level-style-number level="2" num-format="1" display-levels="2"/></list-style>"#;

pub const LISTS: &str = r#"<list style-name="L"><list-item><p>one</p><list><list-item><p>inner</p></list-item></list></list-item></list>
    <p>between</p><list style-name="L" continue-numbering="true"><list-item><p>two</p></list-item></list>
    <p>then</p><list style-name="L"><list-item start-value="7"><p>seven</p></list-item></list>"#;

pub const TABLE: &str = r#"<table><table-row><table-cell number-columns-spanned="2"><p>a</p></table-cell><covered-table-cell/></table-row>
    <table-row><table-cell number-rows-spanned="2"><p>b</p></table-cell><table-cell><p>c</p></table-cell></table-row>
    <table-row><covered-table-cell/><table-cell><p>d</p></table-cell></table-row></table>"#;

pub const CHANGES: &str = r#"<tracked-changes>
    <changed-region id="d"><deletion><change-info><creator>Ada</creator></change-info><p>ten</p></deletion></changed-region>
    <changed-region id="i"><insertion/></changed-region></tracked-changes>
    <p>Pay <change change-id="d"/><change-start change-id="i"/>five<change-end change-id="i"/> now<annotation><creator>Ada</creator><p>Why?</p></annotation></p>"#;

fn text(body: &str, options: ReadOptions) -> (String, Vec<String>) {
    convert(read, flat(STYLES, &format!("<text>{body}</text>")).as_bytes(), options)
}

fn markdown(body: &str) -> String {
    text(body, PLAIN).0
}

#[test]
fn headings_are_found_however_they_are_styled() {
    let body = r##"<h outline-level="1">Terms</h><p style-name="Mine">Price</p><p>See <a href="#1.Terms|outline">above</a>.</p>"##;
    assert_eq!(markdown(body), "# I. Terms\n\n## Price\n\nSee [above](#i-terms).");
    assert_eq!(
        markdown(r#"<p style-name="Big">Terms</p><p>The body is longer.</p>"#),
        "# Terms\n\nThe body is longer."
    );
}

#[test]
fn lists_keep_the_numbers_that_they_show() {
    assert_eq!(markdown(LISTS), "1. one\n   - 1.1 inner\n\nbetween\n\n2. two\n\nthen\n\n7. seven");
}

#[test]
fn runs_keep_their_spaces_scripts_and_notes() {
    let body = r#"<p><span style-name="b">Bo</span><span style-name="b">ld</span><s/>10<span style-name="up">3</span>
        m<note><note-citation>1</note-citation><note-body><p>Metres.</p></note-body></note></p>"#;
    assert_eq!(markdown(body), "**Bold** 10<sup>3</sup> m[^1]\n\n[^1]: Metres.");
}

#[test]
fn quotations_and_code_are_blocks() {
    let body = r#"<p style-name="Quotations">Said.</p><p style-name="Preformatted_20_Text">if a:</p>
        <p style-name="Preformatted_20_Text"><s c="2"/>b</p>"#;
    assert_eq!(markdown(body), "> Said.\n\n```\nif a:\n  b\n```");
}

#[test]
fn merged_cells_keep_the_grid() {
    let expected = "<table>\n<tr><th colspan=\"2\">a</th></tr>\n<tr><td rowspan=\"2\">b</td><td>c</td></tr>\n<tr><td>d</td></tr>\n</table>";
    assert_eq!(markdown(TABLE), expected);
    assert_eq!(markdown(&TABLE.replace("<covered-table-cell/>", "")), expected);
}

#[test]
fn changes_read_as_accepted_until_they_are_reviewed() {
    let (accepted, notes) = text(CHANGES, PLAIN);
    assert_eq!(accepted, "Pay five now");
    assert_eq!(notes[0], "hidden: tracked changes, read as accepted (2)");
    assert_eq!(
        text(CHANGES, REVIEW).0,
        "Pay ~~ten~~<ins>five</ins> now[^1]\n\n[^1]: **Comment by Ada:** Why?"
    );
}

#[test]
fn hidden_text_stays_out_and_its_place_is_named() {
    let body = r#"<h outline-level="2">Pay</h><p>a <span style-name="unseen">b</span></p><section display="none"><p>c</p></section>"#;
    let (shown, notes) = text(body, PLAIN);
    assert_eq!(shown, "## Pay\n\na");
    assert_eq!(notes, ["hidden: text (under “Pay”)", "hidden: sections (under “Pay”)"]);
    assert_eq!(text(body, HIDDEN).0, "## Pay\n\na b\n\nc");
}

#[test]
fn pages_are_counted_where_the_file_marks_them() {
    let body = r#"<text use-soft-page-breaks="true"><p>a</p><p><soft-page-break/>b</p><p style-name="New">c</p></text>"#;
    assert_eq!(
        convert(read, flat(STYLES, body).as_bytes(), PLAIN).0,
        "<!-- page 1 -->\n\na\n\n<!-- page 2 -->\n\nb\n\n<!-- page 3 -->\n\nc"
    );
}

#[test]
fn frames_give_pictures_equations_charts_and_text() {
    let body = r#"<text><p>Let <frame><object href="./Sum"/><image href="./ObjectReplacements/Sum"/></frame> be.<frame><text-box><p>Aside</p></text-box></frame></p>
        <p><frame><object href="./Chart"/></frame></p><p><frame><image href="a.svg"/><desc>Logo</desc></frame></p></text>"#;
    let chart = r#"<chart><chart class="bar"><title><p>Sales</p></title><table>
        <table-row><table-cell/><table-cell><p>Tea</p></table-cell></table-row>
        <table-row><table-cell><p>May</p></table-cell><table-cell><p>3</p></table-cell></table-row></table></chart></chart>"#;
    let styles = "<document-styles><master-styles><master-page><footer><p>Draft<tab/>Page <page-number>1</page-number></p></footer></master-page></master-styles></document-styles>";
    let file = zipped(&[
        ("content.xml", &flat("", body)),
        ("styles.xml", styles),
        ("meta.xml", "<document-meta><meta><title>Plan</title></meta></document-meta>"),
        ("Sum/content.xml", "<math><msup><mi>x</mi><mn>2</mn></msup></math>"),
        ("Chart/content.xml", &flat("", chart)),
        ("a.svg", "<svg></svg>"),
    ]);
    let markdown = convert(read, &file, PLAIN).0;
    let start = "---\ntitle: Plan\n---\n\nLet $x^2$ be.\n\nAside\n\n**Sales**\n\n| | Tea |\n| --- | --- |\n| May | 3 |\n\n![Logo](images/";
    assert!(markdown.starts_with(start) && markdown.ends_with("---\n\nDraft"), "{markdown}");
}

#[test]
fn an_object_that_holds_itself_ends() {
    let body = r#"<text><p>a<frame><object href="./"/></frame></p></text>"#;
    let (markdown, notes) = convert(read, &zipped(&[("content.xml", &flat("", body))]), PLAIN);
    assert_eq!((&*markdown, &*notes[0]), ("a\n\na", "dropped: embedded objects"));
}

#[test]
fn endless_nesting_and_repeating_are_refused() {
    let repeated = r#"<table><table-row number-rows-repeated="900"><table-cell number-columns-repeated="900">"#;
    let bomb = repeated.repeat(3) + "<p>x</p>" + &"</table-cell></table-row></table>".repeat(3);
    for body in ["<p><frame><text-box>".repeat(100), "<list><list-item>".repeat(200), bomb] {
        assert_eq!(
            refusal(read, flat("", &format!("<text>{body}</text>")).as_bytes()),
            "over_limit"
        );
    }
}

#[test]
fn bylines_definitions_and_a_lists_own_start_read_as_in_word() {
    let styles = format!(
        r#"{STYLES}<style name="Title" family="paragraph"/><style name="Author" family="paragraph" parent-style-name="Title"/>
        <style name="Definition_20_Term" family="paragraph"/><style name="Definition" family="paragraph"/>"#
    );
    let body = r#"<text><p style-name="Title">Tides</p><p style-name="Author">The office</p>
        <p style-name="Definition_20_Term">Ebb</p><p style-name="Definition">Falling water</p>
        <list style-name="L" start-value="3"><list-item><p>c</p></list-item><list-item><p>d</p></list-item></list></text>"#;
    assert_eq!(
        convert(read, flat(&styles, body).as_bytes(), PLAIN).0,
        "# Tides\n\nThe office\n\nEbb\n: Falling water\n\n3. c\n4. d"
    );
}

#[test]
fn the_private_parentheses_of_openoffice_are_parentheses() {
    let math = "<math><mi>f</mi><mo>\u{E09E}</mo><mi>x</mi><mo>\u{E09F}</mo></math>";
    let body = format!(
        "<text><p>So <frame anchor-type='as-char'><object>{math}</object></frame></p></text>"
    );
    let markdown = convert(read, flat("", &body).as_bytes(), PLAIN).0;
    assert!(markdown.contains("f(x)"), "{markdown}");
}

#[test]
fn line_ends_between_tags_do_not_indent_code() {
    let body = "<text><p style-name='Preformatted_20_Text'>\n<span>a<s/>b</span>\n</p></text>";
    assert_eq!(convert(read, flat(STYLES, body).as_bytes(), PLAIN).0, "```\na b\n```");
}

#[test]
fn a_heading_broken_to_fit_its_page_is_one_line() {
    assert_eq!(
        markdown(r#"<h outline-level="2">Terms <line-break/>of sale</h>"#),
        "## Terms of sale"
    );
}
