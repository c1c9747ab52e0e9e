//! Keeps text as text, with a backslash only where some reader would otherwise see markup.
//!
//! Brackets are disarmed at the closing one, because `\[` and `\(` open equations.

use tp_tree::{Inline, Mark, walk_inlines};

use super::PICTURE_LABEL;
use super::inlines::{EDGE, Line, Place};
use crate::markdown::addresses;

const SPECIAL: [bool; 256] = {
    let mut table = [false; 256];
    let special = b"\\`*_~=$[]<&!|:.@";
    let mut index = 0;
    while index < special.len() {
        table[special[index] as usize] = true;
        index += 1;
    }
    table
};

/// Delimiters that need a partner to mean anything.
const PAIRED: [u8; 5] = *b"*_~=$";

/// Whether `text` can stand in a cell as it is. Most cells of a large sheet can.
pub(super) fn is_inert(text: &str) -> bool {
    let bytes = text.as_bytes();
    let is_harmless = |(at, &byte): (usize, &u8)| match byte {
        b'.' | b':' => !addresses::is_trigger(bytes, at),
        _ => byte >= b' ' && !SPECIAL[usize::from(byte)],
    };
    !text.starts_with(char::is_whitespace)
        && !text.ends_with(' ')
        && bytes.iter().enumerate().all(is_harmless)
}

/// What a whole line holds that could join a character of its text to form markup.
#[derive(Default)]
pub(super) struct Hazards {
    /// For each of `PAIRED`: whether one could open, and whether a later one could close.
    opens: [bool; 5],
    pairs: [bool; 5],
    /// Something that a closing bracket would make a footnote, wiki link, picture or citation.
    has_reference: bool,
    has_at_sign: bool,
    pub has_bracket: bool,
    pub has_underscore: bool,
    pub has_tilde: bool,
}

impl Hazards {
    pub fn of(line: &[Inline]) -> Self {
        let mut hazards = Self::default();
        let alone = matches!(line, [Inline::Text(_)]);
        let edge = if alone { EDGE } else { '<' };
        walk_inlines(line, &mut |inline| match inline {
            Inline::Text(text) => hazards.scan(text, edge),
            Inline::Image(image) => {
                hazards.scan(&image.alt, edge);
                hazards.pairs[4] |= image.target.contains('$') || image.title.contains('$');
            }
            Inline::Link(link) => {
                hazards.pairs[4] |= link.target.contains('$') || link.title.contains('$');
            }
            Inline::Code(text) | Inline::Anchor(text) => hazards.pairs[4] |= text.contains('$'),
            Inline::Math(_) => hazards.pairs[4] = true,
            Inline::Styled(Mark::Emphasis | Mark::Strong, _) => hazards.pairs[0] = true,
            Inline::Styled(Mark::Strike, _) => hazards.pairs[2] = true,
            _ => {}
        });
        hazards
    }

    fn scan(&mut self, text: &str, edge: char) {
        let mut at = 0;
        loop {
            at += plain_length(&text.as_bytes()[at..]);
            let Some(&byte) = text.as_bytes().get(at) else { break };
            let mut end = at + 1;
            match byte {
                b'@' => self.has_at_sign = true,
                b'[' => {
                    let opens = |word: &str| {
                        text.get(end..end + word.len())
                            .is_some_and(|s| s.eq_ignore_ascii_case(word))
                    };
                    self.has_bracket = true;
                    self.has_reference |=
                        ["^", "[", PICTURE_LABEL, "cite", "oaicite"].into_iter().any(opens);
                }
                _ if let Some(kind) = PAIRED.iter().position(|&paired| paired == byte) => {
                    let run = Run::at(text, at, edge, edge);
                    end = run.end;
                    self.has_underscore |= byte == b'_';
                    self.has_tilde |= byte == b'~';
                    self.pairs[kind] |= self.opens[kind] && run.may_close;
                    self.opens[kind] |= run.may_open;
                }
                _ => {}
            }
            at = end;
        }
    }
}

/// A run of one paired delimiter.
struct Run {
    end: usize,
    may_open: bool,
    may_close: bool,
}

impl Run {
    fn at(text: &str, at: usize, before_text: char, after_text: char) -> Self {
        let byte = text.as_bytes()[at];
        let length = text[at..].bytes().take_while(|&other| other == byte).count();
        let before = text[..at].chars().next_back().unwrap_or(before_text);
        let after = text[at + length..].chars().next().unwrap_or(after_text);
        let is_space = |c| matches!(c, ' ' | '\t' | EDGE);
        let (mut may_open, mut may_close) = (!is_space(after), !is_space(before));
        match byte {
            b'_' => {
                may_open &= !before.is_alphanumeric();
                may_close &= !after.is_alphanumeric();
            }
            b'=' if length != 2 => (may_open, may_close) = (false, false),
            b'$' if length > 1 => (may_open, may_close) = (true, true),
            b'$' => may_close &= !after.is_ascii_digit(),
            _ => {}
        }
        Self { end: at + length, may_open, may_close }
    }
}

/// How many of the first bytes cannot be markup. Eight are looked at before each branch.
fn plain_length(bytes: &[u8]) -> usize {
    let is_special = |byte: &u8| SPECIAL[usize::from(*byte)];
    let is_plain =
        |chunk: &&[u8; 8]| !chunk.iter().fold(false, |found, byte| found | is_special(byte));
    let skipped = bytes.as_chunks().0.iter().take_while(is_plain).count() * 8;
    bytes[skipped..].iter().position(is_special).map_or(bytes.len(), |at| skipped + at)
}

/// `after` is the character that will follow `text`.
pub(super) fn push_text(text: &str, after: char, line: &Line, out: &mut String) {
    let bytes = text.as_bytes();
    let before = out[line.start..].chars().next_back().unwrap_or(EDGE);
    let mut marker = None;
    if line.place == Place::Paragraph && before == EDGE {
        marker = block_marker(text, after == EDGE);
    }
    let (mut done, mut at) = (0, 0);
    if line.footnote_end == out.len() && text.starts_with('(') {
        out.push_str("&#40;");
        (done, at) = (1, 1);
    } else if text.starts_with(':') && before == ']' && out[line.start..].starts_with('[') {
        marker = Some(0);
    }
    let mut loose_brackets = None;
    loop {
        let limit = marker.filter(|&marker| marker >= at).unwrap_or(bytes.len());
        at += plain_length(&bytes[at..limit]);
        let Some(&byte) = bytes.get(at) else { break };
        let next = || text[at + 1..].chars().next().unwrap_or(after);
        let mut end = at + 1;
        let escaped = match byte {
            b'*' | b'_' | b'~' | b'=' | b'$' => {
                let run = Run::at(text, at, before, after);
                end = run.end;
                let is_paired = || {
                    let kind = PAIRED.iter().position(|&paired| paired == byte);
                    kind.is_some_and(|kind| line.hazards().pairs[kind])
                };
                marker == Some(at)
                    || byte == b'$' && (end > at + 1 && before == EDGE && at == 0 || next() == '`')
                    || (run.may_open || run.may_close || byte == b'$') && is_paired()
            }
            _ if marker == Some(at) => true,
            b'`' => true,
            b'\\' => {
                next().is_ascii_punctuation()
                    || end == bytes.len() && line.place == Place::Paragraph
            }
            b'&' => starts_entity(&text[at..]),
            b'!' => end == bytes.len() && after == '[',
            b'<' => {
                let next = next();
                next.is_ascii_alphabetic()
                    || matches!(next, '/' | '!' | '?')
                    || !next.is_whitespace() && end < bytes.len() && line.hazards().has_at_sign
            }
            b'[' | b']' if line.in_link => *loose_brackets.get_or_insert_with(|| {
                !is_balanced(text, b'[', b']')
                    || text.contains("](")
                    || line.hazards().has_reference
            }),
            b']' => {
                let is_box = at == 2 && before == EDGE && matches!(&text[..at], "[ " | "[x" | "[X");
                let opens_line =
                    || before == EDGE && bytes[0] == b'[' || out[line.start..].starts_with('[');
                is_box
                    || next() == '(' && line.hazards().has_bracket
                    || next() == ':' && opens_line()
                    || line.hazards().has_reference
            }
            b':' | b'.' | b'@' => !line.in_link && addresses::is_trigger(bytes, at),
            _ => false,
        };
        if escaped {
            out.push_str(&text[done..at]);
            done = end;
            match byte {
                b'[' => out.push_str("&#91;"),
                _ => (at..end).for_each(|_| out.extend(['\\', char::from(byte)])),
            }
        }
        at = end;
    }
    out.push_str(&text[done..]);
}

/// The byte to escape where `text` at the start of a line would open a block.
pub(super) fn block_marker(text: &str, ends_line: bool) -> Option<usize> {
    let bytes = text.as_bytes();
    let ends_word =
        |at: usize| bytes.get(at).map_or(ends_line, |byte| matches!(byte, b' ' | b'\t'));
    let run = |within: fn(&u8) -> bool| bytes.iter().take_while(|byte| within(byte)).count();
    let only = |set: &[u8]| ends_line && bytes.iter().all(|byte| set.contains(byte));
    let opens = match bytes.first()? {
        b'0'..=b'9' => {
            let digits = run(u8::is_ascii_digit);
            let is_number = matches!(bytes.get(digits), Some(b'.' | b')')) && ends_word(digits + 1);
            return (digits < 10 && is_number).then_some(digits);
        }
        b'[' => return text[1..].starts_with(['!', '^']).then_some(1),
        b'>' => true,
        b'#' => matches!(run(|&byte| byte == b'#'), count @ 1..=6 if ends_word(count)),
        b'+' => ends_word(1),
        b'*' => ends_word(1) || only(b"* \t"),
        b'_' => only(b"_ \t"),
        b'=' => only(b"="),
        b'~' => ends_word(1) || text.starts_with("~~~"),
        b'-' | b':' => ends_word(1) || only(b"-:| \t"),
        b'|' => only(b"-:| \t") && text.contains('-'),
        _ => false,
    };
    opens.then_some(0)
}

pub(super) fn starts_entity(text: &str) -> bool {
    const LONGEST_NAME: usize = 32;
    let name = text[1..].strip_prefix('#').unwrap_or(&text[1..]);
    let length = name.bytes().take(LONGEST_NAME).take_while(u8::is_ascii_alphanumeric).count();
    length > 0 && name[length..].starts_with(';')
}

pub(super) fn has_entity(text: &str) -> bool {
    text.match_indices('&').any(|(at, _)| starts_entity(&text[at..]))
}

pub(super) fn is_balanced(text: &str, open: u8, close: u8) -> bool {
    const DEEPEST: u32 = 16;
    let step = |depth: u32, byte| match byte {
        _ if byte == open => Some(depth + 1).filter(|&depth| depth < DEEPEST),
        _ if byte == close => depth.checked_sub(1),
        _ => Some(depth),
    };
    text.bytes().try_fold(0, step) == Some(0)
}
