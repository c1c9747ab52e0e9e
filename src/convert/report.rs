//! Tells what became of each input: briefly on standard error, or whole as JSON.

use std::io::{self, Write as _};
use std::path::Path;

use serde_json::json;
use tp_convert::Converted;
use tp_imports::{Counts, Export};
use tp_tree::Receipt;

use super::source::Source;

pub fn converted(
    source: &Source,
    output: Option<&Path>,
    result: &Converted,
    as_json: bool,
) -> io::Result<()> {
    if !as_json {
        return result.receipt.notes.iter().try_for_each(|note| say(&format!("{source}: {note}")));
    }
    let line = json!({
        "input": source.to_string(),
        "output": output.map(Path::to_string_lossy),
        "from": result.from.name(),
        "to": result.to.name(),
        "title": result.meta.title,
        "author": result.meta.author,
        "date": result.meta.date,
        "receipt": result.receipt,
        "content": output.is_none().then(|| result.text()),
    });
    writeln!(io::stdout().lock(), "{line}")
}

/// `output` is the folder of an export's pages. Merged pages are reported with their document.
pub fn export(
    source: &Source,
    output: Option<&Path>,
    export: &Export,
    (counts, receipt): (Counts, &Receipt),
    as_json: bool,
) -> io::Result<()> {
    if let (Some(output), true) = (output, as_json) {
        let line = json!({
            "input": source.to_string(),
            "output": output.to_string_lossy(),
            "from": export.source.name(),
            "files": counts,
            "receipt": receipt,
        });
        return writeln!(io::stdout().lock(), "{line}");
    }
    receipt.notes.iter().try_for_each(|note| say(&format!("{source}: {note}")))?;
    let Counts { files, pages, attachments, skipped, left_out } = counts;
    say(&format!(
        "{source}: {files} files: {pages} pages, {attachments} attachments, {skipped} with no content, {left_out} left out"
    ))
}

pub fn failed(source: &Source, error: &anyhow::Error, as_json: bool) -> io::Result<()> {
    if as_json {
        let code = error.downcast_ref().map_or("io", tp_tree::Error::code);
        let line =
            json!({ "input": source.to_string(), "error": format!("{error:#}"), "code": code });
        writeln!(io::stdout().lock(), "{line}")?;
    }
    say(&format!("tp: {source}: {error:#}"))
}

/// Names of files and sheets can hold escape sequences, which a terminal would obey.
pub fn say(line: &str) -> io::Result<()> {
    let line = line.replace(char::is_control, " ") + "\n";
    io::stderr().write_all(line.as_bytes())
}
