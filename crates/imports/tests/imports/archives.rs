//! Any zip of documents, and the limits.

use tp_imports::{Counts, Export, is_export};
use tp_tree::Error;

use crate::{Imported, PNG, spooled, zip};

#[test]
fn documents_of_any_format_link_to_each_other() {
    let imported = Imported::of(&zip(&[
        ("docs/start.md", b"[Costs](data/costs.csv) and [help](Help.HTML#usage)"),
        ("docs/data/costs.csv", b"item,cost\ntea,3\n"),
        ("docs/help.html", b"<h2 id=usage>Usage</h2><img src=map.png alt=Map>"),
        ("docs/map.png", PNG),
        ("docs/tool.exe", b"MZ"),
        ("__MACOSX/docs/._start.md", b"\0"),
    ]));
    assert_eq!(imported.pages["start.md"], "[Costs](data/costs.md) and [help](help.md#usage)");
    imported.assert_has("help.md", &[&format!("![Map]({})", imported.target_of(PNG))]);
    assert_eq!(
        imported.counts,
        Counts { files: 5, pages: 3, attachments: 1, skipped: 0, left_out: 1 }
    );
    imported.assert_noted("no page shows or links to (tool.exe)");
}

#[test]
fn a_bad_page_keeps_its_file_and_stops_nothing() {
    let imported = Imported::of(&zip(&[("a.docx", b"PK\x03\x04cut"), ("b.md", b"[A](a.docx)")]));
    imported.assert_has("a.md", &["could not be converted", imported.target_of(b"PK\x03\x04cut")]);
    assert_eq!(imported.pages["b.md"], "[A](a.md)");
    imported.assert_noted("pages that could not be converted (damaged) (a)");
}

#[test]
fn paths_stay_inside_short_and_distinct() {
    let deep = format!("{}x.md", format!("{}/", "é".repeat(80)).repeat(9));
    let names = ["../../up.md", "/root.md", "C:\\con.md", "Same.md", "same.md", &deep];
    let imported = Imported::of(&zip(&names.map(|name| (name, &b"text"[..]))));
    assert_eq!(imported.paths()[..5], ["C/_con.md", "Same.md", "root.md", "same 2.md", "up.md"]);
    assert!(imported.paths()[5].len() < 220);
}

#[test]
fn an_office_file_is_no_export() {
    assert!(!is_export(&spooled(&zip(&[("[Content_Types].xml", b"<Types/>")]))).unwrap());
    assert!(!is_export(&spooled(b"About <en-export> files")).unwrap());
}

/// An archive of `count` small files that each claim to have `size` bytes.
fn claiming(count: usize, size: u32) -> Vec<u8> {
    let names: Vec<_> = (0..count).map(|number| format!("{number}.md")).collect();
    let mut bytes =
        zip(&names.iter().map(|name| (name.as_str(), &b"some more text"[..])).collect::<Vec<_>>());
    for at in 0..bytes.len() - 28 {
        if bytes[at..].starts_with(b"PK\x01\x02") {
            bytes[at + 24..at + 28].copy_from_slice(&size.to_le_bytes());
        }
    }
    bytes
}

#[test]
fn sizes_are_bounded_whatever_the_archive_claims() {
    let refusal = Export::open(spooled(&claiming(3, 4_000_000_000)), "big.zip").err();
    assert_eq!(refusal, Some(Error::OverLimit("it unpacks to more than 8 GB".into())));
    Imported::of(&claiming(1, 4)).assert_noted("could not be converted (damaged)");
}

#[test]
fn our_own_export_of_empty_folders_keeps_them() {
    let manifest = br#"{"folders": [{"name": "Plans", "parent": null}], "documents": []}"#;
    let file = spooled(&zip(&[(tp_imports::manifest::PATH, manifest)]));
    assert_eq!(Export::open(file, "library.zip").unwrap().folders, [["Plans"]]);
}
