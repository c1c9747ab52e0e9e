//! What running a cell produced, each output in the richest form that the tree can hold.

use serde_json::Value;
use tp_tree::{Block, Inline, NoteKind, Result};

use super::{Notebook, list, text};

/// The language that tells printed output from the code before it.
const OUTPUT: &str = "text";

impl Notebook<'_> {
    pub(super) fn outputs(&mut self, outputs: &[Value]) -> Result<()> {
        let is_stream = |output: &Value| output["output_type"] == "stream";
        for group in outputs.chunk_by(|a, b| is_stream(a) && is_stream(b)) {
            match group {
                [output] if output["traceback"].is_array() => self.error(output),
                [output] if !is_stream(output) => {
                    self.display(output.get("data").unwrap_or(output))?
                }
                _ => {
                    let printed: String =
                        group.iter().map(|output| text(&output["text"])).collect();
                    self.code(OUTPUT, &as_left_on_screen(&printed));
                }
            }
        }
        Ok(())
    }

    fn error(&mut self, output: &Value) {
        let lines: Vec<_> = list(&output["traceback"]).iter().map(text).collect();
        let summary = || format!("{}: {}", text(&output["ename"]), text(&output["evalue"]));
        self.code(OUTPUT, &if lines.is_empty() { summary() } else { lines.join("\n") });
    }

    fn display(&mut self, bundle: &Value) -> Result<()> {
        let form = |name: &str, old_name: &str| bundle.get(name).or(bundle.get(old_name)).map(text);
        if let Some(target) = self.picture(bundle) {
            self.document.blocks.push(Block::Paragraph(vec![Inline::image(target, "")]));
            return Ok(());
        }
        if let Some(source) = form("text/markdown", "markdown") {
            return self.markdown(&source, &Value::Null);
        }
        if let Some(html) = form("text/html", "html") {
            let part = self.read_part(|options, receipt| {
                tp_markup::html::read_text(&html, None, options, receipt)
            })?;
            if !part.blocks.is_empty() {
                self.append(part);
                return Ok(());
            }
        }
        if let Some(latex) = form("text/latex", "latex") {
            return self.markdown(&latex, &Value::Null);
        }
        if let Some(json) = bundle.get("application/json") {
            self.code("json", &format!("{json:#}"));
            return Ok(());
        }
        let mut kinds = bundle.as_object().into_iter().flat_map(|forms| forms.keys());
        if kinds.any(|kind| kind.contains('/') && kind != "text/plain") {
            self.receipt.note(NoteKind::Dropped, "interactive or undecodable outputs", &self.place);
        }
        self.code(OUTPUT, &form("text/plain", "text").unwrap_or_default());
        Ok(())
    }
}

/// A progress bar goes back to the start of its line and writes over itself.
fn as_left_on_screen(printed: &str) -> String {
    let lines = printed
        .lines()
        .map(|line| line.rsplit('\r').find(|state| !state.is_empty()).unwrap_or_default());
    lines.collect::<Vec<_>>().join("\n")
}
