//! Converting without storing.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};
use tp_access::Caller;
use tp_convert::{Images, InputFormat, OutputFormat, Theme, WriteOptions};
use tp_library::parts::clip;
use tp_library::{Input, Output, title_of};
use tp_tree::Paper;

use super::deliver::{Delivery, too_long};
use super::fields;
use super::reading::{Reading, Text};
use super::reply::{Failure, ROOM, Reply, fitting};
use super::source::Source;
use super::tool::{Call, Tool, joined, parameter};
use crate::mcp::cards::Card;

const NAME_BYTES: usize = 200;

#[derive(Deserialize)]
pub struct ToMarkdown {
    source: Option<String>,
    #[serde(flatten)]
    file: Source,
}

impl Tool for ToMarkdown {
    type Who = Caller;
    const NAME: &str = "tp_convert_to_markdown";
    const TITLE: &str = "Convert to Markdown";
    const DESCRIPTION: &str = "Converts a web page, Word, PDF, slides, a spreadsheet or any other document to \
        Markdown, and lists what was dropped or guessed. Saves nothing. A long result comes as an outline and an id \
        for tp_get_document.";
    const ANSWERS: &[&[&str]] = &[fields::MESSAGE, fields::READING, fields::FILE];
    const OPEN_WORLD: bool = true;

    fn parameters() -> Value {
        joined(
            json!({ "source": parameter("string", "The text to convert.") }),
            Source::parameters(),
        )
    }

    async fn run(self, call: &Call, caller: Caller) -> Result<Reply, Failure> {
        let input = self.file.input(call, ("source", self.source), None).await?;
        let output = Output { images: Images::Files, ..Output::to(OutputFormat::Markdown) };
        let rendered = call.library.convert(&caller, input, output).await?;
        let (text, receipt) =
            (rendered.converted.text().into_owned(), rendered.converted.receipt.clone());
        let mut reply = Reply::default().with("name", rendered.name.as_str());
        if !rendered.converted.assets.is_empty() {
            reply = reply.say("Its pictures are not kept. tp_save_document keeps them.");
        }
        if fitting(&text, ROOM).len() < text.len() {
            let link = call.library.hold_file(&caller, &Delivery::of(rendered, None).held).await?;
            reply = reply.say(too_long(&link.id)).with("id", link.id);
            if call.folders.is_none() {
                reply = reply.say(format!("The user can download it at {}", link.url));
                reply = reply.with("download_url", link.url);
            }
        }
        Reading::default()
            .answer(reply, Text { text, receipt, revision: 0, is_markdown: true })
            .await
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct FromMarkdown {
    markdown: String,
    id: String,
    to: Option<String>,
    name: String,
    standalone: bool,
    theme: Theme,
    contents: bool,
    paper: Paper,
    download: bool,
    path: Option<String>,
}

impl Tool for FromMarkdown {
    type Who = Caller;
    const NAME: &str = "tp_convert_from_markdown";
    const TITLE: &str = "Convert from Markdown";
    const DESCRIPTION: &str = "Turns Markdown, or a saved document, into Word, PDF, EPUB, HTML, Confluence, Jira, \
        Slack or plain text. Maths, tables and Mermaid diagrams are kept, and Word takes the account's template. \
        Short text comes back as text, and anything else as a file for the user. Adds nothing to the library.";
    const ANSWERS: &[&[&str]] = &[fields::MESSAGE, fields::READING, fields::FILE];
    const CARD: Option<Card> = Some(Card::Document);
    const MAKES_FILES: bool = true;

    fn parameters() -> Value {
        let formats: Vec<_> = OutputFormat::ALL.iter().map(|format| format.name()).collect();
        json!({
            "markdown": { "type": "string" },
            "id": parameter("string", "A saved document instead."),
            "to": { "type": "string", "enum": formats, "default": "html" },
            "name": parameter("string", "The file's name."),
            "contents": parameter("boolean", "Begin with a table of contents."),
            "paper": { "type": "string", "enum": ["a4", "letter"] },
            "standalone": parameter("boolean", "HTML: a whole page with its styles."),
            "theme": { "type": "string", "enum": ["auto", "light", "dark"] },
            "download": parameter("boolean", "Give a file even for short text."),
            "path": parameter("string", "The new file, or its folder. Nothing is overwritten."),
        })
    }

    async fn run(self, call: &Call, caller: Caller) -> Result<Reply, Failure> {
        let Self { markdown, id, to, name, standalone, theme, contents, paper, download, path } =
            self;
        let path = path.filter(|path| !path.is_empty());
        let to = match to {
            Some(to) => {
                to.parse().map_err(|formats| format!("Choose another format: {formats}."))?
            }
            None => match path.as_deref().filter(|path| Path::new(path).extension().is_some()) {
                Some(path) => OutputFormat::from_file_name(path).ok_or(
                    "The path's extension names no format that can be written. Give `to`.",
                )?,
                None => OutputFormat::Html,
            },
        };
        let fragment = !(standalone || download || path.is_some());
        let write = WriteOptions { fragment, theme, contents, paper, ..WriteOptions::default() };
        let output = Output { write, ..Output::to(to) };
        let mut delivery = match (markdown.is_empty(), id.is_empty()) {
            (false, true) => {
                let input =
                    Input { from: Some(InputFormat::Markdown), ..Input::bytes(name, markdown) };
                Delivery::of(call.library.convert(&caller, input, output).await?, None)
            }
            (true, false) => {
                let mut rendered = call.library.render(&caller, &id, output).await?;
                let (name, extension) =
                    (clip(name.trim(), NAME_BYTES), format!(".{}", to.extension()));
                if !name.is_empty() {
                    rendered.name =
                        format!("{}{extension}", title_of(name.trim_end_matches(&extension)));
                }
                Delivery::of(rendered, Some(id))
            }
            _ => return Err("Give either markdown or id.".into()),
        };
        delivery.is_text &= !download;
        Delivery { path, ..delivery }.send(call, &caller).await
    }
}
