//! Turns local files into the bodies that the server takes.

use std::fs::File;
use std::io::Read as _;
use std::path::{Path, PathBuf};

use anyhow::Context as _;
use reqwest::RequestBuilder;
use reqwest::multipart::{Form, Part};
use tp_convert::{InputFormat, OutputFormat, Reading, Request};
use tp_tree::{Assets, Receipt};

use crate::convert::pictures;

pub struct Upload {
    pub name: Option<String>,
    content: Content,
}

enum Content {
    /// Streamed, as an export can be gigabytes.
    File(PathBuf),
    WithPictures(Vec<u8>, Assets),
}

impl Upload {
    /// `-` is standard input.
    pub fn of(path: &Path) -> anyhow::Result<Self> {
        let name = file_name(path);
        let names_pictures = |format| {
            matches!(format, InputFormat::Markdown | InputFormat::Html | InputFormat::Notebook)
        };
        anyhow::ensure!(!path.is_dir(), "it is a folder; push its files, or a zip of it");
        let format = name.as_deref().and_then(InputFormat::from_file_name);
        if path.is_file() && !format.is_some_and(names_pictures) {
            return Ok(Self { name, content: Content::File(path.into()) });
        }
        let bytes = load(path)?;
        // If it cannot be read, the server says why.
        let pictures = read(path, &bytes).map(|(_, pictures)| pictures).unwrap_or_default();
        Ok(Self { name, content: Content::WithPictures(bytes, pictures) })
    }

    /// The files as one Markdown document, and what converting them lost.
    pub fn merged(paths: &[PathBuf]) -> anyhow::Result<(Self, Receipt)> {
        let (mut parts, mut receipt) = (Vec::new(), Receipt::default());
        for path in paths {
            let mut part = || {
                let bytes = load(path)?;
                let (mut reading, assets) = read(path, &bytes)?;
                reading.prepare(&mut Request { assets, ..Request::default() });
                receipt.merge(reading.receipt);
                let path =
                    tp_imports::paths::resolve("", &path.to_string_lossy().replace('\\', "/"));
                anyhow::Ok(tp_convert::Part {
                    path,
                    title: String::new(),
                    document: reading.document,
                })
            };
            parts.push(part().with_context(|| path.display().to_string())?);
        }
        let request = Request { to: Some(OutputFormat::Markdown), ..Request::default() };
        let whole = tp_convert::write(tp_convert::merge(parts, receipt), request, None)?;
        let first = paths.first().and_then(|path| path.file_stem()).unwrap_or_default().display();
        let name = match paths.len() {
            1 => format!("{first}.md"),
            count => format!("{first} + {} more.md", count - 1),
        };
        let content = Content::WithPictures(whole.bytes, whole.assets);
        Ok((Self { name: Some(name), content }, whole.receipt))
    }

    pub fn attach(&self, request: RequestBuilder) -> anyhow::Result<RequestBuilder> {
        Ok(match &self.content {
            Content::File(path) => {
                let file = File::open(path)?;
                let length = file.metadata()?.len();
                request
                    .header(reqwest::header::CONTENT_LENGTH, length)
                    .body(tokio::fs::File::from(file))
            }
            Content::WithPictures(bytes, pictures) => {
                let file =
                    Part::bytes(bytes.clone()).file_name(self.name.clone().unwrap_or_default());
                let form = pictures.iter().fold(
                    Form::new().part("file", file),
                    |form, (target, picture)| {
                        form.part(
                            "picture",
                            Part::bytes(picture.bytes.to_vec()).file_name(target.to_string()),
                        )
                    },
                );
                request.multipart(form)
            }
        })
    }
}

fn file_name(path: &Path) -> Option<String> {
    path.file_name().filter(|name| *name != "-").map(|name| name.to_string_lossy().into())
}

fn load(path: &Path) -> std::io::Result<Vec<u8>> {
    if path != Path::new("-") {
        return std::fs::read(path);
    }
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The document, and the pictures on this machine that it names.
fn read<'a>(path: &Path, bytes: &'a [u8]) -> anyhow::Result<(Reading<'a>, Assets)> {
    let request = Request { name: file_name(path).unwrap_or_default(), ..Request::default() };
    let reading = tp_convert::read(bytes, &request)?;
    let named = reading.missing_pictures();
    let pictures = pictures::local(&named, path.parent().unwrap_or(path));
    let is_lost = |target: &&String| {
        !pictures.contains_key(*target)
            && !target.starts_with("//")
            && url::Url::parse(target).is_err()
    };
    for target in named.iter().filter(is_lost) {
        crate::say(&format!(
            "{}: the picture {target:?} was not found, so it is not sent",
            path.display()
        ))?;
    }
    Ok((reading, pictures))
}
