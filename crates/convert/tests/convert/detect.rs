//! Content first, name second.

use std::io::{Cursor, Write as _};

use tp_convert::InputFormat::{self, *};
use tp_convert::detect;

fn zip_of(parts: &[(&str, &str)]) -> zip::result::ZipResult<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(name, zip::write::SimpleFileOptions::default())?;
        zip.write_all(text.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}

fn compound_file_with(stream: &str) -> std::io::Result<Vec<u8>> {
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new()))?;
    file.create_stream(stream)?;
    Ok(file.into_inner().into_inner())
}

#[test]
fn containers_are_told_by_their_parts_whatever_the_name() {
    let cases = [
        (zip_of(&[("Word/Document2.xml", "")]).unwrap(), Docx),
        (zip_of(&[("ppt/presentation.xml", "")]).unwrap(), Pptx),
        (zip_of(&[("xl\\workbook.xml", "")]).unwrap(), Xlsx),
        (zip_of(&[("mimetype", "application/vnd.oasis.opendocument.text-template")]).unwrap(), Odt),
        (zip_of(&[("META-INF/container.xml", "")]).unwrap(), Epub),
        (compound_file_with("Workbook").unwrap(), Xls),
        (b"\n%PDF-1.7".to_vec(), Pdf),
    ];
    for (bytes, format) in cases {
        assert_eq!(detect(&bytes, "wrong.doc", None), Ok(format));
    }
}

#[test]
fn text_is_told_by_content_only_where_that_leaves_no_doubt() {
    let cases: [(&str, &str, InputFormat); 16] = [
        ("\u{FEFF}<?xml version='1.0'?>\n<!DOCTYPE HTML><p>a", "page.txt", Html),
        ("<table><tr><td>1</td></tr></table>", "report.xls", Html),
        ("<p align=center>Logo</p>\n\n# Title", "README.md", Markdown),
        ("{\\rtf1 a}", "letter.doc", Rtf),
        ("Date: Mon\nMIME-Version: 1.0\n\nbody", "confluence.doc", Eml),
        ("From: Sales\nTo: All\n\nA memo.", "memo.txt", Text),
        ("{\"a\": 1}\n{\"a\": 2}\n", "data.txt", Json),
        ("[[Wiki link]] and more", "", Markdown),
        ("{\"cells\": [{\"cell_type\": \"code\"}]}", "book.json", Notebook),
        ("a\tb\n1\t2\n3\t4\n", "export.txt", Csv),
        ("a;b\r\n\"1;5\";2\r\n3;4\r\n", "", Csv),
        ("Well, yes\nWell, no\nWell, maybe\n", "poem.txt", Text),
        ("one column\n1\n", "LIST.CSV", Csv),
        ("A file begins with %PDF-1.7.", "notes.md", Markdown),
        ("# not a heading", "script.sh", Text),
        ("# A heading", "README", Markdown),
    ];
    for (text, name, format) in cases {
        assert_eq!(detect(text.as_bytes(), name, None), Ok(format), "{name}: {text}");
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let cases = [
        (compound_file_with("EncryptedPackage").unwrap(), "a.docx", "encrypted"),
        (b"PK\x03\x04 and no more".to_vec(), "a.docx", "cut short"),
        (compound_file_with("WordDocument").unwrap()[..4096].to_vec(), "a.doc", "cut short"),
        (compound_file_with("WordDocument").unwrap()[..8192].to_vec(), "a.doc", "cut short"),
        (compound_file_with("Drawing").unwrap(), "a.doc", "no Word, Excel or PowerPoint"),
        (Vec::new(), "a.pdf", "it is empty"),
        (Vec::new(), "a.rtf", "it is empty"),
        (vec![0; 64], "a.xlsx", "does not begin as"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01".to_vec(), "a.txt", "a picture"),
        (b"a\0,\0b\0\n\0".to_vec(), "a.csv", "UTF-16"),
    ];
    for (bytes, name, cause) in cases {
        let message = detect(&bytes, name, None).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn utf_16_with_no_mark_is_refused_as_such_in_any_script() {
    let scripts = [
        "Grüße\r\naus Köln",
        "Привет,мир\nодин,два",
        "这是没有字节顺序标记的文件。\n第二行也是这样。",
    ];
    for (text, name) in scripts.into_iter().flat_map(|text| [(text, "a.txt"), (text, "a.csv")]) {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
            let message = detect(&bytes, name, None).unwrap_err().to_string();
            assert!(message.contains("UTF-16 with no byte order mark"), "{text}: {message}");
        }
    }
}
