//! The formats that we read.

use serde::{Deserialize, Serialize};
use tp_tree::{Document, Error, ReadOptions, Receipt, Result};

type Reader = fn(&[u8], &ReadOptions, &mut Receipt) -> Result<Document>;

macro_rules! input_formats {
    ($($format:ident: $reader:path, [$($name:literal),+];)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum InputFormat {
            $($format),+
        }

        impl InputFormat {
            pub const ALL: &[Self] = &[$(Self::$format),+];

            /// Its name, then its other extensions and spellings.
            pub fn names(self) -> &'static [&'static str] {
                match self {
                    $(Self::$format => &[$($name),+]),+
                }
            }

            pub(crate) fn reader(self) -> Reader {
                match self {
                    $(Self::$format => $reader),+
                }
            }
        }
    };
}

input_formats! {
    Markdown: tp_markup::markdown::read, ["md", "markdown", "mdown", "mkd"];
    Html: tp_markup::html::read, ["html", "htm", "xhtml"];
    Docx: read_docx, ["docx", "docm", "dotx", "dotm"];
    Pptx: tp_office::pptx::read, ["pptx", "pptm", "potx", "potm", "ppsx", "ppsm"];
    Xlsx: tp_office::xlsx::read, ["xlsx", "xlsm", "xltx", "xltm"];
    Odt: tp_office::odt::read, ["odt", "ott", "fodt"];
    Odp: tp_office::odp::read, ["odp", "otp", "fodp"];
    Ods: tp_office::ods::read, ["ods", "ots", "fods"];
    Pdf: tp_readers::pdf::read, ["pdf"];
    Epub: tp_readers::epub::read, ["epub"];
    Doc: tp_readers::doc::read, ["doc", "dot"];
    Ppt: tp_readers::ppt::read, ["ppt", "pps", "pot"];
    Xls: tp_office::xls::read, ["xls", "xlt"];
    Rtf: tp_readers::rtf::read, ["rtf"];
    Eml: tp_readers::eml::read, ["eml", "mht", "mhtml"];
    Csv: tp_office::csv::read, ["csv"];
    Tsv: tp_office::csv::read, ["tsv", "tab"];
    Json: tp_readers::json::read, ["json", "jsonl", "ndjson"];
    Notebook: tp_readers::ipynb::read, ["ipynb"];
    Text: tp_readers::txt::read, ["txt", "text", "log"];
}

/// A Word document may hold files of the formats that Word itself opens.
fn read_docx(bytes: &[u8], options: &ReadOptions, receipt: &mut Receipt) -> Result<Document> {
    use InputFormat::{Eml, Html, Rtf, Text};
    let mut document =
        tp_office::docx::read(bytes, options, receipt, |bytes, name, options, receipt| {
            match crate::detect(bytes, name, None)? {
                format @ (Html | Eml | Rtf | Text) => format.reader()(bytes, options, receipt),
                other => Err(Error::Unsupported(format!("it holds a {} file", other.name()))),
            }
        })?;
    // They would be links after a trip through Markdown and Word, which must change nothing.
    tp_markup::markdown::link_www_addresses(&mut document);
    Ok(document)
}

impl InputFormat {
    pub fn name(self) -> &'static str {
        self.names()[0]
    }

    /// From a name or an extension, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|format| format.names().iter().any(|known| known.eq_ignore_ascii_case(name)))
    }

    /// What the extension of `file_name` claims.
    pub fn from_file_name(file_name: &str) -> Option<Self> {
        Self::from_name(file_name.rsplit_once('.')?.1)
    }

    /// For the formats of text that a server's word settles. The others show in the content.
    pub fn from_media_type(media_type: &str) -> Option<Self> {
        match media_type {
            "text/html" | "application/xhtml+xml" => Some(Self::Html),
            "text/markdown" => Some(Self::Markdown),
            "text/csv" => Some(Self::Csv),
            "text/tab-separated-values" => Some(Self::Tsv),
            "application/json" => Some(Self::Json),
            _ => None,
        }
    }

    /// Whether its files are text that a person could paste.
    pub fn is_text(self) -> bool {
        use InputFormat::{Csv, Eml, Html, Json, Markdown, Notebook, Rtf, Text, Tsv};
        matches!(self, Markdown | Html | Rtf | Eml | Csv | Tsv | Json | Notebook | Text)
    }
}

impl std::str::FromStr for InputFormat {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::from_name(name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|format| format.name()).collect();
            format!("the formats that can be read are {}", names.join(", "))
        })
    }
}
