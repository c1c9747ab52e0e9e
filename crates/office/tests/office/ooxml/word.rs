//! Text, styles, fields and pages.

use super::*;

fn in_style(id: &str, text: &str) -> String {
    paragraph(&format!(r#"<pStyle val="{id}"/>"#), text)
}

fn named_styles(names: &[&str]) -> String {
    let style = |name: &&str| format!(r#"<style styleId="{name}"><name val="{name}"/></style>"#);
    format!("<styles>{}</styles>", names.iter().map(style).collect::<String>())
}

#[test]
fn headings_are_found_however_they_are_styled() {
    let styles = r#"<styles><style styleId="berschrift2"><name val="heading 2"/><rPr><i/></rPr></style>
        <style styleId="House"><name val="House"/><basedOn val="berschrift2"/></style>
        <style styleId="Outline"><pPr><outlineLvl val="2"/></pPr></style>
        <style styleId="Off"><basedOn val="Outline"/><pPr><outlineLvl val="9"/></pPr></style>
        <style styleId="Loop"><basedOn val="Loop"/></style></styles>"#;
    let ids = ["Title", "berschrift2", "House", "Outline", "Off", "Loop", "Heading8"];
    let body =
        ids.map(|id| in_style(id, id)).concat() + &paragraph(r#"<outlineLvl val="3"/>"#, "Direct");
    assert_eq!(
        word(&body).with("styles", styles).markdown(),
        "# Title\n\n## berschrift2\n\n## House\n\n### Outline\n\nOff\n\nLoop\n\n###### Heading8\n\n#### Direct"
    );
}

#[test]
fn large_type_makes_headings_only_where_no_style_does() {
    let large = |size, text| line(&[&styled(&format!(r#"<b/><sz val="{size}"/>"#), text)]);
    let body =
        [large(36, "Report"), large(28, "Costs"), paragraph("", "They rose more than we planned.")]
            .concat();
    let guessed = word(&body).read(PLAIN);
    assert_eq!(guessed.markdown, "# Report\n\n## Costs\n\nThey rose more than we planned.");
    assert_eq!(guessed.notes, ["guessed: short lines in large type are headings (2)"]);
    assert!(word(&(body + &in_style("Heading1", "Real"))).markdown().starts_with("**Report**"));
}

#[test]
fn words_keep_their_spaces_and_emphasis_stays_whole() {
    let bold = |text| styled("<b/>", text);
    let body = line(&[
        &run("An "),
        &bold("un"),
        &bold("split"),
        &run(" "),
        &bold("phrase "),
        &run("ends"),
        "<r><tab/><tab/></r>",
        &run(" here"),
    ]);
    assert_eq!(word(&body).markdown(), "An **unsplit phrase** ends here");
}

#[test]
fn scripts_symbols_and_equations_survive() {
    let script = |kind, text| styled(&format!(r#"<vertAlign val="{kind}script"/>"#), text);
    let body = line(&[
        &run("10"),
        &script("super", "3"),
        &run(" H"),
        &script("sub", "2"),
        r#"<r><sym font="Symbol" char="F0B3"/></r>"#,
        &run(" "),
        EQUATION,
    ]) + &line(&["<oMathPara>", EQUATION, "</oMathPara>"]);
    assert_eq!(
        word(&body).markdown(),
        "10<sup>3</sup> H<sub>2</sub>≥ $\\frac{a}{b}$\n\n$$\n\\frac{a}{b}\n$$"
    );
}

#[test]
fn a_character_style_toggles_the_paragraphs_emphasis() {
    let styles = r#"<styles><style styleId="P"><rPr><i/></rPr></style>
        <style type="character" styleId="C"><rPr><i/></rPr></style></styles>"#;
    let body = line(&[
        r#"<pPr><pStyle val="P"/></pPr>"#,
        &run("Read "),
        &styled(r#"<rStyle val="C"/>"#, "Emma"),
    ]);
    assert_eq!(word(&body).with("styles", styles).markdown(), "*Read* Emma");
}

#[test]
fn fields_and_controls_show_their_text_once() {
    let body = line(&[
        &field(
            &format!("IF </instrText></r>{}<r><instrText> = 1", field("X", &run("inner"))),
            &run("Result"),
        ),
        r#"<fldSimple instr="DATE"><r><t> today</t></r></fldSimple>"#,
        "<sdt><sdtPr><alias val='Name'/></sdtPr><sdtContent><r><t> Ada </t></r></sdtContent></sdt>",
        r#"<r><fldChar fldCharType="begin"><ffData><ddList><result val="1"/><listEntry val="no"/>
            <listEntry val="yes"/></ddList></ffData></fldChar></r><r><fldChar fldCharType="end"/></r>"#,
    ]);
    assert_eq!(word(&body).markdown(), "Result today Ada yes");
}

#[test]
fn a_field_that_never_ends_swallows_nothing_after_its_paragraph() {
    let body = line(&[r#"<r><fldChar fldCharType="begin"/></r>"#]) + &paragraph("", "Kept");
    assert_eq!(word(&body).markdown(), "Kept");
}

#[test]
fn links_and_cross_references_lead_where_they_did() {
    let heading = line(&[
        r#"<pPr><pStyle val="Heading1"/></pPr><bookmarkStart name="_Ref1"/>"#,
        &run("Late fees"),
    ]);
    let links = [
        format!(r#"<hyperlink r:id="web" anchor="top">{}</hyperlink>"#, run("a")),
        field(r#"HYPERLINK \o "tip" "https://example.com/b""#, &run("b")),
        field(r"REF _REF1 \h", &run("c")),
        format!(r#"<hyperlink anchor="gone">{}</hyperlink>"#, run("d")),
    ];
    let file = word(&(heading + &line(&[&links.join(&run(" "))]))).relate(
        "main",
        "web",
        "hyperlink",
        "https://example.com/a",
    );
    assert_eq!(
        file.markdown(),
        "# Late fees\n\n[a](https://example.com/a#top) [b](https://example.com/b) [c](#late-fees) d"
    );
}

#[test]
fn contents_become_a_list_without_page_numbers() {
    let entry = |level, words: [&str; 3]| {
        line(&[
            &format!(r#"<pPr><pStyle val="TOC{level}"/></pPr>"#),
            &words.map(run).join("<r><tab/></r>"),
        ])
    };
    let body = entry(1, ["1", "Costs", "3"]) + &entry(2, ["1.1", "2024", "12"]);
    assert_eq!(word(&body).markdown(), "- 1 Costs\n  - 1.1 2024");
}

#[test]
fn footnotes_and_endnotes_are_numbered_as_they_are_met() {
    let body = line(&[
        &run("A"),
        r#"<r><endnoteReference id="2"/></r><bookmarkStart name="_Ref9"/><r><footnoteReference id="2"/></r>"#,
        &run(" B"),
        &field(r"NOTEREF _Ref9 \h", &run("1")),
    ]);
    let notes = |kind, text| {
        format!(
            r#"<{kind}s><{kind} id="1"/><{kind} id="2">{}</{kind}></{kind}s>"#,
            paragraph("", text)
        )
    };
    let file = word(&body)
        .with("footnotes", &notes("footnote", " Foot"))
        .with("endnotes", &notes("endnote", "End"));
    assert_eq!(file.markdown(), "A[^1][^2] B[^2]\n\n[^1]: End\n\n[^2]: Foot");
}

#[test]
fn quotes_callouts_and_code_come_from_their_styles() {
    let names = ["Quote", "Callout Tip Title", "Callout Tip", "Source Code", "Source Code rust"];
    let styles = named_styles(&names).replace(
        r#"<name val="Source Code rust"/>"#,
        r#"<name val="Source Code rust"/><basedOn val="Source Code"/>"#,
    );
    let body = [
        ("Quote", "One"),
        ("Quote", "Two"),
        (names[1], "Tip"),
        (names[2], "Rest"),
        (names[4], "if a {"),
        (names[4], "  b }"),
    ];
    assert_eq!(
        word(&body.map(|(id, text)| in_style(id, text)).concat())
            .with("styles", &styles)
            .markdown(),
        "> One\n>\n> Two\n\n> [!TIP]\n> Rest\n\n```rust\nif a {\n  b }\n```"
    );
}

#[test]
fn a_typewriter_font_is_code_unless_it_is_prose() {
    let mono = |text: &str| styled(r#"<rFonts ascii="Consolas"/>"#, text);
    let prose = ["word"; 40].join(" ");
    let body = [
        line(&[&run("Call "), &mono("f "), &mono("x "), &run("so:")]),
        line(&[&mono("f(")]),
        line(&[]),
        line(&[&mono("  x)")]),
        line(&[&mono(&prose)]),
    ];
    assert_eq!(
        word(&body.concat()).markdown(),
        format!("Call `f x` so:\n\n```\nf(\n\n  x)\n```\n\n{prose}")
    );
}

#[test]
fn pages_are_marked_only_where_word_laid_them_out() {
    let (typed, rendered) = (r#"<r><br type="page"/></r>"#, "<r><lastRenderedPageBreak/></r>");
    let body = [
        line(&[&run("One"), typed]),
        line(&[rendered, &run("Two "), rendered, &run("on")]),
        line(&[&run("Three")]),
    ]
    .concat();
    let file = word(&body)
        .part("docProps/app.xml", "<Properties><Pages>4</Pages></Properties>")
        .read(PLAIN);
    assert_eq!(
        file.markdown,
        "<!-- page 1 -->\n\nOne\n\n<!-- page 2 -->\n\nTwo on\n\n<!-- page 3 -->\n\nThree"
    );
    assert_eq!(file.notes, ["approximated: page numbers, as Word marked only 3 of its 4 pages"]);
    assert_eq!(word(&body.replace(rendered, "")).markdown(), "One\n\nTwo on\n\nThree");
}

#[test]
fn headers_and_footers_stand_once_at_the_end() {
    let section = r#"<sectPr><footerReference r:id="footer"/><headerReference r:id="header"/>
        <headerReference r:id="again"/><headerReference type="first" r:id="unused"/></sectPr>"#;
    let footer = line(&[
        &run("Board of Trade | Page "),
        &field("PAGE", &run("1")),
        &run(" of "),
        &field("NUMPAGES", &run("9")),
    ]);
    let margin = |text| format!("<hdr>{}</hdr>", paragraph("", text));
    let file = word(&(paragraph("", "Body") + section))
        .with("header", &margin("Draft"))
        .with("again", &margin("Draft"))
        .with("unused", &margin("Never shown"))
        .with("footer", &format!("<ftr>{footer}</ftr>"));
    assert_eq!(file.markdown(), "Body\n\n---\n\nDraft\n\nBoard of Trade");
}

#[test]
fn a_strict_file_with_macros_is_an_ordinary_file() {
    let main = r#"<x:document xmlns:x="http://purl.oclc.org/ooxml/wordprocessingml/main"><x:body><x:p><x:r>
        <x:rPr><x:b x:val="true"/><x:i x:val="off"/></x:rPr><x:t>Text</x:t></x:r></x:p></x:body></x:document>"#;
    let core = "<coreProperties><title>Plan</title><creator>Ada</creator><created>2024-05-06T07:00:00Z</created></coreProperties>";
    let file = File::default()
        .child("", "officeDocument", "main", main)
        .with("vbaProject", "x")
        .part("docProps/core.xml", core)
        .read(PLAIN);
    assert_eq!(file.markdown, "---\ntitle: Plan\nauthor: Ada\ndate: 2024-05-06\n---\n\n**Text**");
    assert_eq!(file.notes, ["dropped: macros"]);
}

#[test]
fn small_type_that_is_raised_by_hand_is_a_superscript() {
    let raised = |size, text| styled(&format!(r#"<position val="8"/><sz val="{size}"/>"#), text);
    let body = line(&[&run("10"), &raised(14, "3"), &raised(22, " litres")]);
    assert_eq!(word(&body).markdown(), "10<sup>3</sup> litres");
}

#[test]
fn fonts_for_code_are_known_by_a_word_of_their_name() {
    let shown = |font: &str| {
        word(&line(&[&run("Run "), &styled(&format!(r#"<rFonts ascii="{font}"/>"#), "it")]))
            .markdown()
    };
    for font in ["SFMono-Regular", "Fira Code", "Courier New", "Ubuntu Mono Regular"] {
        assert_eq!(shown(font), "Run `it`", "{font}");
    }
    for font in ["Monotype Corsiva", "Code2000", "Calibri"] {
        assert_eq!(shown(font), "Run it", "{font}");
    }
}
