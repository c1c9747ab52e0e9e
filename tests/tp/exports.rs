//! `tp convert` on whole exports, and `--merge`.

#![allow(clippy::unwrap_used)]

use std::path::Path;

use tp_imports::paths::decoded;
use tp_tree::Inline;

use crate::support::{Folder, corpus, files_below, finish, tp};

const NOTEBOOK: &[u8] = br#"<en-export>
    <note><title>One</title><content><![CDATA[<en-note><a href="evernote:///view/1/">Two</a></en-note>]]></content></note>
    <note><title>Two</title><content><![CDATA[<en-note>Text</en-note>]]></content></note></en-export>"#;

#[test]
fn an_export_becomes_a_folder_or_one_document() {
    let folder = Folder::with(&[("notes.enex", NOTEBOOK)]);
    let finished = folder.run("convert notes.enex -o out");
    assert!(finished.stderr.contains("2 files: 2 pages"), "{}", finished.stderr);
    assert_eq!(folder.read("out/One.md"), "# One\n\n[Two](Two.md)\n");
    folder.run("convert notes.enex -o site --to html");
    assert!(folder.read("site/One.html").contains("href=\"Two.html\""));
    assert_eq!(
        folder.run("convert notes.enex").stdout,
        "# One\n\n[Two](#two)\n\n---\n\n# Two\n\nText\n"
    );
}

#[test]
fn merging_keeps_order_notes_and_links() {
    let folder = Folder::with(&[
        ("b.md", b"# B\n\n## Use\n\n[own](#use) [other](sub/a.md#use)[^1]\n\n[^1]: First"),
        ("sub/a.md", b"# A\n\n## Use\n\n[own](#use) [back](../b.md)[^1]\n\n[^1]: Second"),
    ]);
    let finished = folder.run("convert b.md missing.md sub/a.md --merge");
    let expected = "# B\n\n## Use\n\n[own](#use) [other](#use-1)[^1]\n\n---\n\n\
        # A\n\n## Use\n\n[own](#use-1) [back](#b)[^2]\n\n[^1]: First\n\n[^2]: Second\n";
    assert_eq!((finished.stdout.as_str(), finished.code), (expected, Some(1)));
}

/// The targets in a Markdown file that are neither addresses nor places in it.
fn local_targets(page: &Path) -> Vec<String> {
    let request = tp_convert::Request { name: "page.md".into(), ..Default::default() };
    let bytes = std::fs::read(page).expect("a page");
    let mut targets = Vec::new();
    let Ok(reading) = tp_convert::read(&bytes, &request) else { return targets };
    reading.document.for_each_inline(|inline| match inline {
        Inline::Link(link) => targets.push(link.target.to_string()),
        Inline::Image(image) => targets.push(image.target.to_string()),
        _ => {}
    });
    let is_local =
        |path: &&str| !path.is_empty() && !path.contains(':') && !path.starts_with(['/', '{']);
    targets
        .iter()
        .filter_map(|target| target.split('#').next())
        .filter(is_local)
        .map(decoded)
        .collect()
}

/// The names of all the files in `archive` and in the zips inside it, in lower case.
fn names_in(archive: Vec<u8>) -> Vec<String> {
    let Ok(package) = tp_package::Package::open(&archive) else { return Vec::new() };
    let names = package.names();
    let inner = names.iter().filter(|name| name.ends_with(".zip"));
    let inner: Vec<_> = inner
        .flat_map(|name| names_in(package.bytes(name).expect("a part").expect("a part")))
        .collect();
    names
        .iter()
        .map(|name| name.rsplit('/').next().unwrap_or(name).to_lowercase())
        .chain(inner)
        .collect()
}

#[test]
#[ignore = "needs the corpus"]
fn no_link_that_was_alive_in_an_export_is_dead() {
    let mut alive = 0;
    let kinds = ["notion", "confluence", "obsidian", "enex"];
    for export in kinds.iter().flat_map(|kind| files_below(&corpus().join(kind))) {
        let out = Folder::with(&[]);
        let finished = finish(tp().arg("convert").arg(&export).arg("-o").arg(out.path()), "");
        assert_eq!(finished.code, Some(0), "{}", finished.stderr);
        let source_names = names_in(std::fs::read(&export).unwrap());
        let pages = files_below(out.path())
            .into_iter()
            .filter(|file| file.extension().is_some_and(|end| end == "md"));
        for page in pages {
            for target in local_targets(&page) {
                let exists = page.with_file_name(&target).is_file();
                let name = target.rsplit('/').next().unwrap_or(&target).trim().to_lowercase();
                let was_alive =
                    source_names.contains(&name) || source_names.contains(&format!("{name}.md"));
                let is_ours = target.starts_with("images/");
                assert!(
                    exists || !was_alive && !is_ours,
                    "{}: {target} in {}",
                    export.display(),
                    page.display()
                );
                alive += usize::from(exists);
            }
        }
    }
    assert!(alive > 300, "only {alive} links were checked");
}
