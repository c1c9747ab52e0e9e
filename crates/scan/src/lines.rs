//! Tells prose from code, front matter and comments, where a `#` or a link means nothing.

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
    FrontMatter,
    Code { mark: char, length: usize },
    Comment,
}

pub fn lines(markdown: &str) -> impl Iterator<Item = Line<'_>> {
    let mut open = Open::Nothing;
    let mut next = 0;
    markdown.split_inclusive('\n').map(move |text| {
        let start = next;
        next += text.len();
        let kind;
        (kind, open) = if start == 0 && has_front_matter(markdown) {
            (Kind::Fence, Open::FrontMatter)
        } else {
            step(open, text)
        };
        Line { start, text, kind }
    })
}

fn has_front_matter(markdown: &str) -> bool {
    let mut lines = markdown.lines().map(str::trim_end);
    lines.next() == Some("---")
        && lines.next().is_some_and(|first| first.contains(':'))
        && lines.any(|line| line == "---")
}

fn step(open: Open, text: &str) -> (Kind, Open) {
    match open {
        Open::FrontMatter if text.trim_end() == "---" => (Kind::Fence, Open::Nothing),
        Open::FrontMatter => (Kind::Literal, open),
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
