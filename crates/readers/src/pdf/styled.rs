//! A paragraph as flat stretches of formatted text, which is how page and word-processor formats hold it.

use tp_tree::{Inline, Mark, Marks, Runs, Text};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style {
    pub marks: Marks,
    pub code: bool,
    pub link: Option<Text>,
}

#[derive(Clone, Debug, Default)]
pub struct Styled(pub Vec<(Style, Inline)>);

impl Styled {
    pub fn push_text(&mut self, text: &str, style: &Style) {
        match self.0.last_mut() {
            Some((last, Inline::Text(before))) if last == style => before.push_str(text),
            _ if text.is_empty() => {}
            _ => self.0.push((style.clone(), Inline::text(text))),
        }
    }

    pub fn push(&mut self, inline: Inline, style: &Style) {
        match &inline {
            Inline::Text(text) => self.push_text(text, style),
            _ => self.0.push((style.clone(), inline)),
        }
    }

    pub fn append(&mut self, other: Self) {
        other.0.into_iter().for_each(|(style, inline)| self.push(inline, &style));
    }

    pub fn texts(&self) -> impl DoubleEndedIterator<Item = (&Style, &str)> {
        self.0.iter().filter_map(|(style, inline)| match inline {
            Inline::Text(text) => Some((style, text.as_str())),
            _ => None,
        })
    }

    pub fn text(&self) -> String {
        self.texts().map(|(_, text)| text).collect()
    }

    /// Whether there are words and all of them have such a style.
    pub fn is_all(&self, test: impl Fn(&Style) -> bool) -> bool {
        let mut words = self.texts().filter(|(_, text)| !text.trim().is_empty()).peekable();
        words.peek().is_some() && words.all(|(style, _)| test(style))
    }

    pub fn is_bold(&self) -> bool {
        self.is_all(|style| style.marks.has(Mark::Strong))
    }

    /// Removes a mark that only repeats what the block already says, as bold does in a heading.
    pub fn without(mut self, mark: Mark) -> Self {
        self.0.iter_mut().for_each(|(style, _)| style.marks.set(mark, false));
        self
    }

    /// Splits after `bytes` of text and returns the rest.
    pub fn split_off(&mut self, mut bytes: usize) -> Self {
        for (index, (style, inline)) in self.0.iter_mut().enumerate() {
            let Inline::Text(text) = inline else { continue };
            if text.is_char_boundary(bytes) {
                let mut rest = Self::default();
                rest.push_text(&text.split_off(bytes), style);
                rest.0.extend(self.0.drain(index + 1..));
                return rest;
            }
            bytes = bytes.saturating_sub(text.len());
        }
        Self::default()
    }

    pub fn trim(&mut self) {
        let is_blank = |(_, inline): &(Style, Inline)| match inline {
            Inline::Text(text) => text.trim().is_empty(),
            other => *other == Inline::LineBreak,
        };
        while self.0.pop_if(|last| is_blank(last)).is_some() {}
        let blank = self.0.iter().take_while(|run| is_blank(run)).count();
        self.0.drain(..blank);
        if let Some((_, Inline::Text(text))) = self.0.first_mut() {
            let spaces = text.len() - text.trim_start().len();
            text.drain(..spaces);
        }
        if let Some((_, Inline::Text(text))) = self.0.last_mut() {
            text.truncate(text.trim_end().len());
        }
    }

    pub fn into_inlines(mut self) -> Vec<Inline> {
        self.trim();
        let (mut line, mut linked) = (Runs::default(), Runs::default());
        let mut runs = self.0.into_iter().peekable();
        while let Some((style, inline)) = runs.next() {
            let inline = match inline {
                Inline::Text(text) if style.code && !text.trim().is_empty() => Inline::Code(text),
                other => other,
            };
            let Some(target) = style.link else {
                line.push(inline, style.marks);
                continue;
            };
            linked.push(inline, style.marks.without(Marks::NONE.with(Mark::Underline)));
            if runs.peek().is_none_or(|(next, _)| next.link.as_ref() != Some(&target)) {
                line.push(Inline::link(target, linked.finish()), Marks::NONE);
            }
        }
        line.finish()
    }
}
