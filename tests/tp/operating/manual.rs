//! Keeps the pages for operators true.

use std::path::Path;

use crate::support::{files_below, finish, tp};

fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

#[test]
fn each_test_that_a_promise_names_exists() {
    let top = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = [files_below(&top.join("crates")), files_below(&top.join("tests/tp"))].concat();
    let is_rust = |file: &&std::path::PathBuf| file.extension().is_some_and(|end| end == "rs");
    let source: String = files.iter().filter(is_rust).map(read).collect();
    let page = read("docs/security.md");
    let last_cells = page.lines().filter_map(|row| row.strip_suffix("` |")?.rsplit_once("| `"));
    let names: Vec<_> = last_cells.flat_map(|(_, names)| names.split("`, `")).collect();
    assert!(!names.is_empty());
    for name in names {
        assert!(source.contains(&format!("fn {name}()")), "docs/security.md names {name}");
    }
}

#[test]
fn each_setting_of_the_server_is_described() {
    let pages: String = files_below(&Path::new(env!("CARGO_MANIFEST_DIR")).join("docs"))
        .iter()
        .filter(|page| page.ends_with("operating.md") || page.ends_with("sign-in.md"))
        .map(read)
        .collect();
    let help = finish(tp().args(["serve", "--help"]), "").stdout;
    let flags: Vec<_> = help.lines().map(str::trim).filter(|line| line.starts_with("--")).collect();
    assert!(!flags.is_empty());
    for flag in flags.iter().filter_map(|line| line.split(' ').next()) {
        assert!(pages.contains(flag), "docs/operating.md lacks {flag}");
    }
}
