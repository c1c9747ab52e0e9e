//! Builds one paragraph's inlines from runs whose link, like their marks, is a property of each run.

use tp_tree::{Inline, Mark, Marks, Runs, Text, walk_inlines_mut};

/// Reusable. Space at either end is left out, and several spaces are one.
#[derive(Default)]
pub struct Line {
    plain: Runs,
    linked: Runs,
    target: Option<Text>,
    /// Spaces, breaks and the like, which take the marks that both their neighbours have.
    waiting: Vec<Inline>,
    last_marks: Marks,
    last_is_code: bool,
    has_content: bool,
    follows_space: bool,
    /// Keeps indentation and tabs, for code.
    pub verbatim: bool,
}

impl Line {
    /// Whether it holds nothing visible. It may hold anchors.
    pub fn is_blank(&self) -> bool {
        !self.has_content
    }

    /// Says where the runs that follow lead. The link lasts beyond `finish`.
    pub fn link_to(&mut self, target: Option<&Text>) {
        if self.target.as_ref() != target {
            self.end_link();
            self.target = target.cloned();
        }
    }

    pub fn text(&mut self, text: &str, marks: Marks) {
        self.with_clean(text, |line, text| {
            if text.trim_ascii_start().is_empty() {
                line.between(Inline::text(text));
            } else {
                line.runs(marks, false, |runs, marks| runs.push_text(text, marks));
            }
        });
    }

    /// Spaces are code only between two pieces of code.
    pub fn code(&mut self, text: &str, marks: Marks) {
        self.with_clean(text, |line, text| {
            let (before, rest) = text.split_at(text.len() - text.trim_ascii_start().len());
            let (code, after) = rest.split_at(rest.trim_ascii_end().len());
            let space = |space: &str| (!space.is_empty()).then(|| Inline::Code(space.into()));
            line.waiting.extend(space(before));
            if !code.is_empty() {
                line.push(Inline::Code(code.into()), marks);
            }
            line.waiting.extend(space(after));
        });
    }

    pub fn line_break(&mut self) {
        if self.has_content || self.verbatim {
            self.between(Inline::LineBreak);
            self.follows_space = true;
        }
    }

    pub fn push(&mut self, inline: Inline, marks: Marks) {
        let is_code = matches!(inline, Inline::Code(_));
        self.follows_space = false;
        self.runs(marks, is_code, |runs, marks| runs.push(inline, marks));
    }

    /// Adds what has no look of its own, such as a footnote's mark, so that it splits no emphasis.
    pub fn between(&mut self, inline: Inline) {
        (self.has_content, self.follows_space) = (true, false);
        self.waiting.push(inline);
    }

    pub fn anchor(&mut self, name: &str) {
        self.waiting.push(Inline::Anchor(name.into()));
    }

    pub fn finish(&mut self) -> Vec<Inline> {
        self.end_link();
        self.release(Marks::NONE, false);
        (self.has_content, self.last_marks, self.last_is_code) = (false, Marks::NONE, false);
        let mut inlines = self.plain.finish();
        if !self.verbatim {
            trim_end(&mut inlines);
        }
        inlines
    }

    fn with_clean(&mut self, text: &str, add: impl FnOnce(&mut Self, &str)) {
        let text = match (self.verbatim, self.has_content) {
            (false, false) => text.trim_start(),
            (false, true) if self.follows_space => text.trim_ascii_start(),
            _ => text,
        };
        let Some(&last) = text.as_bytes().last() else { return };
        // Without an early exit the search is vectorised.
        let pairs = text.bytes().zip(text.bytes().skip(1));
        let is_untidy = pairs.fold(last < b' ', |found, (byte, next)| {
            found | (byte < b' ') | (byte == b' ') & (next == b' ')
        });
        if is_untidy {
            let mut tidy = String::with_capacity(text.len());
            for sign in text.chars() {
                match sign {
                    '!'.. => tidy.push(sign),
                    _ if self.verbatim => tidy.push(if sign == '\t' { sign } else { ' ' }),
                    _ if tidy.ends_with(' ') => {}
                    _ => tidy.push(' '),
                }
            }
            add(self, &tidy);
        } else {
            add(self, text);
        }
        self.follows_space = last <= b' ';
    }

    fn runs(&mut self, mut marks: Marks, is_code: bool, add: impl FnOnce(&mut Runs, Marks)) {
        let is_linked = self.target.is_some();
        if is_linked {
            marks.set(Mark::Underline, false);
        }
        if !self.waiting.is_empty() {
            self.release(marks.intersection(self.last_marks), is_code && self.last_is_code);
        }
        (self.has_content, self.last_marks, self.last_is_code) = (true, marks, is_code);
        add(if is_linked { &mut self.linked } else { &mut self.plain }, marks);
    }

    fn release(&mut self, marks: Marks, is_in_code: bool) {
        let runs = if self.linked.is_empty() { &mut self.plain } else { &mut self.linked };
        for inline in self.waiting.drain(..) {
            match inline {
                Inline::Code(space) if !is_in_code => runs.push_text(&space, marks),
                other => runs.push(other, marks),
            }
        }
    }

    /// Marks that cover the whole link move outside it, where they can join their neighbours.
    fn end_link(&mut self) {
        let Some(target) = self.target.as_ref().filter(|_| !self.linked.is_empty()) else { return };
        let (mut content, mut marks) = (self.linked.finish(), Marks::NONE);
        while let [Inline::Styled(mark, inner)] = content.as_mut_slice() {
            marks.set(*mark, true);
            content = std::mem::take(inner);
        }
        self.last_is_code = false;
        match content.as_slice() {
            [Inline::Text(text)] if text.trim().is_empty() => self.plain.push_text(text, marks),
            _ => self.plain.push(Inline::link(target.clone(), content), marks),
        }
    }
}

/// Returns whether anything visible is left.
fn trim_end(inlines: &mut Vec<Inline>) -> bool {
    for index in (0..inlines.len()).rev() {
        let is_visible = match &mut inlines[index] {
            Inline::Text(text) => {
                text.truncate(text.trim_end().len());
                !text.is_empty()
            }
            Inline::Styled(_, content) => trim_end(content),
            Inline::Link(link) => trim_end(&mut link.content),
            Inline::LineBreak | Inline::Anchor(_) => false,
            _ => true,
        };
        if is_visible {
            return true;
        }
        let holds_anchor = match &inlines[index] {
            Inline::Styled(_, content) => !content.is_empty(),
            Inline::Link(link) => !link.content.is_empty(),
            other => matches!(other, Inline::Anchor(_)),
        };
        if !holds_anchor {
            inlines.remove(index);
        }
    }
    false
}

/// Takes off `mark` where it covers the whole line, as bold does in many headings.
pub fn unwrap_mark(inlines: &mut Vec<Inline>, mark: Mark) {
    let mut visible =
        inlines.iter_mut().enumerate().filter(|(_, inline)| !matches!(inline, Inline::Anchor(_)));
    let (Some((index, Inline::Styled(found, content))), None) = (visible.next(), visible.next())
    else {
        return;
    };
    if *found == mark {
        let content = std::mem::take(content);
        inlines.splice(index..=index, content);
    } else {
        unwrap_mark(content, mark);
    }
}

/// A heading is broken into lines only to fit its page.
pub fn join_lines(inlines: &mut [Inline]) {
    let mut follows_space = false;
    walk_inlines_mut(inlines, &mut |inline| {
        if *inline == Inline::LineBreak {
            *inline = Inline::text(if follows_space { "" } else { " " });
            follows_space = true;
        } else {
            follows_space = matches!(inline, Inline::Text(text) if text.ends_with(' '));
        }
    });
}

/// Puts a number such as "7.2" in front of the words.
pub fn prefix(line: &mut Vec<Inline>, label: Option<Text>) {
    match (label, line.first_mut()) {
        (Some(label), Some(Inline::Text(text))) => *text = label + " " + text,
        (Some(label), _) => line.insert(0, Inline::Text(label + " ")),
        (None, _) => {}
    }
}
