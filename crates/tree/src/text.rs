//! Text as the tree holds it, and the cleaning that readers share.

use std::borrow::Cow;

/// Text in the tree. Up to 24 bytes need no allocation, which covers most runs and cells.
pub type Text = compact_str::CompactString;

const ESCAPE: char = '\u{1B}';

/// The words of `text` with one space between them.
pub fn one_line(text: &str) -> Text {
    let mut line = Text::default();
    for word in text.split_whitespace() {
        line.extend([if line.is_empty() { "" } else { " " }, word]);
    }
    line
}

/// `text` without the escape sequences of ECMA-48, which set colours, titles and links.
pub fn without_terminal_codes(text: &str) -> Cow<'_, str> {
    let Some((before, after)) = text.split_once(ESCAPE) else { return text.into() };
    [before].into_iter().chain(after.split(ESCAPE).map(after_sequence)).collect::<String>().into()
}

/// `text` follows an escape character and ends before the next.
fn after_sequence(text: &str) -> &str {
    let rest = if let Some(control) = text.strip_prefix('[') {
        control.trim_start_matches(|c| matches!(c, ' '..='?'))
    } else if let Some(command) = text.strip_prefix(']') {
        let end = command.find(['\u{7}', '\n']).unwrap_or(command.len());
        return command[end..].trim_start_matches('\u{7}');
    } else if let Some(character_set) = text.strip_prefix(['(', ')']) {
        character_set
    } else {
        return text.strip_prefix(['\\', '=', '>']).unwrap_or(text);
    };
    rest.strip_prefix(|c| matches!(c, '0'..='~')).unwrap_or(rest)
}
