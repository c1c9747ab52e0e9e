//! `tp pull`.

use std::io::{IsTerminal as _, Write as _};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, bail};
use reqwest::{RequestBuilder, Response};
use serde_json::json;
use tp_convert::OutputFormat;
use tp_tree::{Asset, Assets};

use super::Api;
use super::folders::Tree;
use super::output::Output;
use crate::WrongUsage;
use crate::convert::deliver::{Draft, write_file, write_pictures};

#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("what").required(true))]
pub struct Args {
    /// The document's id
    #[arg(group = "what")]
    id: Option<String>,
    /// This folder, as a zip of Markdown, pictures and originals
    #[arg(long, group = "what", requires = "output")]
    folder: Option<String>,
    /// The whole account, as such a zip
    #[arg(long, group = "what", requires = "output")]
    all: bool,
    /// The format, as for `tp convert` [default: by the extension of --output, else md]
    #[arg(long, value_name = "FORMAT", conflicts_with_all = ["folder", "all"])]
    to: Option<OutputFormat>,
    /// The file that it was converted from
    #[arg(long, conflicts_with_all = ["folder", "all", "to"])]
    original: bool,
    /// An earlier text, by its number in `tp revisions`
    #[arg(long, value_name = "N", conflicts_with_all = ["folder", "all", "to", "original"])]
    revision: Option<String>,
    /// Where to write it; Markdown gets its pictures beside it [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub async fn run(args: Args, api: &Api, output: Output) -> anyhow::Result<()> {
    let file = args.output.as_deref().filter(|path| *path != Path::new("-"));
    match (&args.id, &args.folder) {
        (Some(id), _) if args.original => {
            download(api, api.get(&["documents", id, "original"]), file).await?
        }
        (Some(id), _) => match format(&args)? {
            OutputFormat::Markdown => {
                return markdown(id, args.revision.as_deref(), file, api, output).await;
            }
            _ if args.revision.is_some() => {
                bail!(WrongUsage("a revision comes only as Markdown".into()))
            }
            to => {
                download(api, api.get(&["documents", &format!("{id}.{}", to.name())]), file).await?
            }
        },
        (None, folder) => {
            let id = match folder {
                Some(typed) => Tree::load(api).await?.find(typed)?,
                None => None,
            };
            download(api, api.get(&["export"]).query(&[("folder", id)]), file).await?;
        }
    }
    match file {
        Some(file) if output.json => output.one(&json!({ "output": file }), |_| String::new()),
        _ => Ok(()),
    }
}

fn format(args: &Args) -> anyhow::Result<OutputFormat> {
    let extension = args.output.as_deref().and_then(Path::extension);
    match (args.to, extension.map(|extension| extension.to_string_lossy())) {
        (None, Some(name)) => {
            let unknown = || WrongUsage(format!(".{name} names no format; choose one with --to"));
            Ok(OutputFormat::from_name(&name).ok_or_else(unknown)?)
        }
        (to, _) => Ok(to.unwrap_or(OutputFormat::Markdown)),
    }
}

/// The stored text exactly, so that it can be edited and pushed back.
async fn markdown(
    id: &str,
    revision: Option<&str>,
    file: Option<&Path>,
    api: &Api,
    output: Output,
) -> anyhow::Result<()> {
    let found = match revision {
        Some(number) => {
            api.json(api.get(&["documents", id, "revisions", number])).await?["revision"].take()
        }
        None => api.json(api.get(&["documents", id])).await?["document"].take(),
    };
    let markdown = found["markdown"].as_str().context("the server sent no text")?;
    if let Some(file) = file {
        write_pictures(file.parent().unwrap_or(file), &pictures(id, markdown, api).await?)?;
        write_file(file, markdown.as_bytes())?;
    } else if !output.json {
        std::io::stdout().write_all(markdown.as_bytes())?;
    }
    if output.json { output.one(&found, |_| String::new()) } else { Ok(()) }
}

async fn pictures(id: &str, markdown: &str, api: &Api) -> anyhow::Result<Assets> {
    let mut assets = Assets::default();
    let targets = tp_library::text::targets(markdown).into_iter().map(|range| &markdown[range]);
    for target in targets.collect::<std::collections::BTreeSet<_>>() {
        // Only a plain name in the pictures' folder, so that a server cannot write elsewhere.
        let name = target.strip_prefix(Assets::FOLDER).and_then(|rest| rest.strip_prefix('/'));
        let name =
            name.filter(|name| Path::new(name).file_name().is_some_and(|last| last == *name));
        if let Some(name) = name
            && let Some(picture) = api.find(&["documents", id, "images", name]).await?
        {
            assets.insert(target.into(), Asset::from(Vec::from(picture.bytes().await?)));
        }
    }
    Ok(assets)
}

async fn download(api: &Api, request: RequestBuilder, file: Option<&Path>) -> anyhow::Result<()> {
    let response = api.send(request).await?;
    let Some(file) = file else {
        let media_type = response.headers().get(reqwest::header::CONTENT_TYPE);
        let is_text = |kind: &str| {
            kind.starts_with("text/") || kind.contains("json") || kind.contains("/xml")
        };
        if std::io::stdout().is_terminal()
            && !media_type.is_some_and(|kind| kind.to_str().is_ok_and(is_text))
        {
            bail!(WrongUsage("this is not text; name a file with --output".into()));
        }
        return copy(response, |chunk| Ok(std::io::stdout().write_all(chunk)?)).await;
    };
    let mut draft = Draft::beside(file)?;
    copy(response, |chunk| draft.append(chunk)).await?;
    draft.finish()
}

async fn copy(
    mut response: Response,
    mut write: impl FnMut(&[u8]) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    while let Some(chunk) = response.chunk().await.context("the download was cut short")? {
        write(&chunk)?;
    }
    Ok(())
}
