//! The ways in which a file reaches a tool.

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use serde::Deserialize;
use serde_json::{Value, json};
use tp_convert::InputFormat;
use tp_library::Input;
use tp_tree::ReadOptions;

use super::reply::Failure;
use super::tool::{Call, joined, parameter};
use super::upload;

/// What can be typed into an argument.
const TEXT_FORMATS: [&str; 10] =
    ["md", "html", "csv", "tsv", "json", "text", "rtf", "enex", "eml", "ipynb"];

#[derive(Deserialize)]
pub struct Options {
    #[serde(default)]
    review: bool,
    #[serde(default)]
    hidden: bool,
}

impl Options {
    pub fn parameters() -> Value {
        json!({
            "review": parameter("boolean", "Show tracked changes and comments."),
            "hidden": parameter("boolean", "Include hidden text, rows, sheets and slides. Only if the user asks."),
        })
    }

    pub fn read(&self) -> ReadOptions {
        ReadOptions { review: self.review, hidden: self.hidden, ..ReadOptions::default() }
    }
}

#[derive(Deserialize)]
pub struct Source {
    url: Option<String>,
    file: Option<Value>,
    base64: Option<String>,
    path: Option<String>,
    from: Option<String>,
    name: Option<String>,
    #[serde(default)]
    article: bool,
    #[serde(flatten)]
    options: Options,
}

impl Source {
    pub fn parameters() -> Value {
        let text = json!({ "type": "string" });
        let own = json!({
            "from": { "type": "string", "enum": TEXT_FORMATS, "description": "The format of the text given." },
            "url": parameter("string", "An address to fetch instead."),
            "file": {
                "type": "object",
                "description": "A file attached in ChatGPT.",
                "properties": { "download_url": text, "file_id": text, "mime_type": text, "file_name": text },
                "required": ["download_url", "file_id"],
            },
            "path": parameter("string", "A file on this computer instead, in any format."),
            "base64": parameter("string", "A file of a few KB instead."),
            "name": parameter("string", "With its extension, if it is a file."),
            "article": parameter("boolean", "Keep only a web page's article."),
        });
        joined(own, Options::parameters())
    }

    /// `text` is the argument `text_name`, in the format `otherwise` unless `from` is given.
    pub async fn input(
        self,
        call: &Call,
        (text_name, text): (&str, Option<String>),
        otherwise: Option<InputFormat>,
    ) -> Result<Input, Failure> {
        let given = |value: Option<String>| value.filter(|value| !value.trim().is_empty());
        let file = self.file.filter(|file| file != "" && *file != json!({}));
        let sources = (given(text), given(self.url), file, given(self.base64), given(self.path));
        let mut input = match (sources, call.folders.clone()) {
            ((Some(text), None, None, None, None), _) => {
                Input { from: otherwise, ..Input::bytes("", text) }
            }
            ((None, Some(url), None, None, None), _) => at("", &url),
            ((None, None, Some(file), None, None), _) => attached(&file)?,
            ((None, None, None, Some(encoded), None), _) => Input::bytes("", decoded(&encoded)?),
            ((None, None, None, None, Some(path)), Some(folders)) => {
                let read = tokio::task::spawn_blocking(move || folders.read(&path)).await?;
                read.map_err(|cause| format!("The file was not read: {cause}."))?
            }
            (_, Some(_)) => {
                return Err(
                    format!("Give exactly one of {text_name}, path, url and base64.").into()
                );
            }
            (_, None) => {
                return Err(format!(
                    "Give exactly one of {text_name}, url, file and base64. For a file that the user has, use {}.",
                    upload::NAME
                )
                .into());
            }
        };
        if let Some(name) = given(self.name) {
            input.from = input.from.or(InputFormat::from_file_name(&input.name));
            input.name = name;
        }
        match given(self.from).as_deref() {
            None => {}
            // An Evernote file is an export, which is known by its content.
            Some("enex") => input.from = None,
            Some(from) => {
                let unknown = || format!("from must be one of {}.", TEXT_FORMATS.join(", "));
                input.from = Some(InputFormat::from_name(from).ok_or_else(unknown)?);
            }
        }
        Ok(Input { read: ReadOptions { article: self.article, ..self.options.read() }, ..input })
    }
}

fn at(name: &str, url: &str) -> Input {
    Input::new(name, tp_library::Source::Address(url.into()))
}

/// Some ChatGPT apps send a bare string, which may be no address at all.
fn attached(file: &Value) -> Result<Input, Failure> {
    let url = file["download_url"].as_str().or(file.as_str());
    let url = url.filter(|url| url.starts_with("https://") || url.starts_with("http://"));
    let url = url.ok_or_else(|| format!("The attachment did not arrive. Use {}.", upload::NAME))?;
    Ok(at(file["file_name"].as_str().unwrap_or_default(), url))
}

/// Takes a `data:` address too, and lines of any length.
fn decoded(encoded: &str) -> Result<Vec<u8>, Failure> {
    let encoded = encoded.split_once(";base64,").map_or(encoded, |(_, encoded)| encoded);
    let encoded: String = encoded.trim_end().trim_end_matches('=').split_whitespace().collect();
    let damaged = "The base64 is damaged. Do not type it again: send the file another way.";
    BASE64_STANDARD_NO_PAD.decode(encoded).map_err(|_| damaged.into())
}
