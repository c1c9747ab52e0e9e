//! Tells prose from code, front matter and comments, where a `#` or a link means nothing.

use tp_markup::markdown::front_matter_length;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Prose,
    /// The line that opens or closes code or front matter.
    Fence,
    /// Inside a code fence or front matter.
    Literal,
    /// Part of an HTML comment that spans lines.
    Comment,
}

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub start: usize,
    /// With its line end.
    pub text: &'a str,
    pub kind: Kind,
}

#[derive(Clone, Copy)]
enum Open {
    Nothing,
    Code { mark: char, length: usize },
    Comment,
}

pub fn lines(markdown: &str) -> impl Iterator<Item = Line<'_>> {
    let mut open = Open::Nothing;
    let (mut next, body) = (0, front_matter_length(markdown));
    markdown.split_inclusive('\n').map(move |text| {
        let start = next;
        next += text.len();
        let kind;
        (kind, open) = match start {
            _ if start >= body => step(open, text),
            1.. if next < body => (Kind::Literal, open),
            _ => (Kind::Fence, open),
        };
        Line { start, text, kind }
    })
}

fn step(open: Open, text: &str) -> (Kind, Open) {
    match open {
        Open::Comment if text.contains("-->") => (Kind::Comment, Open::Nothing),
        Open::Comment => (Kind::Comment, open),
        Open::Code { mark, length } => match fence(text.trim_start_matches([' ', '\t', '>'])) {
            Some((closing, run, rest)) if closing == mark && run >= length && rest.is_empty() => {
                (Kind::Fence, Open::Nothing)
            }
            _ => (Kind::Literal, open),
        },
        Open::Nothing => match fence(text.trim_start_matches(is_container_mark)) {
            Some((mark, length, rest)) if mark == '~' || !rest.contains('`') => {
                (Kind::Fence, Open::Code { mark, length })
            }
            _ if text.starts_with("<!--") && !text.contains("-->") => {
                (Kind::Comment, Open::Comment)
            }
            _ => (Kind::Prose, open),
        },
    }
}

/// What indents, quotes and list items put before a fence.
fn is_container_mark(c: char) -> bool {
    c.is_ascii_digit() || matches!(c, ' ' | '\t' | '>' | '-' | '*' | '+' | '.' | ')')
}

fn fence(text: &str) -> Option<(char, usize, &str)> {
    let mark = text.chars().next().filter(|c| matches!(c, '`' | '~'))?;
    let rest = text.trim_start_matches(mark);
    let length = text.len() - rest.len();
    (length >= 3).then(|| (mark, length, rest.trim()))
}
