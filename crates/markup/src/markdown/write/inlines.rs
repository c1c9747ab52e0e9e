//! One line of text with everything in it.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::fmt::Write;

use tp_tree::{Inline, Mark, Marks, Text, walk_inlines};

use super::Writer;
use super::blocks::longest_run;
use super::escape::{self, Hazards};
use crate::markdown::{maths, tidy};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    /// Begins a line of the source, and may take several.
    Paragraph,
    /// Follows a marker and must stay on its line: a heading, a title, a cell between pipes.
    Title,
}

/// Stands for the neighbour of a line's first and last character.
pub(super) const EDGE: char = '\n';

pub(super) struct Line<'l> {
    whole: &'l [Inline],
    hazards: OnceCell<Hazards>,
    pub place: Place,
    /// Where in the output this line of the source begins.
    pub start: usize,
    /// Where the last footnote mark ends.
    pub footnote_end: usize,
    /// Where the last closing star ends.
    pub stars_end: usize,
    /// The marks whose delimiters are open, and where the last of them ends.
    pub delimited: Marks,
    pub opener_end: usize,
    /// Whether the open stars stand together as `***`.
    pub triple: bool,
    pub in_link: bool,
    /// Whether all of its links were bare addresses in the text.
    pub is_unlinked: bool,
}

impl Line<'_> {
    pub fn hazards(&self) -> &Hazards {
        self.hazards.get_or_init(|| Hazards::of(self.whole))
    }
}

impl Writer<'_> {
    pub(super) fn line(&mut self, content: &[Inline], place: Place) {
        let tidied = tidy::line(content, place == Place::Title);
        let mut is_unlinked = matches!(tidied, Cow::Owned(_));
        if is_unlinked {
            walk_inlines(content, &mut |inline| is_unlinked &= !matches!(inline, Inline::Link(_)));
        }
        self.whole_line(&tidied, place, is_unlinked);
    }

    pub(super) fn tidy_line(&mut self, content: &[Inline], place: Place) {
        self.whole_line(content, place, false);
    }

    fn whole_line(&mut self, content: &[Inline], place: Place, is_unlinked: bool) {
        let mut line = Line {
            whole: content,
            hazards: OnceCell::new(),
            place,
            start: self.out.len(),
            footnote_end: usize::MAX,
            stars_end: usize::MAX,
            delimited: Marks::NONE,
            opener_end: usize::MAX,
            triple: false,
            in_link: false,
            is_unlinked,
        };
        self.inlines(content, EDGE, &mut line);
    }

    pub(super) fn last_char(&self, line: &Line) -> char {
        self.out[line.start..].chars().next_back().unwrap_or(EDGE)
    }

    /// `end` is the character that follows the last inline.
    pub(super) fn inlines(&mut self, inlines: &[Inline], end: char, line: &mut Line) {
        for (index, inline) in inlines.iter().enumerate() {
            let rest = &inlines[index + 1..];
            let after = || rest.first().map_or(end, |next| first_char(next, line.place));
            match inline {
                Inline::Text(text) => escape::push_text(text, after(), line, &mut self.out),
                Inline::Styled(mark, content) => self.styled(*mark, content, after(), line),
                Inline::Code(code) => self.code(code),
                Inline::Math(latex) => self.math(latex, self.last_char(line), after()),
                Inline::Link(link) => self.link(link, rest, end, line),
                Inline::Image(image) => self.image(image, line),
                Inline::FootnoteRef(index) if *index < self.document.footnotes.len() => {
                    let _ = write!(self.out, "[^{}]", index + 1);
                    line.footnote_end = self.out.len();
                }
                Inline::FootnoteRef(_) => {}
                Inline::Anchor(name) => {
                    self.out.push_str("<a id=\"");
                    crate::html::push_escaped(name, true, &mut self.out);
                    self.out.push_str("\"></a>");
                }
                Inline::LineBreak if line.place == Place::Title => self.out.push_str("<br>"),
                Inline::SoftBreak | Inline::LineBreak => {
                    if *inline == Inline::LineBreak {
                        let is_empty = self.out.len() == line.start;
                        self.out.push_str(if is_empty { "\\" } else { "  " });
                    }
                    self.new_line();
                    line.start = self.out.len();
                }
            }
        }
    }

    fn code(&mut self, code: &str) {
        let fence = Text::from("`").repeat(longest_run(code, '`') + 1);
        let is_spaced = code.starts_with(' ') && code.ends_with(' ') && code.contains(|c| c != ' ');
        let pad = if is_spaced || code.starts_with('`') || code.ends_with('`') { " " } else { "" };
        self.out.extend([&*fence, pad, code, pad, &fence]);
    }

    fn math(&mut self, latex: &str, before: char, after: char) {
        let is_plain = !latex.contains(['$', '`'])
            && !latex.ends_with('\\')
            && !before.is_ascii_digit()
            && !after.is_ascii_digit()
            && !maths::is_money_or_variable(latex, Some(after));
        if is_plain {
            self.out.extend(["$", latex, "$"]);
        } else {
            self.out.push('$');
            self.code(latex);
            self.out.push('$');
        }
    }
}

/// The character that `inline` begins with, or one that acts the same on its neighbour.
pub(super) fn first_char(inline: &Inline, place: Place) -> char {
    match inline {
        Inline::Text(text) => text.chars().next().unwrap_or(EDGE),
        Inline::Styled(Mark::Strike, _) => '~',
        Inline::Code(_) => '`',
        Inline::Math(_) => '$',
        Inline::Link(_) | Inline::FootnoteRef(_) => '[',
        Inline::Image(_) => '!',
        Inline::SoftBreak | Inline::LineBreak if place == Place::Paragraph => EDGE,
        _ => '<',
    }
}
