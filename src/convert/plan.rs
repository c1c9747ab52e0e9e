//! Decides which inputs there are and where each result goes.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::io::IsTerminal as _;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::bail;
use tp_convert::{InputFormat, OutputFormat};
use walkdir::WalkDir;

use super::Args;
use super::source::Source;
use crate::WrongUsage;

pub struct Plan {
    pub to: Option<OutputFormat>,
    pub jobs: Vec<Job>,
    /// Where the input files really are. Only a result that would replace a file needs to know.
    inputs: OnceLock<HashSet<PathBuf>>,
}

pub struct Job {
    pub source: Source,
    pub destination: Destination,
    /// Found in a folder under a name that tells no format, so it may be no document at all.
    pub doubtful: bool,
}

pub enum Destination {
    StandardOutput,
    File(PathBuf),
    /// The extension is added once the format is known.
    Stem(PathBuf),
}

impl Plan {
    pub fn new(args: &Args) -> anyhow::Result<Self> {
        let several = args.inputs.len() > 1 || args.inputs.iter().any(|input| input.is_dir());
        let only = |destination| {
            vec![Job { source: Source::from(&args.inputs[0]), destination, doubtful: false }]
        };
        let output = args.output.as_deref().filter(|path| *path != Path::new("-"));
        let (to, jobs) = match output {
            Some(folder) if args.merge && names_a_folder(folder) => {
                bail!(WrongUsage("--merge gives one document: name a file with -o".into()))
            }
            _ if args.merge => {
                let to = output.map_or(Ok(args.to), |file| output_format(args.to, file))?;
                (to, batch(&args.inputs, Path::new(""))?)
            }
            None if several => bail!(WrongUsage(
                "several inputs need a folder for their results: add -o DIR, or --merge".into()
            )),
            None => (args.to, only(Destination::StandardOutput)),
            Some(folder) if several || names_a_folder(folder) => {
                (args.to, batch(&args.inputs, folder)?)
            }
            Some(file) => (output_format(args.to, file)?, only(Destination::File(file.into()))),
        };
        if output.is_none()
            && to.is_some_and(OutputFormat::is_binary)
            && (args.json || std::io::stdout().is_terminal())
        {
            bail!(WrongUsage("this format is not text: add -o FILE".into()));
        }
        Ok(Self { to, jobs, inputs: OnceLock::new() })
    }

    pub fn is_input(&self, path: &Path) -> bool {
        let real_path = |job: &Job| match &job.source {
            Source::File(path) => path.canonicalize().ok(),
            _ => None,
        };
        let inputs =
            || self.inputs.get_or_init(|| self.jobs.iter().filter_map(real_path).collect());
        path.exists() && path.canonicalize().is_ok_and(|real| inputs().contains(&real))
    }
}

fn names_a_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

fn output_format(
    stated: Option<OutputFormat>,
    file: &Path,
) -> anyhow::Result<Option<OutputFormat>> {
    match (
        stated.or_else(|| OutputFormat::from_file_name(&file.to_string_lossy())),
        file.extension(),
    ) {
        (None, Some(unknown)) => {
            bail!(WrongUsage(format!(
                "no format is written as .{}: name one with --to",
                unknown.display()
            )))
        }
        (format, _) => Ok(format),
    }
}

fn batch(inputs: &[PathBuf], folder: &Path) -> anyhow::Result<Vec<Job>> {
    if folder.is_file() {
        bail!(WrongUsage(format!(
            "{} is a file, and several inputs need a folder",
            folder.display()
        )));
    }
    let mut found = Vec::new();
    for input in inputs {
        if input.is_dir() {
            let prefix = input
                .file_name()
                .filter(|_| inputs.len() > 1)
                .map(Path::new)
                .unwrap_or(Path::new(""));
            found.extend(files_in(input, folder).map(|path| {
                let relative = prefix.join(path.strip_prefix(input).unwrap_or(&path));
                let doubtful = !path.is_dir()
                    && InputFormat::from_file_name(&path.to_string_lossy()).is_none();
                (Source::File(path), relative, doubtful)
            }));
        } else {
            let source = Source::from(input);
            found.push((source.clone(), source.file_name(), false));
        }
    }
    let stems =
        distinct_stems(found.iter().map(|(_, relative, doubtful)| (relative.as_path(), *doubtful)));
    let job = |((source, _, doubtful), stem)| Job {
        source,
        destination: Destination::Stem(folder.join(stem)),
        doubtful,
    };
    Ok(found.into_iter().zip(stems).map(job).collect())
}

/// Leaves out hidden files, Office's lock files and earlier results. What cannot be listed stays, to fail by name.
fn files_in(folder: &Path, results: &Path) -> impl Iterator<Item = PathBuf> {
    let results = results.canonicalize().ok();
    let wanted = move |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_results = entry.file_type().is_dir()
            && results.is_some()
            && entry.path().canonicalize().ok() == results;
        entry.depth() == 0 || !(name.starts_with('.') || name.starts_with("~$") || is_results)
    };
    let entries = WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(wanted);
    entries.filter_map(|entry| match entry {
        Ok(entry) => entry.file_type().is_file().then(|| entry.into_path()),
        Err(error) => error.path().map(Path::to_path_buf),
    })
}

/// `a.docx` beside `a.pdf` keep their extensions. Case is ignored, as some file systems ignore it.
fn distinct_stems<'a>(paths: impl Iterator<Item = (&'a Path, bool)> + Clone) -> Vec<PathBuf> {
    let key = |path: &Path| path.to_string_lossy().to_lowercase();
    let mut sharing = HashMap::<_, u32>::new();
    for (path, _) in paths.clone().filter(|(_, doubtful)| !doubtful) {
        *sharing.entry(key(&path.with_extension(""))).or_default() += 1;
    }
    let mut taken = HashSet::new();
    let stem = |(path, doubtful): (&Path, bool)| {
        let short = path.with_extension("");
        let wanted = if doubtful || sharing.get(&key(&short)) > Some(&1) {
            path.to_path_buf()
        } else {
            short
        };
        let numbered = (2..).map(|number| with_suffix(&wanted, &format!("-{number}")));
        std::iter::once(wanted.clone())
            .chain(numbered)
            .find(|stem| taken.insert(key(stem)))
            .unwrap_or(wanted)
    };
    paths.map(stem).collect()
}

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = OsString::from(path);
    name.push(suffix);
    name.into()
}
