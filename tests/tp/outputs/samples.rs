//! The corpus, `docs/sample.md` and a page of equations, each with what its result must hold.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use tp_convert::{Images, OutputFormat, Request};
use tp_tree::{Block, CellContent, Document, Inline, walk_blocks, walk_inlines};

use crate::support::{corpus_documents, finish, tp};

/// The other programs take minutes over a long document, so they get its beginning.
const MAX_MARKDOWN_BYTES: usize = 50_000;

pub struct Sample {
    pub name: String,
    pub document: Document,
}

pub static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    let inputs = fresh_folder("inputs");
    let mut files = corpus_documents();
    files.push(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/sample.md"));
    let equations = include_str!("../../../crates/math/tests/math/loose.tex").lines();
    files.push(fresh_folder("made").join("equations.md"));
    let equations: String = equations.map(|latex| format!("$$\n{latex}\n$$\n\n")).collect();
    std::fs::write(&files[files.len() - 1], equations).expect("a file");
    let samples: Vec<_> = files.iter().filter_map(|file| Sample::copy(file, &inputs)).collect();
    assert!(samples.len() * 20 > files.len() * 19, "only {} can be read", samples.len());
    samples
});

impl Sample {
    /// `None` for a document that its reader refuses.
    fn copy(file: &Path, inputs: &Path) -> Option<Self> {
        let mut file_name = file.file_name()?.to_str()?.to_owned();
        let name = file_name.replace('.', "-");
        let mut bytes = std::fs::read(file).expect("a corpus file");
        let to = Some(OutputFormat::Markdown);
        let request = Request { name: file_name.clone(), to, ..Request::default() };
        let words_only = Request { images: Images::Omit, ..request.clone() };
        let markdown = tp_convert::convert(&bytes, words_only, None).ok()?.bytes;
        if let Some(beginning) = markdown.get(..MAX_MARKDOWN_BYTES) {
            bytes = beginning[..beginning.iter().rposition(|byte| *byte == b'\n')?].to_vec();
            file_name += ".md";
        }
        let extension = file_name.rsplit('.').next()?;
        std::fs::write(inputs.join(format!("{name}.{extension}")), &bytes).expect("a copy");
        let request = Request { name: file_name, ..request };
        Some(Self { name, document: tp_convert::read(&bytes, &request).ok()?.document })
    }

    /// The words of the body that `text` lacks. A word that a line's end broke still counts.
    pub fn missing_words(&self, text: &str) -> Vec<String> {
        let whole: HashSet<_> = words(text).collect();
        let joined: String = words(text).collect();
        let mut missing = BTreeSet::new();
        let mut look_for = |text: &str| {
            let is_missing = |word: &&str| !whole.contains(word) && !joined.contains(word);
            missing.extend(words(text).filter(is_missing).map(String::from));
        };
        walk_blocks(&self.document.blocks, &mut |block| match block {
            Block::Code(code) if code.language != "mermaid" => look_for(&code.text),
            _ => {
                block.for_each_line(&mut |line| {
                    walk_inlines(line, &mut |inline| {
                        if let Inline::Text(text) | Inline::Code(text) = inline {
                            look_for(text);
                        }
                    });
                });
                let Block::Table(table) = block else { return };
                for cell in table.rows.iter().flatten() {
                    if let CellContent::Text(text) = &cell.content {
                        look_for(text);
                    }
                }
            }
        });
        missing.into_iter().collect()
    }
}

/// Latin, Greek and Cyrillic words, and single Chinese characters. Other scripts are shaped or
/// reordered, and programs differ in how they undo that.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let alphabetic = text.split(|c: char| !c.is_alphanumeric() || c >= '\u{530}');
    let chinese = text.matches(|c| ('\u{4e00}'..'\u{a000}').contains(&c));
    alphabetic.filter(|word| !word.is_empty()).chain(chinese)
}

/// Converts every sample into a new folder, and returns the files in the order of `SAMPLES`.
pub fn converted(folder: &str, extension: &str) -> Vec<PathBuf> {
    let (samples, folder) = (&*SAMPLES, fresh_folder(folder));
    let mut command = tp();
    command.arg("convert").arg(place("inputs")).args(["--contents", "--to", extension, "-o"]);
    let finished = finish(command.arg(&folder), "");
    assert_eq!(finished.code, Some(0), "{}", finished.stderr);
    samples.iter().map(|sample| folder.join(format!("{}.{extension}", sample.name))).collect()
}

/// Left in place after a run, for a look at what failed.
pub fn fresh_folder(name: &str) -> PathBuf {
    let _may_not_exist = std::fs::remove_dir_all(place(name));
    std::fs::create_dir_all(place(name)).expect("a folder");
    place(name)
}

fn place(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("outputs").join(name)
}
