//! `tp convert` as a user runs it.

use crate::support::{Folder, corpus, corpus_documents, files_below, finish, tp};

const PAGE: &[u8] = b"<html><h1>Plan</h1><p>Ship <b>soon</b>.</p></html>";
const PICTURE: &[u8] = b"<svg xmlns='http://www.w3.org/2000/svg' width='4' height='4'/>";
const CUT_SHORT: &[u8] = b"PK\x03\x04 and no more";

#[test]
fn markdown_becomes_html_and_everything_else_markdown() {
    let folder = Folder::with(&[("page.html", PAGE), ("notes.md", b"Ship *soon*.")]);
    let page = folder.run("convert page.html");
    assert_eq!(
        (page.code, page.stdout.as_str(), page.stderr.as_str()),
        (Some(0), "# Plan\n\nShip **soon**.\n", "")
    );
    assert!(folder.run("convert notes.md").stdout.contains("Ship <em>soon</em>."));
}

#[test]
fn standard_input_is_read_by_its_content_or_by_from() {
    assert_eq!(finish(tp().args(["convert", "-"]), "<!DOCTYPE html><h2>Hi</h2>").stdout, "## Hi\n");
    assert_eq!(finish(tp().args(["convert", "-", "--from", "txt"]), "*a*").stdout, "\\*a\\*\n");
}

#[test]
fn every_output_format_is_chosen_by_its_extension() {
    let folder = Folder::with(&[("page.html", PAGE)]);
    let starts = [
        ("a.docx", "PK"),
        ("a.PDF", "%PDF"),
        ("a.epub", "PK"),
        ("a.htm", "<!"),
        ("a.adf", "{"),
        ("a.txt", "Plan"),
    ];
    for (name, start) in starts.into_iter().chain([("a.jira", "h1. "), ("a.confluence.xml", "<h1")])
    {
        assert_eq!(folder.run(&format!("convert page.html -o {name}")).code, Some(0), "{name}");
        assert!(
            std::fs::read(folder.path().join(name)).unwrap().starts_with(start.as_bytes()),
            "{name}"
        );
    }
}

#[test]
fn wrong_usage_ends_with_status_two() {
    let folder = Folder::with(&[("a.html", PAGE), ("b.html", PAGE)]);
    for arguments in
        ["convert", "convert a.html --to xyz", "convert a.html b.html", "convert a.html -o a.xlsx"]
    {
        assert_eq!(folder.run(arguments).code, Some(2), "{arguments}");
    }
}

#[test]
fn a_batch_keeps_the_tree_never_collides_and_goes_on_past_a_bad_file() {
    let files: [(&str, &[u8]); 6] = [
        ("in/a.html", PAGE),
        ("in/A.csv", b"x,y\n1,2\n"),
        ("in/bad.docx", CUT_SHORT),
        ("in/logo.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01"),
        ("in/sub/page", PAGE),
        ("in/sub/z.html", PAGE),
    ];
    let folder = Folder::with(&files);
    let run = folder.run("convert in -o out");
    assert_eq!(run.code, Some(1));
    assert!(run.stderr.contains("bad.docx: The file is damaged or cut short"), "{}", run.stderr);
    assert!(
        run.stderr.ends_with("4 converted, 1 failed, 1 skipped as no document\n"),
        "{}",
        run.stderr
    );
    assert_eq!(folder.list("out"), ["A.csv.md", "a.html.md", "sub/page.md", "sub/z.md"]);
}

#[test]
fn a_failure_leaves_no_partial_file_and_no_input_is_replaced() {
    let folder = Folder::with(&[("bad.docx", CUT_SHORT), ("old.md", b"kept"), ("page.html", PAGE)]);
    assert_eq!(folder.run("convert bad.docx -o old.md").code, Some(1));
    assert_eq!(folder.run("convert bad.docx -o new.md").code, Some(1));
    for output in ["./page.html", "new/../page.html"] {
        let run = folder.run(&format!("convert page.html -o {output}"));
        assert!(run.stderr.contains("would replace the input"), "{output}: {}", run.stderr);
    }
    assert_eq!(folder.list(""), ["bad.docx", "old.md", "page.html"]);
    assert_eq!(
        (folder.read("old.md").as_str(), folder.read("page.html").as_bytes()),
        ("kept", PAGE)
    );
}

#[test]
fn pictures_go_beside_the_output_inside_it_or_nowhere() {
    let folder = Folder::with(&[("notes.md", b"![dot](my%20dot.svg)"), ("my dot.svg", PICTURE)]);
    folder.run("convert notes.md -o page.html");
    folder.run("convert page.html -o out/page.md");
    let picture = folder.list("out").remove(0);
    assert_eq!(folder.read(&format!("out/{picture}")).as_bytes(), PICTURE);
    assert!(folder.read("out/page.md").contains(&format!("![dot]({picture})")));
    assert!(folder.run("convert page.html").stdout.contains("]: data:image/svg+xml"));
    let omitted = folder.run("convert page.html --images omit");
    assert!(
        !omitted.stdout.contains("svg") && omitted.stderr.contains("dropped: pictures"),
        "{}",
        omitted.stderr
    );
}

#[test]
fn a_document_cannot_pull_in_a_file_that_is_no_picture() {
    let folder = Folder::with(&[("notes.md", b"![key](secret.txt)"), ("secret.txt", b"hunter2")]);
    let page = folder.run("convert notes.md").stdout;
    assert!(page.contains("key") && !page.contains("hunter2") && !page.contains("aHVudGVyM"));
}

#[test]
fn json_holds_the_result_and_the_whole_receipt() {
    let folder = Folder::with(&[("note.txt", b"Viele Gr\xFC\xDFe aus M\xFCnchen")]);
    let answer: serde_json::Value =
        serde_json::from_str(&folder.run("convert note.txt --json").stdout).unwrap();
    assert_eq!(
        (&answer["from"], &answer["content"]),
        (&"txt".into(), &"Viele Grüße aus München\n".into())
    );
    assert_eq!(answer["receipt"]["notes"][0]["kind"], "guessed");
}

#[test]
#[ignore = "needs the corpus"]
fn every_corpus_document_converts_alike_under_a_wrong_name() {
    for document in corpus_documents() {
        let named = finish(tp().args(["convert", "--images", "omit"]).arg(&document), "");
        assert_eq!(named.code, Some(0), "{}", named.stderr);
        let format = tp_convert::InputFormat::from_file_name(&document.to_string_lossy()).unwrap();
        if !format.is_text() {
            let folder = Folder::with(&[("wrong.txt", &std::fs::read(&document).unwrap())]);
            assert!(
                folder.run("convert --images omit wrong.txt").stdout == named.stdout,
                "{document:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn encrypted_corpus_documents_are_refused() {
    let documents = files_below(&corpus().join("encrypted"));
    assert!(!documents.is_empty());
    for document in documents {
        let run = finish(tp().arg("convert").arg(&document), "");
        assert_eq!((run.code, run.stdout.as_str()), (Some(1), ""));
        assert!(run.stderr.contains("The file is encrypted"), "{}", run.stderr);
    }
}
