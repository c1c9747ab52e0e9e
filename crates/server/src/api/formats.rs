//! The parameters that say how to read an upload and how to write a result.

use serde::Deserialize;
use tp_convert::{Images, InputFormat, Theme, WriteOptions};
use tp_library::{Input, Output, Source, format_of_kind};
use tp_tree::{Paper, ReadOptions};
use utoipa::IntoParams;

use super::upload::Upload;
use super::{Result, invalid};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Reading {
    /// The file's name. Its extension tells formats of text apart.
    pub name: Option<String>,
    /// The input's format, such as `html` or `csv`, where the name does not say.
    pub from: Option<String>,
    /// Another way to give `from`, such as `html-to-markdown`.
    pub kind: Option<String>,
    /// An address to fetch, in place of a body.
    url: Option<String>,
    /// Download the pictures that are only an address.
    fetch_pictures: Option<bool>,
    /// Include hidden text, rows, sheets and slides.
    hidden: Option<bool>,
    /// Show tracked changes and comments.
    review: Option<bool>,
    /// Read only a web page's article.
    article: Option<bool>,
}

impl Reading {
    pub fn options(&self) -> ReadOptions {
        let [hidden, review, article] =
            [self.hidden, self.review, self.article].map(|flag| flag == Some(true));
        ReadOptions { hidden, review, article, ..ReadOptions::default() }
    }

    /// Whether `kind` names an export.
    pub fn names_export(&self) -> bool {
        let source = self.kind.as_deref().and_then(|kind| kind.strip_suffix("-to-markdown"));
        matches!(source, Some("notion" | "confluence" | "obsidian" | "evernote"))
    }

    /// `otherwise` is the format of a body that nothing describes.
    pub fn input(self, upload: Upload, otherwise: Option<InputFormat>) -> Result<Input> {
        let (read, is_export) = (self.options(), self.names_export());
        let otherwise = otherwise.filter(|_| !is_export);
        let given = match (&self.from, &self.kind) {
            (Some(from), _) => Some(parse_format(from)?),
            (None, Some(kind)) if !is_export => Some(format_of_kind(kind).ok_or_else(|| {
                invalid("That kind is unknown. Leave it out, and the format is found from the file and its name.")
            })?),
            (None, _) => None,
        };
        let by_name = upload
            .file_name
            .iter()
            .chain(&self.name)
            .find_map(|name| InputFormat::from_file_name(name));
        let (source, from) = match self.url {
            Some(_) if !upload.bytes.is_empty() => {
                return Err(invalid("Send either a body or a url."));
            }
            Some(address) => (Source::Address(address), given),
            None => (
                Source::Bytes(upload.bytes),
                given
                    .or(by_name)
                    .or(InputFormat::from_media_type(&upload.media_type))
                    .or(otherwise),
            ),
        };
        let fetch_pictures = self.fetch_pictures == Some(true);
        let name = self.name.or(upload.file_name).unwrap_or_default();
        Ok(Input {
            from,
            read,
            pictures: upload.pictures,
            fetch_pictures,
            ..Input::new(name, source)
        })
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Layout {
    /// `inline` (the default) puts pictures into Markdown as data URIs, `files` only names them, and `omit` leaves
    /// them out.
    #[param(value_type = Option<String>, pattern = "^(inline|files|omit)$")]
    images: Option<Images>,
    /// For HTML: `auto`, `light` or `dark`.
    #[param(value_type = Option<String>, pattern = "^(auto|light|dark)$")]
    theme: Option<Theme>,
    /// For HTML: only the content, with no page around it.
    fragment: Option<bool>,
    /// For HTML, Word and PDF: begin with a table of contents.
    contents: Option<bool>,
    /// For Word and PDF: `a4` or `letter`.
    #[param(value_type = Option<String>, pattern = "^(a4|letter)$")]
    paper: Option<Paper>,
}

impl Layout {
    pub fn output(self, to: Option<&str>) -> Result<Output> {
        let write = WriteOptions {
            theme: self.theme.unwrap_or_default(),
            fragment: self.fragment == Some(true),
            contents: self.contents == Some(true),
            paper: self.paper.unwrap_or_default(),
            ..WriteOptions::default()
        };
        Ok(Output {
            to: to.map(parse_format).transpose()?,
            images: self.images.unwrap_or(Images::Inline),
            write,
        })
    }
}

pub fn parse_format<T: std::str::FromStr<Err = String>>(name: &str) -> Result<T> {
    name.parse().map_err(|known| invalid(format!("That format is unknown: {known}.")))
}
