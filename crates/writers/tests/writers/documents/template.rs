//! A company's Word file as the template.

use std::io::Write;

use tp_writers::docx::{self, Options};

use super::*;

const RELATIONSHIP: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

fn part(name: &str, content: &str) -> Vec<u8> {
    let word = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
    format!("<w:{name} xmlns:w='{word}' xmlns:r='{RELATIONSHIP}'>{content}</w:{name}>").into()
}

/// Each one's id is its kind.
fn relationships(targets: &[(&str, &str)]) -> Vec<u8> {
    let mut xml = String::from(
        "<Relationships xmlns='http://schemas.openxmlformats.org/package/2006/relationships'>",
    );
    for (kind, target) in targets {
        let mode = if target.contains(':') { "External" } else { "Internal" };
        xml += &format!(
            "<Relationship Id='{kind}' Type='{RELATIONSHIP}/{kind}' Target='{target}' TargetMode='{mode}'/>"
        );
    }
    (xml + "</Relationships>").into()
}

/// A German A5 letterhead.
fn house(header: &str, space_after: u32) -> Vec<u8> {
    let body = "<w:body><w:p><w:r><w:t>Old letter</w:t></w:r></w:p><w:sectPr>\
        <w:headerReference w:type='default' r:id='header'/><w:pgSz w:w='8391' w:h='11906'/></w:sectPr></w:body>";
    let styles = &format!(
        "<w:style w:type='paragraph' w:default='1' w:styleId='Standard'><w:name w:val='Normal'/>\
        <w:pPr><w:spacing w:after='{space_after}'/></w:pPr></w:style>\
        <w:style w:type='paragraph' w:styleId='berschrift1'><w:name w:val='heading 1'/>\
        <w:rPr><w:color w:val='C0FFEE'/></w:rPr></w:style>"
    );
    let from_body =
        [("styles", "styles.xml"), ("header", "header1.xml"), ("vbaProject", "vba.bin")];
    let from_header = [("image", "logo.png"), ("oleObject", "https://example.com/object")];
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in [
        ("_rels/.rels", relationships(&[("officeDocument", "word/document.xml")])),
        ("word/document.xml", part("document", body)),
        ("word/_rels/document.xml.rels", relationships(&from_body)),
        ("word/styles.xml", part("styles", styles)),
        ("word/header1.xml", part("hdr", &format!("<w:p>{header}</w:p>"))),
        ("word/_rels/header1.xml.rels", relationships(&from_header)),
        ("word/logo.png", png(2, 2)),
        ("word/vba.bin", b"macro".into()),
    ] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).expect("a ZIP file");
        archive.write_all(&bytes).expect("a ZIP file");
    }
    archive.finish().expect("a ZIP file").into_inner()
}

fn in_house_style(markdown: &str, header: &str) -> Unpacked {
    Unpacked::word(
        &read(markdown),
        &Options { template: Some(&house(header, 120)), ..Options::default() },
    )
}

#[test]
fn styles_page_and_letterhead_are_taken_but_not_the_text() {
    let header = "<w:r><w:t>Example GmbH</w:t><blip r:embed='image'/></w:r>";
    let file = in_house_style("# Offer\n\nText\n\n> Quoted", header);
    assert_eq!(values(file.body(), "pStyle", "val"), ["berschrift1", "Standard", "Quote"]);
    assert_holds(file.file("word/styles.xml"), &["C0FFEE", "<w:basedOn w:val=\"Standard\"/>"]);
    assert_eq!(values(file.body(), "pgSz", "w"), ["8391"]);
    assert_lacks(file.body(), &["Old letter"]);
    assert_holds(file.file("word/header2.xml"), &["Example GmbH"]);
    let logo = &values(file.file("word/_rels/header2.xml.rels"), "Relationship", "Target")[0];
    assert_holds(file.file(&format!("word/{logo}")), &["PNG"]);
}

#[test]
fn macros_and_all_that_reaches_outside_stay_behind() {
    let header = "<w:fldSimple w:instr='PAGE'/>\
        <w:r><w:fldChar w:fldCharType='begin'/><w:instrText>INCLUDE</w:instrText>\
        <w:instrText>TEXT a.txt</w:instrText><w:fldChar w:fldCharType='separate'/><w:t>Shown</w:t>\
        <w:fldChar w:fldCharType='end'/></w:r><w:r><OLEObject r:id='oleObject'/></w:r>";
    let file = in_house_style("Text", header);
    assert_holds(file.file("word/header1.xml"), &["PAGE", "Shown"]);
    for part in file.files.values() {
        assert_lacks(part, &["INCLUDE", "example.com", "OLEObject", "macro", "vba"]);
    }
    assert_holds(&file.notes.concat(), &["outside the file (2; the template)", "dropped: macros"]);
}

#[test]
fn another_kind_of_file_is_refused_by_name() {
    let options = Options { template: Some(b"%PDF-1.7"), ..Options::default() };
    let error = docx::write(&read("Text"), &options, &mut Receipt::default()).unwrap_err();
    assert_holds(&error.to_string(), &["the template is not a usable Word file"]);
}

#[test]
fn paragraphs_stay_apart_where_the_template_leaves_that_to_empty_lines() {
    let options = Options { template: Some(&house("", 0)), ..Options::default() };
    let file = Unpacked::word(&read("One\n\nTwo"), &options);
    assert_eq!(values(file.body(), "pStyle", "val"), ["SpacedText", "SpacedText"]);
    let spacing = "<w:basedOn w:val=\"Standard\"/><w:pPr><w:spacing w:before=\"120\"";
    assert_holds(file.file("word/styles.xml"), &[spacing]);
}
