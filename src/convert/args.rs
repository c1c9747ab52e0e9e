//! The flags of `tp convert`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Context as _;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::de::{DeserializeOwned, IntoDeserializer, value};
use tp_convert::{Images, InputFormat, OutputFormat, Request, Theme, WriteOptions};
use tp_tree::{Paper, ReadOptions};

#[derive(clap::Args)]
pub struct Args {
    /// Files, folders, exports, http(s) addresses, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,
    /// md, html, docx, pdf, epub, confluence, jira, adf, slack, slack-blocks or txt
    ///
    /// Without it the extension of --output decides; without that, Markdown becomes HTML and everything else Markdown.
    #[arg(short, long, value_name = "FORMAT")]
    pub to: Option<OutputFormat>,
    /// The format of text whose content and name do not tell, such as csv or html
    #[arg(short, long, value_name = "FORMAT")]
    pub from: Option<InputFormat>,
    /// A file, or a folder for several inputs [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// Join the inputs, or an export's pages, into one document
    #[arg(long)]
    pub merge: bool,
    /// Where pictures go [default: files with --output, else inline]
    #[arg(long, value_name = "MODE", value_parser = one_of::<Images>(&["files", "inline", "omit"]))]
    pub images: Option<Images>,
    /// How many cores to use [default: all]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Print a line of JSON for each input, with its whole receipt
    #[arg(long)]
    pub json: bool,

    /// Only a web page's article, without its menus and sidebars
    #[arg(long, help_heading = "Reading")]
    article: bool,
    /// Show tracked changes and comments
    #[arg(long, help_heading = "Reading")]
    review: bool,
    /// Include hidden text, rows, columns, sheets and slides
    #[arg(long, help_heading = "Reading")]
    hidden: bool,
    /// Download the pictures that the input names only by address
    #[arg(long, help_heading = "Reading")]
    pub fetch_images: bool,

    /// HTML, Word, PDF: begin with a table of contents
    #[arg(long, visible_alias = "toc", help_heading = "Writing")]
    contents: bool,
    /// Word, PDF: the page size
    #[arg(long, default_value = "a4", ignore_case = true, value_parser = one_of::<Paper>(&["a4", "letter"]), help_heading = "Writing")]
    paper: Paper,
    /// Word: take styles, page set-up, header and footer from this file
    #[arg(long, value_name = "FILE", help_heading = "Writing")]
    template: Option<PathBuf>,
    /// HTML: the colours
    #[arg(long, default_value = "auto", value_parser = one_of::<Theme>(&["auto", "light", "dark"]), help_heading = "Writing")]
    theme: Theme,
    /// HTML: only the content, with no page or styles around it
    #[arg(long, help_heading = "Writing")]
    fragment: bool,
}

/// Parses a choice by the same names that the REST API uses.
fn one_of<T: DeserializeOwned + Clone + Send + Sync + 'static>(
    names: &'static [&'static str],
) -> impl TypedValueParser<Value = T> {
    let parse = |name: String| {
        T::deserialize(IntoDeserializer::<value::Error>::into_deserializer(name.to_lowercase()))
    };
    PossibleValuesParser::new(names).try_map(parse)
}

impl Args {
    /// What is the same for every input.
    pub fn request(&self, to: Option<OutputFormat>) -> anyhow::Result<Request> {
        let read_template =
            |path: &PathBuf| std::fs::read(path).with_context(|| path.display().to_string());
        Ok(Request {
            from: self.from,
            to,
            images: self.images.unwrap_or(if self.output.is_some() {
                Images::Files
            } else {
                Images::Inline
            }),
            read: ReadOptions {
                hidden: self.hidden,
                review: self.review,
                article: self.article,
                omit_pictures: false,
                no_deadline: true,
            },
            write: WriteOptions {
                contents: self.contents,
                paper: self.paper,
                template: self.template.as_ref().map(read_template).transpose()?,
                theme: self.theme,
                fragment: self.fragment,
                ..WriteOptions::default()
            },
            ..Request::default()
        })
    }
}
