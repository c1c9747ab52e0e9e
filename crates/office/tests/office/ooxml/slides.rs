//! PowerPoint.

use super::*;

const MASTER: &str = r#"<sldMaster><cSld><spTree/></cSld><txStyles><bodyStyle>
    <lvl1pPr><buChar char="•"/></lvl1pPr><lvl2pPr><buChar char="-"/></lvl2pPr></bodyStyle></txStyles></sldMaster>"#;
const LAYOUT: &str = r#"<sldLayout><cSld><spTree><sp><nvSpPr><nvPr><ph idx="1"/></nvPr></nvSpPr></sp>
    <sp><nvSpPr><nvPr><ph type="body" idx="2"/></nvPr></nvSpPr><spPr><xfrm><off x="0" y="0"/></xfrm></spPr>
    <txBody><lstStyle><lvl1pPr><buNone/></lvl1pPr></lstStyle></txBody></sp></spTree></cSld></sldLayout>"#;

/// Slides are called `s1`, `s2`..., and stored in the opposite order.
pub fn deck(slides: &[&str]) -> File {
    let ids: String =
        (1..=slides.len()).map(|n| format!(r#"<sldId id="{n}" r:id="s{n}"/>"#)).collect();
    let main = format!("<presentation><sldIdLst>{ids}</sldIdLst></presentation>");
    let file = File::default().child("", "officeDocument", "main", main).part("layout", LAYOUT);
    slides.iter().enumerate().rev().fold(
        file.child("layout", "slideMaster", "master", MASTER),
        |file, (index, shapes)| {
            let name = format!("s{}", index + 1);
            let show = if shapes.contains("Secret") { r#" show="0""# } else { "" };
            file.child(
                "main",
                "slide",
                &name,
                format!("<sld{show}><cSld><spTree>{shapes}</spTree></cSld></sld>"),
            )
            .relate(&name, "layout", "slideLayout", "layout")
        },
    )
}

pub fn placeholder(attributes: &str, paragraphs: &str) -> String {
    format!(
        "<sp><nvSpPr><nvPr><ph {attributes}/></nvPr></nvSpPr><txBody>{paragraphs}</txBody></sp>"
    )
}

fn title(text: &str) -> String {
    placeholder(r#"type="title""#, &paragraph("", text))
}

/// A box of 100 by 50 points, whose id is the first byte of its text.
pub fn text_box(x: u32, y: u32, text: &str) -> String {
    format!(
        r#"<sp><nvSpPr><cNvPr id="{}"/></nvSpPr><spPr><xfrm><off x="{}" y="{}"/><ext cx="1270000" cy="635000"/></xfrm></spPr>
        <txBody>{}</txBody></sp>"#,
        text.as_bytes()[0],
        x * 12_700,
        y * 12_700,
        paragraph("", text)
    )
}

pub fn frame(content: &str) -> String {
    format!("<graphicFrame><graphic><graphicData>{content}</graphicData></graphic></graphicFrame>")
}

fn only_slide(file: &File) -> String {
    file.markdown().strip_prefix("<!-- slide 1 -->\n\n").expect("a boundary").into()
}

#[test]
fn the_title_comes_first_and_columns_stay_whole() {
    let shapes = [
        text_box(300, 150, "D"),
        text_box(0, 150, "B"),
        text_box(300, 100, "C"),
        text_box(0, 100, "A"),
        title("Top"),
    ];
    assert_eq!(only_slide(&deck(&[&shapes.concat()])), "## Top\n\nA\n\nB\n\nC\n\nD");
}

#[test]
fn labels_stay_with_their_values_and_groups_are_read() {
    let group = format!(
        r#"<grpSp><grpSpPr><xfrm><off x="0" y="3810000"/></xfrm></grpSpPr>{}</grpSp>"#,
        text_box(0, 0, "E")
    );
    let shapes = [
        group,
        text_box(0, 0, "A"),
        text_box(0, 100, "C"),
        text_box(105, 0, "B"),
        text_box(105, 100, "D"),
    ];
    assert_eq!(only_slide(&deck(&[&shapes.concat()])), "A\n\nB\n\nC\n\nD\n\nE");
}

#[test]
fn placeholders_take_bullets_and_places_from_the_layout() {
    let points = paragraph("", "Point")
        + r#"<p><pPr lvl="1"/><r><t>Detail</t></r></p>"#
        + &paragraph("<buNone/>", "End");
    let shapes = placeholder(r#"idx="1""#, &points)
        + &placeholder(r#"type="body" idx="2""#, &paragraph("", "Lead"));
    assert_eq!(only_slide(&deck(&[&shapes])), "Lead\n\n- Point\n  - Detail\n\nEnd");
}

#[test]
fn numbers_count_as_shown() {
    let item = |level, scheme, text| {
        format!(r#"<p><pPr lvl="{level}"><buAutoNum type={scheme}/></pPr>{}</p>"#, run(text))
    };
    let (outer, inner) = (r#""arabicPeriod" startAt="3""#, r#""alphaLcParenBoth""#);
    let items =
        [item(0, outer, "A"), item(1, inner, "B"), item(0, outer, "C"), item(1, inner, "D")];
    assert_eq!(
        only_slide(&deck(&[&placeholder("", &items.concat())])),
        "3. A\n   - (a) B\n4. C\n   - (a) D"
    );
}

#[test]
fn runs_keep_scripts_links_and_equations() {
    let link = |id, text| styled(&format!(r#"<hlinkClick r:id="{id}"/>"#), text);
    let runs = [
        &run("10"),
        r#"<r><rPr baseline="30000"/><t>3</t></r>"#,
        &run(" "),
        &link("web", "out"),
        &run(" "),
        &link("on", "on"),
        &run(" "),
        "<m>",
        EQUATION,
        "</m>",
    ];
    let file = deck(&[&placeholder(r#"idx="2""#, &line(&runs)), &title("Next")])
        .relate("s1", "web", "hyperlink", "https://example.com/")
        .relate("s1", "on", "slide", "s2");
    assert_eq!(
        only_slide(&file),
        "10<sup>3</sup> [out](https://example.com/) [on](#next) $\\frac{a}{b}$\n\n<!-- slide 2 -->\n\n## Next"
    );
}

#[test]
fn tables_charts_smart_art_and_pictures_are_kept() {
    let cell = |attributes, text| {
        format!("<tc {attributes}><txBody>{}</txBody></tc>", paragraph("", text))
    };
    let rows = [
        cell(r#"gridSpan="2""#, "Wide") + &cell(r#"hMerge="1""#, ""),
        cell("", "a") + &cell("", "b"),
    ];
    let shapes = [
        frame(&format!("<tbl><tr>{}</tr></tbl>", rows.join("</tr><tr>"))),
        frame(r#"<chart r:id="chart"/>"#),
        frame(r#"<relIds r:dm="data"/>"#),
        r#"<pic><nvPicPr><cNvPr descr="A map"/></nvPicPr><blipFill><blip r:embed="map"/></blipFill></pic>"#.into(),
    ];
    let file = deck(&[&shapes.concat()])
        .child("s1", "chart", "chart", CHART)
        .child("s1", "diagramData", "data", SMART_ART)
        .child("s1", "image", "map", SVG);
    let table =
        "<table>\n<tr><th colspan=\"2\">Wide</th></tr>\n<tr><td>a</td><td>b</td></tr>\n</table>";
    let target = tp_tree::Assets::default().add(SVG.into());
    assert_eq!(
        only_slide(&file),
        format!("{table}\n\n{CHART_TABLE}\n\n- Chief\n  - Staff\n\n![A map]({target})")
    );
}

#[test]
fn arrows_are_spelt_out_or_reported() {
    let arrow = |ends| {
        format!(
            r#"<cxnSp><nvCxnSpPr><cNvCxnSpPr>{ends}</cNvCxnSpPr></nvCxnSpPr><spPr><ln><tailEnd type="triangle"/></ln></spPr></cxnSp>"#
        )
    };
    let shapes = [
        arrow(r#"<stCxn id="66"/><endCxn id="65"/>"#),
        arrow(""),
        text_box(0, 0, "Ask"),
        text_box(0, 100, "Build"),
    ];
    let shown = deck(&[&shapes.concat()]).read(PLAIN);
    assert!(shown.markdown.ends_with("Ask\n\nBuild\n\n- Build → Ask"), "{}", shown.markdown);
    assert_eq!(
        shown.notes,
        ["dropped: arrows and lines that do not join two shapes with text (slide 1)"]
    );
}

#[test]
fn hidden_slides_and_shapes_stay_out_and_slides_keep_their_numbers() {
    let shape = text_box(0, 0, "Unseen").replace("<cNvPr", r#"<cNvPr hidden="1""#);
    let file = deck(&[&title("Secret"), &(title("Open") + &shape)]);
    let shown = file.read(PLAIN);
    assert_eq!(shown.markdown, "<!-- slide 2 -->\n\n## Open");
    assert_eq!(shown.notes, ["hidden: slides (slide 1)", "hidden: shapes (slide 2)"]);
    assert_eq!(
        file.read(HIDDEN).markdown,
        "<!-- slide 1 -->\n\n## Secret\n\n*Hidden slide*\n\n<!-- slide 2 -->\n\n## Open\n\nUnseen"
    );
}

#[test]
fn speaker_notes_are_labelled_and_a_footer_is_given_once() {
    let furniture = placeholder(r#"type="ftr""#, &paragraph("", "Acme"))
        + &placeholder(r#"type="sldNum""#, &paragraph("", "1"));
    let notes = format!(
        "<notes><cSld><spTree>{furniture}{}</spTree></cSld></notes>",
        placeholder(r#"type="body""#, &paragraph("", "Smile"))
    );
    let file = deck(&[&furniture, &furniture]).child("s2", "notesSlide", "notes", notes);
    assert_eq!(only_slide(&file), "Acme\n\n<!-- slide 2 -->\n\n> [!NOTE] Speaker notes\n> Smile");
}

#[test]
fn comments_show_in_the_review_view() {
    let body = |text| format!("<txBody>{}</txBody>", paragraph("", text));
    let thread = format!(
        r#"<cmLst><cm authorId="7"><replyLst><reply>{}</reply></replyLst>{}</cm></cmLst>"#,
        body("Yes"),
        body("Sure?")
    );
    let file = deck(&[&title("Top")])
        .with("authors", r#"<authorLst><author id="7" name="Ada"/></authorLst>"#)
        .child("s1", "comments", "thread", thread);
    assert_eq!(file.read(PLAIN).notes, ["hidden: comments, which the review view shows (slide 1)"]);
    assert!(
        file.read(REVIEW).markdown.ends_with("> **Comment by Ada:** Sure?\n>\n> **Comment:** Yes")
    );
}
