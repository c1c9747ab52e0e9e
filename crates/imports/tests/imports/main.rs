//! Tests of `tp-imports`.

#![allow(clippy::unwrap_used)]

mod archives;
mod confluence;
mod evernote;
mod notion;
mod obsidian;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Cursor, Write as _};

use tp_imports::{Counts, Export, PageJob, paths};
use tp_tree::{ReadOptions, Receipt};

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x02\0\0\0";

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn spooled(bytes: &[u8]) -> File {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(bytes).unwrap();
    file
}

/// An export as a folder of Markdown.
struct Imported {
    pages: BTreeMap<String, String>,
    files: BTreeMap<String, Vec<u8>>,
    receipt: String,
    counts: Counts,
}

impl Imported {
    fn of(bytes: &[u8]) -> Self {
        let file = spooled(bytes);
        assert!(tp_imports::is_export(&file).unwrap());
        let export = Export::open(file, "export.zip").unwrap();
        let (paths, mut receipt) = (export.paths("md"), Receipt::default());
        let (mut pages, mut files) = (BTreeMap::new(), BTreeMap::new());
        for (page, path) in paths.iter().enumerate() {
            let draft = export.job(page, ReadOptions::default()).and_then(PageJob::run);
            let finished =
                export.finish(page, draft, &|other| paths::relative(path, &paths[other]));
            export.report(page, &finished.receipt, &mut receipt);
            files.extend(finished.files.into_iter().map(|(target, file)| (target, file.bytes)));
            pages.insert(path.clone(), finished.markdown);
        }
        let counts = export.reconcile(&mut receipt);
        Self {
            pages,
            files,
            receipt: receipt.notes.iter().map(|note| format!("{note}\n")).collect(),
            counts,
        }
    }

    fn paths(&self) -> Vec<&str> {
        self.pages.keys().map(String::as_str).collect()
    }

    fn target_of(&self, bytes: &[u8]) -> &str {
        self.files.iter().find(|(_, own)| *own == bytes).expect("the file came along").0
    }

    #[track_caller]
    fn assert_has(&self, page: &str, parts: &[&str]) {
        let text =
            self.pages.get(page).unwrap_or_else(|| panic!("{page} among {:?}", self.paths()));
        parts.iter().for_each(|part| assert!(text.contains(part), "{part:?} in\n{text}"));
    }

    #[track_caller]
    fn assert_noted(&self, part: &str) {
        assert!(self.receipt.contains(part), "{part:?} in\n{}", self.receipt);
    }
}
