//! What a caller asks for, and what it gets. Both cross the pipe to a worker process.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tp_tree::{Assets, Meta, Paper, ReadOptions, Receipt};

use crate::{InputFormat, OutputFormat, Theme};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Request {
    /// The input's file name, or empty.
    pub name: String,
    /// Decides between formats of text. Content that is plainly something else overrules it.
    pub from: Option<InputFormat>,
    /// Without it, Markdown becomes HTML and everything else Markdown.
    pub to: Option<OutputFormat>,
    /// Where the input was fetched from, which its relative links start at.
    pub address: Option<String>,
    pub read: ReadOptions,
    pub write: WriteOptions,
    pub images: Images,
    /// Pictures that the input names but does not hold, by their targets.
    pub assets: Assets,
    /// Link targets to change, given without a `#fragment`. `None` leaves only the link's text.
    pub links: BTreeMap<String, Option<String>>,
}

impl Request {
    /// The name without its extension.
    pub fn stem(&self) -> &str {
        match self.name.rsplit_once('.') {
            Some((stem, extension)) if InputFormat::from_name(extension).is_some() => stem,
            _ => &self.name,
        }
    }
}

/// Where pictures go. HTML, Word, PDF and EPUB hold theirs inside unless they are omitted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Images {
    /// In `Converted::assets`, for the caller to store.
    #[default]
    Files,
    /// As data URIs in the Markdown.
    Inline,
    Omit,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct WriteOptions {
    /// HTML, Word and PDF: begin with a table of contents.
    pub contents: bool,
    /// Word and PDF.
    pub paper: Paper,
    /// Word: the file whose styles, page set-up, header and footer are taken.
    #[serde(with = "serde_bytes")]
    pub template: Option<Vec<u8>>,
    /// HTML.
    pub theme: Theme,
    /// HTML: only the content, for a page that brings `STYLESHEET` itself.
    pub fragment: bool,
    /// HTML: for a page of the web app. Pictures load late, and the keyboard can scroll code and tables.
    pub hosted: bool,
    /// HTML: the prefix under which a page serves the stored pictures.
    pub picture_base: Option<String>,
    /// Every format: leave out what no page shows: speaker notes, comments in the source and front-matter properties.
    pub for_sharing: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Converted {
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    pub from: InputFormat,
    pub to: OutputFormat,
    pub meta: Meta,
    /// The pictures that `bytes` names but does not hold.
    pub assets: Assets,
    pub receipt: Receipt,
}

impl Converted {
    /// The result of a format that is text.
    pub fn text(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }
}
