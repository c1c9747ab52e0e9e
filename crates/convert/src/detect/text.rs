//! Tells formats of text apart. Only content that leaves no doubt overrules a name.

use serde::de::IgnoredAny;
use tp_tree::{Asset, Error, Receipt, Result, decode};

use super::container::open_document_format;
use super::unsupported;
use crate::InputFormat::{
    self, Csv, Eml, Html, Json, Markdown, Notebook, Ods, Rtf, Text, Xls, Xlsx,
};

const SAMPLE_BYTES: usize = 8192;

pub fn format(
    bytes: &[u8],
    name: &str,
    stated: Option<InputFormat>,
    named: Option<InputFormat>,
) -> Result<InputFormat> {
    let claimed = stated.or(named);
    let head = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    // Every sign that we look for is ASCII, so only a byte order mark matters here.
    let sample = decode(head, Some("utf-8"), &mut Receipt::default());
    let start = sample.trim_start();
    if start.starts_with("{\\rtf")
        && !stated.is_some_and(|format| matches!(format, Markdown | Text))
    {
        return Ok(Rtf);
    }
    // The text reader drops NUL like any control character, which leaves exactly these words.
    if claimed == Some(Text) && is_ascii_with_nuls(bytes) {
        return Ok(Text);
    }
    if is_binary(&sample) {
        return refuse_binary(head, claimed);
    }
    if let Some(format) = stated.filter(|format| format.is_text() && *format != Json) {
        return Ok(format);
    }
    if start.is_empty() && claimed.is_some_and(|format| !format.is_text() || format == Rtf) {
        return Err(Error::damaged("it is empty"));
    }
    if let Some(format) =
        markup_format(start, claimed)?.or_else(|| json_format(bytes, start, claimed))
    {
        return Ok(format);
    }
    let has_extension = name.rsplit(['/', '\\']).next().is_some_and(|file| file.contains('.'));
    Ok(match claimed {
        _ if is_mail(start) && claimed != Some(Markdown) => Eml,
        Some(format) if format.is_text() && !matches!(format, Text | Rtf) => format,
        Some(Xls | Xlsx | Ods) => Csv,
        _ if is_table(start, bytes.len() > head.len()) => Csv,
        None if !has_extension => Markdown,
        _ => Text,
    })
}

fn is_ascii_with_nuls(bytes: &[u8]) -> bool {
    bytes.chunks(2).all(|pair| matches!(pair, [b'\t' | b'\n' | b'\r' | b' '..=b'~', 0]))
}

/// A stray control character is common in text. One in fifty characters is not, nor is NUL outside UTF-8.
fn is_binary(sample: &str) -> bool {
    let controls =
        sample.bytes().filter(|byte| matches!(byte, ..b'\t' | 0x0E..0x1A | 0x1C..b' ')).count();
    controls > 1 && controls * 50 > sample.len()
        || sample.contains('\0') && sample.trim_end_matches('\u{FFFD}').contains('\u{FFFD}')
}

fn refuse_binary(head: &[u8], claimed: Option<InputFormat>) -> Result<InputFormat> {
    let media_type = Asset::from(head.to_vec()).media_type();
    match claimed {
        _ if media_type.starts_with("image/") => {
            unsupported(format!("it is a picture ({media_type}), not a document"))
        }
        Some(format) if !format.is_text() => Err(Error::damaged(format!(
            "it does not begin as a {} file does",
            format.name().to_uppercase()
        ))),
        Some(_) => {
            unsupported("it is binary data, or UTF-16 with no byte order mark; save it as UTF-8")
        }
        None => unsupported("it is binary data in no known format"),
    }
}

fn markup_format(start: &str, claimed: Option<InputFormat>) -> Result<Option<InputFormat>> {
    if !start.starts_with('<') {
        return Ok(None);
    }
    let lower = start.to_ascii_lowercase();
    let tags =
        lower.split('<').skip(1).filter(|tag| !tag.starts_with('?') && !tag.starts_with("!--"));
    let first = tags.map(|tag| tag.trim_start_matches("!doctype ")).next().unwrap_or_default();
    let root = first
        .split(|c: char| c.is_whitespace() || matches!(c, '>' | '/'))
        .next()
        .unwrap_or_default();
    // Markdown may open with a tag too, and its reader understands HTML.
    let is_fragment = lower.contains("</") && claimed.is_some_and(|format| !format.is_text());
    match root {
        "html" | "head" | "body" | "meta" => Ok(Some(Html)),
        "office:document" => Ok(open_document_format(&lower)),
        "w:worddocument" | "pkg:package" | "workbook" => {
            unsupported("it is Office XML; save it as DOCX or XLSX")
        }
        _ => Ok(is_fragment.then_some(Html)),
    }
}

fn json_format(bytes: &[u8], start: &str, claimed: Option<InputFormat>) -> Option<InputFormat> {
    let inside = start.strip_prefix(['{', '['])?.trim_start();
    if start.starts_with('{') && start.contains("\"cell_type\"") && start.contains("\"cells\"") {
        return Some(Notebook);
    }
    if matches!(claimed, Some(Json | Notebook)) || !inside.starts_with(['"', '{', '[']) {
        return None;
    }
    let text = decode(bytes, None, &mut Receipt::default());
    let mut values = serde_json::Deserializer::from_str(&text).into_iter::<IgnoredAny>();
    values.all(|value| value.is_ok()).then_some(Json)
}

/// A typed memo begins with "From:" too, so this needs a header that only programs write.
fn is_mail(start: &str) -> bool {
    const MACHINE_HEADERS: [&str; 4] = ["mime-version", "message-id", "received", "return-path"];
    let lines = start
        .lines()
        .take_while(|line| !line.is_empty())
        .filter(|line| !line.starts_with([' ', '\t']));
    let names: Option<Vec<_>> = lines.map(|line| Some(line.split_once(':')?.0)).collect();
    names.is_some_and(|names| {
        names.len() > 1
            && names
                .iter()
                .any(|name| MACHINE_HEADERS.iter().any(|known| known.eq_ignore_ascii_case(name)))
    })
}

/// Whether three or more lines all have the same number of one separator, which prose would follow with a space.
fn is_table(start: &str, cut_short: bool) -> bool {
    let mut lines: Vec<_> = start.lines().filter(|line| !line.trim().is_empty()).collect();
    lines.truncate(lines.len().saturating_sub(usize::from(cut_short)));
    let separators = |line: &str, separator| {
        let unquoted = line.split('"').step_by(2).collect::<Vec<_>>().join("_");
        let padded = unquoted.split(separator).skip(1).any(|field| field.starts_with(' '));
        if padded { 0 } else { unquoted.matches(separator).count() }
    };
    lines.len() >= 3
        && ['\t', ';', ','].into_iter().any(|separator| {
            let count = separators(lines[0].trim(), separator);
            count > 0 && lines.iter().all(|line| separators(line, separator) == count)
        })
}
