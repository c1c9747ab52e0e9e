//! The formats that we write.

use serde::{Deserialize, Serialize};
use tp_markup::markdown::{self, Pictures};
use tp_tree::{Document, Error, Paper, Receipt, Result};
use tp_writers::{adf, confluence, docx, epub, html, jira, slack, txt};

use crate::{Images, Request, WriteOptions};

/// What `tp-typeset` does. A trait, so that only the program itself links that slow crate.
pub trait Typesetter: Sync {
    fn draw_diagrams(&self, document: &mut Document, receipt: &mut Receipt);
    fn rasterise(&self, document: &mut Document, receipt: &mut Receipt);
    fn pdf(
        &self,
        document: &Document,
        paper: Paper,
        contents: bool,
        receipt: &mut Receipt,
    ) -> Result<Vec<u8>>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OutputFormat {
    Markdown,
    Html,
    Docx,
    Pdf,
    Epub,
    Confluence,
    Jira,
    Adf,
    Slack,
    SlackBlocks,
    Text,
}

impl OutputFormat {
    pub const ALL: &[Self] = &[
        Self::Markdown,
        Self::Html,
        Self::Docx,
        Self::Pdf,
        Self::Epub,
        Self::Confluence,
        Self::Jira,
        Self::Adf,
        Self::Slack,
        Self::SlackBlocks,
        Self::Text,
    ];

    /// Its names, its extension and its media type.
    fn row(self) -> (&'static [&'static str], &'static str, &'static str) {
        const TEXT: &str = "text/plain; charset=utf-8";
        const WORD: &str =
            "application/vnd.openxmlformats-officedocument.wordprocessingml.document";
        match self {
            Self::Markdown => (&["md", "markdown"], "md", "text/markdown; charset=utf-8"),
            Self::Html => (&["html", "htm"], "html", "text/html; charset=utf-8"),
            Self::Docx => (&["docx", "word"], "docx", WORD),
            Self::Pdf => (&["pdf"], "pdf", "application/pdf"),
            Self::Epub => (&["epub"], "epub", "application/epub+zip"),
            Self::Confluence => (&["confluence"], "confluence.xml", TEXT),
            Self::Jira => (&["jira"], "jira.txt", TEXT),
            Self::Adf => (&["adf"], "adf.json", "application/json"),
            Self::Slack => (&["slack"], "slack.txt", TEXT),
            Self::SlackBlocks => (&["slack-blocks"], "slack.json", "application/json"),
            Self::Text => (&["txt", "text"], "txt", TEXT),
        }
    }

    pub fn name(self) -> &'static str {
        self.row().0[0]
    }

    pub fn extension(self) -> &'static str {
        self.row().1
    }

    pub fn media_type(self) -> &'static str {
        self.row().2
    }

    pub fn is_binary(self) -> bool {
        matches!(self, Self::Docx | Self::Pdf | Self::Epub)
    }

    /// Whether pictures and drawn diagrams go inside the file.
    pub fn embeds_pictures(self) -> bool {
        self.is_binary() || self == Self::Html
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|format| format.row().0.iter().any(|known| known.eq_ignore_ascii_case(name)))
    }

    pub fn from_file_name(file_name: &str) -> Option<Self> {
        let file_name = file_name.to_ascii_lowercase();
        let has_extension =
            |format: &Self| file_name.ends_with(&format!(".{}", format.extension()));
        Self::ALL
            .iter()
            .copied()
            .find(has_extension)
            .or_else(|| Self::from_name(file_name.rsplit_once('.')?.1))
    }

    pub(crate) fn write(
        self,
        document: &Document,
        request: &Request,
        typesetter: Option<&dyn Typesetter>,
        receipt: &mut Receipt,
    ) -> Result<Vec<u8>> {
        let (options, name) = (&request.write, request.stem());
        let (contents, paper) = (options.contents, options.paper);
        let text = match self {
            Self::Markdown => {
                let pictures = if request.images == Images::Inline {
                    Pictures::Inline
                } else {
                    Pictures::Linked
                };
                markdown::write(document, pictures)
            }
            Self::Html => {
                let WriteOptions { fragment, hosted, theme, .. } = *options;
                let picture_base = options.picture_base.as_deref();
                let options =
                    html::Options { fragment, hosted, contents, theme, name, picture_base };
                html::write(document, &options, receipt)?
            }
            Self::Docx => {
                let template = options.template.as_deref();
                return docx::write(
                    document,
                    &docx::Options { contents, paper, template },
                    receipt,
                );
            }
            Self::Pdf => {
                let missing =
                    || Error::Unsupported("this program was built without PDF output".into());
                return typesetter.ok_or_else(missing)?.pdf(document, paper, contents, receipt);
            }
            Self::Epub => return epub::write(document, &epub::Options { name }, receipt),
            Self::Confluence => confluence::write(document, receipt),
            Self::Jira => jira::write(document, receipt),
            Self::Adf => adf::write(document, receipt),
            Self::Slack => slack::write(document, receipt),
            Self::SlackBlocks => slack::write_messages(document, receipt),
            Self::Text => txt::write(document, receipt),
        };
        Ok(text.into_bytes())
    }
}

impl std::str::FromStr for OutputFormat {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::from_name(name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|format| format.name()).collect();
            format!("the formats that can be written are {}", names.join(", "))
        })
    }
}
