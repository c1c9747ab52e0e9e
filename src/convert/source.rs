//! Where an input's bytes come from.

use std::io::Read as _;
use std::path::{Path, PathBuf};

use tp_convert::{InputFormat, Request};
use tp_fetch::{Fetcher, Limits, Options, Url};

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    StandardInput,
    File(PathBuf),
    Address(Url),
}

impl From<&PathBuf> for Source {
    fn from(argument: &PathBuf) -> Self {
        match argument.to_str().map(|text| (text, web_address(text))) {
            Some(("-", _)) => Self::StandardInput,
            Some((_, Some(url))) => Self::Address(url),
            _ => Self::File(argument.clone()),
        }
    }
}

impl std::fmt::Display for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::StandardInput => f.write_str("standard input"),
            Self::File(path) => path.display().fmt(f),
            Self::Address(url) => url.fmt(f),
        }
    }
}

impl Source {
    pub fn file_name(&self) -> PathBuf {
        match self {
            Self::StandardInput => "document".into(),
            Self::File(path) => path.file_name().unwrap_or_default().into(),
            Self::Address(url) => tp_fetch::file_name(url).into(),
        }
    }

    /// The folder that the input's relative paths start from.
    pub fn folder(&self) -> Option<&Path> {
        match self {
            Self::StandardInput => Some(Path::new("")),
            Self::File(path) => path.parent(),
            Self::Address(_) => None,
        }
    }

    /// Returns the bytes, and tells `request` what is known about them.
    pub fn load(&self, request: &mut Request) -> anyhow::Result<Vec<u8>> {
        match self {
            Self::StandardInput => {
                let mut bytes = Vec::new();
                std::io::stdin().read_to_end(&mut bytes)?;
                Ok(bytes)
            }
            Self::File(path) => {
                request.name = self.file_name().to_string_lossy().into();
                Ok(std::fs::read(path)?)
            }
            Self::Address(url) => {
                let fetched =
                    crate::runtime()?.block_on(fetcher()?.get(url, "*/*", Limits::DOCUMENT))?;
                request.name = tp_fetch::file_name(&fetched.url);
                request.from = request.from.or(InputFormat::from_media_type(&fetched.media_type()));
                request.address = Some(fetched.url.into());
                Ok(fetched.bytes)
            }
        }
    }
}

pub fn web_address(text: &str) -> Option<Url> {
    Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"))
}

pub fn fetcher() -> tp_fetch::Result<Fetcher> {
    Fetcher::new(Options { unguarded: true, ..Options::default() })
}
