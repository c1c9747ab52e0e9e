//! What the tests of the real program share.

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_tp");

/// The program, with none of the settings of whoever runs the tests.
pub fn tp() -> Command {
    let mut command = Command::new(PROGRAM);
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("TP_")) {
        command.env_remove(name);
    }
    command
}

pub struct Finished {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Finished {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

/// Runs `command` to its end with `input` on standard input.
pub fn finish(command: &mut Command, input: &str) -> Finished {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("a start");
    let _may_not_read =
        std::io::Write::write_all(&mut child.stdin.take().expect("a pipe"), input.as_bytes());
    child.wait_with_output().expect("an end").into()
}

/// A temporary folder to run the program in.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = Self(tempfile::tempdir().expect("a temporary folder"));
        for (name, bytes) in files {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().expect("a parent")).expect("a folder");
            std::fs::write(path, bytes).expect("a file");
        }
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Runs `tp` here. `arguments` are split at spaces.
    pub fn run(&self, arguments: &str) -> Finished {
        finish(tp().current_dir(self.path()).args(arguments.split(' ')), "")
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).expect(name)
    }

    /// The files below `name`, relative to it.
    pub fn list(&self, name: &str) -> Vec<String> {
        let top = self.path().join(name);
        let relative = |path: &PathBuf| {
            path.strip_prefix(&top).expect("inside").to_string_lossy().replace('\\', "/")
        };
        files_below(&top).iter().map(relative).collect()
    }
}

pub fn files_below(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path).collect()
}

pub fn corpus() -> PathBuf {
    let folder =
        PathBuf::from(std::env::var_os("TP_CORPUS").expect("TP_CORPUS names the corpus folder"));
    folder.canonicalize().expect("the corpus folder exists")
}

/// Every single document of the corpus: no exports, encrypted files or expected results.
pub fn corpus_documents() -> Vec<PathBuf> {
    let formats = "csv doc docx eml epub html ipynb json odp ods odt pdf ppt pptx rtf txt xls xlsx";
    let documents_of = |format| {
        let folder = corpus().join(format);
        let files: Vec<_> = files_below(&folder)
            .into_iter()
            .filter(|file| file.parent() == Some(&folder))
            .collect();
        assert!(!files.is_empty(), "the corpus has no {format} files");
        files
    };
    formats.split(' ').flat_map(documents_of).collect()
}
