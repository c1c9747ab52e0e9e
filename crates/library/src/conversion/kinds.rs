//! A document's `kind`, which says what it was made from.

use tp_convert::InputFormat;

use crate::Content;

const SUFFIX: &str = "-to-markdown";
const OWN_WORDS: [(InputFormat, &str); 4] = [
    (InputFormat::Docx, "word"),
    (InputFormat::Xlsx, "excel"),
    (InputFormat::Pptx, "powerpoint"),
    (InputFormat::Text, "text"),
];

pub fn kind_of(format: InputFormat) -> String {
    let word = match format {
        InputFormat::Markdown => return Content::MARKDOWN_KIND.into(),
        InputFormat::Tsv => InputFormat::Csv.name(),
        _ => {
            OWN_WORDS.iter().find(|(own, _)| *own == format).map_or(format.name(), |(_, word)| word)
        }
    };
    format!("{word}{SUFFIX}")
}

/// The format that a kind starts from.
pub fn format_of_kind(kind: &str) -> Option<InputFormat> {
    if let Some(target) = kind.strip_prefix("markdown-to-") {
        return tp_convert::OutputFormat::from_name(target).map(|_| InputFormat::Markdown);
    }
    let word = kind.strip_suffix(SUFFIX)?;
    OWN_WORDS
        .iter()
        .find(|(_, own)| *own == word)
        .map(|(format, _)| *format)
        .or_else(|| InputFormat::from_name(word))
}
