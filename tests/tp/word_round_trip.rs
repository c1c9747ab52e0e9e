//! What our Word writer makes, our Word reader gives back.

use std::path::PathBuf;

use crate::support::{Folder, corpus_documents};

fn markdown_of(folder: &Folder, name: &str) -> String {
    let finished = folder.run(&format!("convert {name} --to md"));
    assert_eq!(finished.code, Some(0), "{}", finished.stderr);
    finished.stdout
}

fn through_word(markdown: &str) -> String {
    let folder = Folder::with(&[("a.md", markdown.as_bytes())]);
    let finished = folder.run("convert a.md -o a.docx");
    assert_eq!(finished.code, Some(0), "{}", finished.stderr);
    markdown_of(&folder, "a.docx")
}

const EVERY_BLOCK: &str = "---\ntitle: Plan\nauthor: Ada\ndate: 2024-05-06\n---\n\n\
        <!-- page 4 -->\n\n## Costs\n\n\
        **Bold[^1] words**, `code`, x<sup>2</sup>, $a_1$ and [a link](#costs), again[^1].\n\n\
        - [x] Done\n- [ ] Open\n\nThen:\n\n\
        3. First\n   - (a) Inner\n   - (b) Next\n4. Second\n\n\
        > Quoted\n>\n> - listed\n\n\
        > [!WARNING]\n> Mind the gap.\n\n\
        ```rust\nfn main() {\n    go();\n}\n```\n\n\
        Term\n: Meaning\n\n---\n\n\
        | Item | Sum |\n| --- | ---: |\n| Tea | 3 |\n\n\
        $$\n\\frac{a}{b}\n$$\n\n[^1]: A note.\n";

fn corpus_word_files() -> Vec<PathBuf> {
    let mut files = corpus_documents();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "docx"));
    assert!(!files.is_empty());
    files
}

#[test]
fn every_kind_of_block_comes_back() {
    assert_eq!(through_word(EVERY_BLOCK), EVERY_BLOCK);
}

#[test]
#[ignore = "needs the corpus"]
fn any_ordinary_word_file_serves_as_a_template() {
    let mut faults = String::new();
    for file in corpus_word_files() {
        let template = std::fs::read(&file).expect("a file");
        let folder = Folder::with(&[("a.md", EVERY_BLOCK.as_bytes()), ("house.docx", &template)]);
        let finished = folder.run("convert a.md -o a.docx --template house.docx");
        if file.ends_with("mammoth-strict-format.docx") {
            assert!(finished.stderr.contains("save it in Word as an ordinary .docx"));
            continue;
        }
        let back =
            if finished.code == Some(0) { markdown_of(&folder, "a.docx") } else { finished.stderr };
        // A template adds its header and footer, and may number the headings.
        let mut lines = EVERY_BLOCK.lines().filter(|line| !line.contains("osts"));
        if let Some(lost) = lines.find(|line| !back.lines().any(|other| other == *line)) {
            faults += &format!("{}: {lost}\n", file.display());
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
#[ignore = "needs the corpus"]
fn the_corpus_is_stable_through_word() {
    let mut files = corpus_word_files();
    files.retain(|file| {
        let folder = Folder::with(&[("a.docx", &std::fs::read(file).expect("a file"))]);
        let first = markdown_of(&folder, "a.docx");
        through_word(&first) != first
    });
    assert!(files.is_empty(), "changed on the way: {files:#?}");
}

#[test]
fn quotes_and_callouts_come_back_inside_each_other() {
    let cases = [
        "> > > First\n> >\n> > Second\n> >\n> > - listed\n> >\n> > ```js\n> > go()\n> > ```\n>\n> Third\n",
        "> - Item\n>\n>   More of it\n>\n> > Inner\n> >\n> > 1. listed\n>\n> Outer\n",
        "> [!NOTE]\n> Before\n>\n> > Quoted\n>\n> After\n",
        "> Before\n>\n> > [!TIP]\n> > Inside\n> >\n> > > Deepest\n>\n> After\n",
        "> [!NOTE]\n> Before\n>\n> > [!NOTE] Own title\n> > Inside\n>\n> After\n\n> Beside\n",
        "1. First\n\n2. > Quoted\n   >\n   > More\n\n3. Third\n",
        "- Item\n\n  > Outer\n  >\n  > > Inner\n\n> Not in the item\n",
        "- Item\n\n  > Quoted\n\n  ```\n  not quoted\n  ```\n\n> - Not in the item\n",
    ];
    let all = cases.join("\nThen:\n\n");
    assert_eq!(through_word(&all), all);
}
