use std::io::{Cursor, Write};

use tp_package::{Package, resolve};
use tp_tree::Error;

fn zip(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(content.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// Overwrites a field of the only entry in the central directory.
fn patch_directory(bytes: &mut [u8], offset: usize, value: &[u8]) {
    let entry = memchr::memmem::rfind(bytes, b"PK\x01\x02").unwrap() + offset;
    bytes[entry..entry + value.len()].copy_from_slice(value);
}

#[test]
fn part_names_are_tolerant() {
    let bytes = zip(&[("Word\\My Picture.PNG", "x")]);
    let package = Package::open(&bytes).unwrap();
    assert_eq!(package.bytes("/word/my%20picture.png").unwrap().unwrap(), b"x");
    assert_eq!(package.bytes("word/other.png").unwrap(), None);
}

#[test]
fn targets_resolve_from_their_part() {
    assert_eq!(resolve("ppt/slides/slide1.xml", "../media/a.png"), "ppt/media/a.png");
    assert_eq!(resolve("xl/workbook.xml", "/xl/sheet.xml"), "xl/sheet.xml");
    assert_eq!(resolve("", "./../word\\document.xml"), "word/document.xml");
}

#[test]
fn relationships_and_properties_are_read() {
    let bytes = zip(&[
        (
            "_rels/.rels",
            r#"<Relationships><Relationship Id="a" Type="x/officeDocument" Target="/w/d.xml"/>
            <Relationship Id="b" Type="x/hyperlink" Target="https://a.example/?b&amp;c" TargetMode="External"/></Relationships>"#,
        ),
        ("w/d.xml", "<d/>"),
        (
            "docProps/core.xml",
            "<c><dc:title> T </dc:title><dc:creator/><t:created>2020-01-02T03:04:05Z</t:created></c>",
        ),
    ]);
    let package = Package::open(&bytes).unwrap();
    assert_eq!(package.main_part("other").unwrap(), "w/d.xml");
    assert_eq!(
        package.relationships("").unwrap().get("b").unwrap().target,
        "https://a.example/?b&c"
    );
    let meta = package.core_properties().unwrap();
    assert_eq!(
        (meta.title.as_deref(), meta.author, meta.date.as_deref()),
        (Some("T"), None, Some("2020-01-02"))
    );
}

#[test]
fn bad_archives_name_their_cause() {
    let whole = zip(&[("a", "some text")]);
    let failure =
        |bytes: &[u8]| Package::open(bytes).and_then(|package| package.bytes("a")).unwrap_err();
    let patched = |offset, value: &[u8]| {
        let mut bytes = whole.clone();
        patch_directory(&mut bytes, offset, value);
        failure(&bytes)
    };
    assert_eq!(
        failure(&whole[..whole.len() - 30]),
        Error::damaged("the end of its zip archive is missing")
    );
    assert_eq!(patched(16, &[0; 4]), Error::damaged("its part a fails its checksum"));
    assert_eq!(patched(8, &[1]), Error::Encrypted);
    assert_eq!(patched(24, &[0, 0, 0, 0x7F]).code(), "over_limit");
    let stream = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(
        failure(&b"\xD0\xCF\x11\xE0".iter().copied().chain(stream).collect::<Vec<_>>()),
        Error::Encrypted
    );
}

#[test]
fn a_part_longer_than_declared_is_read_whole() {
    let content = "0123456789".repeat(1000);
    let mut bytes = zip(&[("a", &content)]);
    patch_directory(&mut bytes, 24, &[1, 0, 0, 0]);
    assert_eq!(Package::open(&bytes).unwrap().bytes("a").unwrap().unwrap(), content.as_bytes());
}
