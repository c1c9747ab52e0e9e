//! EPUB, from books made here.

use std::io::{Cursor, Write};

use tp_markup::markdown::{self, Pictures};
use tp_tree::{Document, Error, ReadOptions, Receipt, Result};
use zip::write::{SimpleFileOptions, ZipWriter};

const GIF: &str = "GIF89a\x01\0\x01\0\0\0\0,";

/// Each file is listed in the manifest, and those that end in "html" in the spine too.
fn book(metadata: &str, files: &[(&str, &str)]) -> Vec<u8> {
    let (mut manifest, mut spine) = (String::new(), String::new());
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, content: &str| {
        zip.start_file(name, SimpleFileOptions::default()).expect("an entry");
        zip.write_all(content.as_bytes()).expect("its content");
    };
    for (name, content) in files {
        let kind = match name.rsplit('.').next() {
            Some("gif") => "image/gif",
            Some("css") => "text/css",
            _ => "application/xhtml+xml",
        };
        let href = name.replace(' ', "%20");
        manifest += &format!("<item id='{name}' href='../{href}' media-type='{kind}'/>");
        if name.ends_with("html") {
            spine += &format!("<itemref idref='{name}'/>");
        }
        if !content.is_empty() {
            add(name, content);
        }
    }
    add("META-INF/container.xml", "<container><rootfile full-path='b/book.opf'/></container>");
    let parts = format!(
        "<metadata>{metadata}</metadata><manifest>{manifest}</manifest><spine>{spine}</spine>"
    );
    add("b/book.opf", &format!("<package>{parts}</package>"));
    zip.finish().expect("an archive").into_inner()
}

fn chapter(body: &str) -> String {
    let head = "<head><title/><link rel='stylesheet' href='a.css'/></head>";
    format!("<?xml version='1.0'?><!DOCTYPE html><html>{head}<body>{body}</body></html>")
}

fn read(bytes: &[u8]) -> Result<(Document, String)> {
    let mut receipt = Receipt::default();
    let document = tp_readers::epub::read(bytes, &ReadOptions::default(), &mut receipt)?;
    Ok((document, receipt.notes.iter().map(ToString::to_string).collect()))
}

fn convert(bytes: &[u8]) -> (String, String) {
    let (document, notes) = read(bytes).expect("a book");
    (markdown::write(&document, Pictures::Linked), notes)
}

#[test]
fn links_and_notes_cross_chapters() {
    let first = chapter(
        "<p><a href='t/b 2.xhtml'>On</a> it<a epub:type='noteref' href='t/b%202.xhtml#n'>1</a></p>",
    );
    let second =
        chapter("<h1>The end</h1><aside epub:type='footnote' id='n'><p>A note.</p></aside>");
    let (text, notes) = convert(&book("", &[("a.xhtml", &first), ("t/b 2.xhtml", &second)]));
    assert_eq!(text, "[On](#the-end) it[^1]\n\n# The end\n\n[^1]: A note.\n");
    assert_eq!(notes, "");
}

#[test]
fn printed_pages_become_boundaries_between_blocks() {
    let text = chapter(
        "<div epub:type='pagebreak'>7</div><p>a <span role='doc-pagebreak' title='8'/>b</p><p>c</p>",
    );
    assert_eq!(
        convert(&book("", &[("a.xhtml", &text)])).0,
        "<!-- page 7 -->\n\na b\n\n<!-- page 8 -->\n\nc\n"
    );
}

#[test]
fn metadata_is_front_matter() {
    let metadata = "<dc:title>Tides</dc:title><dc:title>A study</dc:title><dc:creator>Ann</dc:creator>\
        <dc:creator>Bo</dc:creator><dc:date>2020-01-02</dc:date><dc:language>en</dc:language>";
    let (text, _) = convert(&book(metadata, &[("a.xhtml", &chapter("a"))]));
    assert_eq!(text, "---\ntitle: Tides\nauthor: Ann, Bo\ndate: 2020-01-02\nlang: en\n---\n\na\n");
}

#[test]
fn the_style_sheet_gives_emphasis() {
    let text = chapter("<p>A <span class='c'>fine</span>&nbsp;day</p>");
    let files = [("a.xhtml", text.as_str()), ("a.css", ".c { font-style: italic }")];
    assert_eq!(convert(&book("", &files)).0, "A *fine*\u{a0}day\n");
}

#[test]
fn pictures_are_stored_and_the_cover_is_shown_once() {
    for body in ["", "<img src='../p/c%201.gif'/>", "<svg><image xlink:href='../p/c 1.gif'/></svg>"]
    {
        let files = [("t/a.xhtml", &*chapter(body)), ("p/c 1.gif", GIF)];
        let bytes = book("<meta name='cover' content='p/c 1.gif'/>", &files);
        let assets = read(&bytes).expect("a book").0.assets;
        let (target, asset) = assets.first_key_value().expect("a picture");
        assert_eq!(asset.bytes, GIF.as_bytes());
        assert_eq!(convert(&bytes).0, format!("![]({target})\n"));
    }
}

#[test]
fn a_broken_chapter_is_repaired_and_a_missing_one_reported() {
    let (text, notes) = convert(&book("", &[("a.html", "<p>a<br>b & c"), ("b.xhtml", "")]));
    assert_eq!(text, "a  \nb & c\n");
    assert_eq!(
        notes,
        "dropped: chapters that are missing or hold neither text nor a picture (b.xhtml)"
    );
}

#[test]
fn drm_is_refused_but_scrambled_fonts_are_not() {
    let locked = |algorithm: &str, path: &str| {
        let list = format!(
            "<encryption><EncryptedData><EncryptionMethod Algorithm='{algorithm}'/>\
            <CipherData><CipherReference URI='{path}'/></CipherData></EncryptedData></encryption>"
        );
        read(&book("", &[("a.xhtml", "a"), ("font", "f"), ("META-INF/encryption.xml", &list)]))
    };
    assert!(locked("http://www.idpf.org/2008/embedding", "font").is_ok());
    assert_eq!(
        locked("http://www.w3.org/2001/04/xmlenc#aes128-cbc", "a.xhtml")
            .expect_err("DRM")
            .to_string(),
        "This cannot be converted: the book is locked by DRM, so only its seller's app can open it."
    );
}

#[test]
fn a_book_cut_short_is_damaged() {
    let bytes = book("", &[("a.xhtml", &chapter("a"))]);
    assert!(matches!(read(&bytes[..bytes.len() / 2]), Err(Error::Damaged(_))));
}
