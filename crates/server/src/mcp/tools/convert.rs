//! Converting without storing.

use serde::Deserialize;
use serde_json::{Value, json};
use tp_access::Caller;
use tp_convert::{Images, InputFormat, OutputFormat, Theme, WriteOptions};
use tp_library::{Input, Output};

use super::reply::{Failure, Reply};
use super::tool::Tool;
use crate::App;

/// The formats that fit in a tool's arguments, and in its answer.
pub const TEXT_INPUTS: [&str; 7] = ["html", "csv", "tsv", "json", "text", "rtf", "enex"];
const TEXT_OUTPUTS: [&str; 6] = ["html", "confluence", "jira", "adf", "slack", "txt"];

pub fn input_format(name: &str) -> Result<InputFormat, Failure> {
    InputFormat::from_name(name)
        .ok_or_else(|| Failure(format!("from must be one of {}.", TEXT_INPUTS.join(", "))))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ToMarkdown {
    source: String,
    from: String,
    #[serde(default)]
    name: String,
}

impl Tool for ToMarkdown {
    type Who = Caller;
    const NAME: &str = "tp_convert_to_markdown";
    const TITLE: &str = "Convert to Markdown";
    const DESCRIPTION: &str = "Converts a web page, table or other text to Markdown, and lists anything that was dropped or guessed. Saves nothing.";
    const REQUIRED: &[&str] = &["source", "from"];

    fn parameters() -> Value {
        json!({
            "source": { "type": "string", "description": "The whole text to convert." },
            "from": { "type": "string", "enum": TEXT_INPUTS },
            "name": { "type": "string", "description": "The file's name, if it has one." },
        })
    }

    async fn run(self, app: &App, caller: Caller) -> Result<Reply, Failure> {
        let from = Some(input_format(&self.from)?);
        let input = Input { from, ..Input::bytes(self.name, self.source) };
        let output = Output { images: Images::Files, ..Output::to(OutputFormat::Markdown) };
        let converted = app.library.convert(&caller, input, output).await?.converted;
        let reply = Reply::text(converted.text()).with_receipt(&converted.receipt);
        if converted.assets.is_empty() {
            return Ok(reply);
        }
        Ok(reply.and("Its embedded pictures are not in this text. Give the source to tp_save_document to keep them."))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FromMarkdown {
    markdown: String,
    to: Option<String>,
    #[serde(default)]
    standalone: bool,
    #[serde(default)]
    theme: Theme,
    #[serde(default)]
    name: String,
}

impl Tool for FromMarkdown {
    type Who = Caller;
    const NAME: &str = "tp_convert_from_markdown";
    const TITLE: &str = "Convert from Markdown";
    const DESCRIPTION: &str = "Converts Markdown to HTML, Confluence storage format, Jira markup, Atlassian Document Format, Slack or plain text. Saves nothing.";
    const REQUIRED: &[&str] = &["markdown"];

    fn parameters() -> Value {
        json!({
            "markdown": { "type": "string" },
            "to": { "type": "string", "enum": TEXT_OUTPUTS, "default": "html" },
            "standalone": { "type": "boolean", "description": "HTML: a whole page with its styles." },
            "theme": { "type": "string", "enum": ["auto", "light", "dark"] },
            "name": { "type": "string", "description": "The title, if the Markdown has none." },
        })
    }

    async fn run(self, app: &App, caller: Caller) -> Result<Reply, Failure> {
        let to = Some(self.to.as_deref().unwrap_or("html")).filter(|to| TEXT_OUTPUTS.contains(to));
        let to = to
            .and_then(OutputFormat::from_name)
            .ok_or_else(|| Failure(format!("to must be one of {}.", TEXT_OUTPUTS.join(", "))))?;
        let input =
            Input { from: Some(InputFormat::Markdown), ..Input::bytes(self.name, self.markdown) };
        let write = WriteOptions {
            fragment: !self.standalone,
            theme: self.theme,
            ..WriteOptions::default()
        };
        let converted = app
            .library
            .convert(&caller, input, Output { write, ..Output::to(to) })
            .await?
            .converted;
        Ok(Reply::text(converted.text()).with_receipt(&converted.receipt))
    }
}
