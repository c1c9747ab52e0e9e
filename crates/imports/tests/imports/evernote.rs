use base64::prelude::{BASE64_STANDARD, Engine as _};
use md5::{Digest as _, Md5};

use crate::{Imported, PNG, zip};

fn note(title: &str, body: &str, more: &str) -> String {
    format!(
        "<note><title>{title}</title><content><![CDATA[<en-note>{body}</en-note>]]></content>\
         <created>20250310T101500Z</created>{more}</note>"
    )
}

fn notebook(notes: &[String]) -> Vec<u8> {
    format!("<?xml version=\"1.0\"?>\n<en-export>{}</en-export>", notes.concat()).into_bytes()
}

#[test]
fn a_note_keeps_its_text_files_tasks_and_properties() {
    let resource = |bytes: &[u8], name: &str| {
        let data = BASE64_STANDARD.encode(bytes);
        format!(
            "<resource><data>{data}</data><resource-attributes><file-name>{name}</file-name></resource-attributes></resource>"
        )
    };
    let body = format!(
        "<div><en-media hash=\"{}\"/>After&nbsp;it</div><div><en-todo checked=\"true\"/>Done</div><div><en-todo/>Open</div>\
         <div style=\"--en-codeblock:true\"><div>a &lt; b</div></div><en-crypt>c2VjcmV0</en-crypt>",
        hex::encode(Md5::digest(PNG))
    );
    let more = format!(
        "<tag>tea</tag><note-attributes><source-url>https://example.com/a</source-url></note-attributes>{}{}\
         <task><title>Call</title><taskStatus>open</taskStatus></task>",
        resource(PNG, "map.png"),
        resource(b"%PDF-1.4", "offer.pdf")
    );
    let imported = Imported::of(&notebook(&[note("R&amp;D", &body, &more)]));
    let offer = format!("[offer.pdf]({})", imported.target_of(b"%PDF-1.4"));
    imported.assert_has(
        "R&D.md",
        &["date: 2025-03-10T10:15:00Z", "source: https://example.com/a", "tags:\n  - tea"],
    );
    imported.assert_has(
        "R&D.md",
        &[
            imported.target_of(PNG),
            "After",
            "- [x] Done\n- [ ] Open",
            "```\na < b\n```",
            "- [ ] Call",
            &offer,
        ],
    );
    imported.assert_noted("encrypted text (R&D)");
}

#[test]
fn links_follow_unique_titles_and_never_guess() {
    let links =
        r#"<a href="evernote:///view/1/">One (a)?</a> <a href="evernote:///view/2/">Twin</a>"#;
    let notes = [
        note("Start", links, ""),
        note("One (a)?", "", ""),
        note("Twin", "", ""),
        note("Twin", "", ""),
    ];
    let imported = Imported::of(&zip(&[("Work.enex", &notebook(&notes))]));
    imported.assert_has("Work/Start.md", &["(One%20%28a%29.md)", "[Twin](evernote:///view/2/)"]);
    imported.assert_noted("names no single page");
    assert_eq!(imported.pages.len(), 4);
}

#[test]
fn a_notebook_that_is_cut_short_keeps_its_first_notes() {
    let whole = notebook(&[note("One", "a", ""), note("Two", "b", "")]);
    let imported = Imported::of(&whole[..whole.len() - 40]);
    assert_eq!(imported.paths(), ["One.md"]);
    imported.assert_noted("the notes after this one");
}
