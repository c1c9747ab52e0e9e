//! Gathers text into paragraphs, as a browser lays it out.
//!
//! Runs of white space become one space, and only between words. HTML lets a link or a mark
//! enclose whole blocks, which the tree does not, so each paragraph inside gets its own copy.

use tp_tree::{Block, Inline, Link, Mark, Marks, Text};

/// A long address around many paragraphs would multiply, so the later ones go without it.
const MOST_COPIED: usize = 4096;

#[derive(Clone, PartialEq)]
pub enum Wrapper {
    Mark(Mark),
    Link { target: Text, title: Text },
}

#[derive(Default)]
pub struct Flow {
    pub blocks: Vec<Block>,
    line: Vec<Inline>,
    open: Vec<(Wrapper, Vec<Inline>)>,
    /// White space that counts only if more follows on this line.
    space: Text,
    /// Line breaks that count only if more follows in this paragraph.
    breaks: usize,
    /// Places that wait for something to stand in front of.
    anchors: Vec<Text>,
    has_content: bool,
    /// For HTML typed in Markdown, where spaces and breaks stay as they were typed.
    pub verbatim: bool,
    /// How many elements that mean code are open.
    pub code_depth: usize,
    space_is_code: bool,
    /// How many bytes the copies of the open link have taken.
    copied: usize,
    /// Counts what has been added, so that callers can tell whether an element gave anything.
    pub added: usize,
}

impl Flow {
    pub fn verbatim(verbatim: bool) -> Self {
        Self { verbatim, ..Self::default() }
    }

    pub fn text(&mut self, text: &str) {
        let bytes = text.as_bytes();
        let mut at = 0;
        while at < bytes.len() {
            let words =
                at + bytes[at..].iter().take_while(|byte| byte.is_ascii_whitespace()).count();
            match &text[at..words] {
                "" => {}
                gap if self.verbatim && !gap.contains('\n') => self.space = gap.into(),
                _ => self.space(),
            }
            at = words + stretch_length(&bytes[words..]);
            if at > words {
                self.begin_content();
                self.append(&text[words..at], self.code_depth > 0, self.open.len());
                self.space_is_code = self.code_depth > 0;
            }
        }
    }

    pub fn space(&mut self) {
        self.space = Text::const_new(" ");
    }

    pub fn push(&mut self, inline: Inline) {
        match inline {
            Inline::Text(text) => self.text(&text),
            Inline::LineBreak => self.line_break(),
            other => {
                self.space_is_code = false;
                self.begin_content();
                self.level(self.open.len()).push(other);
            }
        }
    }

    pub fn line_break(&mut self) {
        self.breaks += 1;
        if self.breaks == 2 && !self.verbatim {
            self.end_paragraph();
        }
    }

    pub fn anchor(&mut self, name: Text) {
        self.anchors.push(name);
    }

    pub fn end_code(&mut self) {
        self.code_depth -= 1;
        self.space_is_code &= self.code_depth > 0;
    }

    pub fn has_mark(&self, mark: Mark) -> bool {
        self.open.iter().any(|(open, _)| matches!(open, Wrapper::Mark(other) if *other == mark))
    }

    pub fn in_link(&self) -> bool {
        self.open.iter().any(|(open, _)| matches!(open, Wrapper::Link { .. }))
    }

    pub fn open(&mut self, wrapper: Wrapper) {
        if matches!(wrapper, Wrapper::Link { .. }) {
            self.copied = 0;
        }
        self.open.push((wrapper, Vec::new()));
    }

    pub fn close(&mut self) {
        self.wrap(self.open.len());
        self.open.pop();
    }

    /// Interrupts the open `marks`, unless that would split a link. `restore` takes the result.
    pub fn suspend(&mut self, marks: Marks) -> Option<Vec<Wrapper>> {
        let is_meant =
            |wrapper: &Wrapper| matches!(wrapper, Wrapper::Mark(mark) if marks.has(*mark));
        let first = self.open.iter().position(|(wrapper, _)| is_meant(wrapper))?;
        self.open[first..]
            .iter()
            .all(|(wrapper, _)| matches!(wrapper, Wrapper::Mark(_)))
            .then_some(())?;
        let before: Vec<_> = self.open.iter().map(|(wrapper, _)| wrapper.clone()).collect();
        self.restore(before.iter().filter(|wrapper| !is_meant(wrapper)).cloned().collect());
        Some(before)
    }

    /// Makes `wrappers` the open ones.
    pub fn restore(&mut self, wrappers: Vec<Wrapper>) {
        let shared = self
            .open
            .iter()
            .zip(&wrappers)
            .take_while(|((open, _), wanted)| open == *wanted)
            .count();
        (shared..self.open.len()).for_each(|_| self.close());
        wrappers.into_iter().skip(shared).for_each(|wrapper| self.open(wrapper));
    }

    pub fn is_between_paragraphs(&self) -> bool {
        !self.has_content
    }

    pub fn block(&mut self, block: Block) {
        self.end_paragraph();
        self.added += 1;
        match block {
            Block::Paragraph(content) if !self.open.is_empty() || !self.anchors.is_empty() => {
                self.begin_content();
                self.level(self.open.len()).extend(content);
                self.end_paragraph();
            }
            block => {
                self.place_anchors();
                self.blocks.push(block);
            }
        }
    }

    pub fn end_paragraph(&mut self) {
        self.space.clear();
        self.breaks = 0;
        if std::mem::take(&mut self.has_content) {
            (1..=self.open.len()).rev().for_each(|level| self.wrap(level));
            let mut content = std::mem::take(&mut self.line);
            while content.pop_if(|last| !self.verbatim && is_padding(last)).is_some() {}
            self.blocks.extend((!content.is_empty()).then_some(Block::Paragraph(content)));
        }
    }

    /// Gives the waiting anchors a place where no more text is coming.
    pub fn place_anchors(&mut self) {
        if !self.anchors.is_empty() {
            self.blocks
                .push(Block::Paragraph(self.anchors.drain(..).map(Inline::Anchor).collect()));
        }
    }

    /// Ends the paragraph. Anchors at its end stay in it if they were typed there.
    pub fn end_block(&mut self) {
        if self.verbatim && !self.anchors.is_empty() {
            self.begin_content();
        }
        self.end_paragraph();
    }

    /// 0 is the line itself, 1 the outermost wrapper.
    fn level(&mut self, level: usize) -> &mut Vec<Inline> {
        match level.checked_sub(1).and_then(|index| self.open.get_mut(index)) {
            Some((_, content)) => content,
            None => &mut self.line,
        }
    }

    fn wrap(&mut self, level: usize) {
        let Some((wrapper, content)) = self.open.get_mut(level.wrapping_sub(1)) else { return };
        if content.is_empty() {
            return;
        }
        let content = std::mem::take(content);
        let inline = match wrapper {
            Wrapper::Mark(mark) => Inline::Styled(*mark, content),
            Wrapper::Link { .. } if self.copied > MOST_COPIED => {
                return self.level(level - 1).extend(content);
            }
            Wrapper::Link { target, title } => {
                self.copied += target.len() + title.len();
                Inline::Link(Box::new(Link {
                    target: target.clone(),
                    title: title.clone(),
                    content,
                }))
            }
        };
        self.level(level - 1).push(inline);
    }

    /// Writes what has been waiting, outside the wrappers that have only just opened.
    fn begin_content(&mut self) {
        self.added += 1;
        let level =
            self.open.iter().rposition(|(_, content)| !content.is_empty()).map_or(0, |at| at + 1);
        let (space, breaks) = (std::mem::take(&mut self.space), std::mem::take(&mut self.breaks));
        if std::mem::replace(&mut self.has_content, true) {
            if breaks > 0 {
                self.level(level).extend(std::iter::repeat_n(Inline::LineBreak, breaks));
            } else if !space.is_empty() {
                self.append(&space, self.space_is_code && self.code_depth > 0, level);
            }
        }
        if !self.anchors.is_empty() {
            let anchors = std::mem::take(&mut self.anchors);
            let level = if self.verbatim { self.open.len() } else { level };
            self.level(level).extend(anchors.into_iter().map(Inline::Anchor));
        }
    }

    fn append(&mut self, text: &str, is_code: bool, level: usize) {
        let content = self.level(level);
        match (content.last_mut(), is_code) {
            (Some(Inline::Text(before)), false) | (Some(Inline::Code(before)), true) => {
                before.push_str(text)
            }
            (_, false) => content.push(Inline::text(text)),
            (_, true) => content.push(Inline::Code(text.into())),
        }
    }
}

/// How far the words go on with only single spaces between them, which need no change.
fn stretch_length(bytes: &[u8]) -> usize {
    const BLOCK: usize = 16;
    let mut at = 0;
    // With no early exit the compiler checks a whole block at once.
    while let Some(block) = bytes[at..].first_chunk::<{ BLOCK + 1 }>()
        && (0..BLOCK).fold(true, |goes_on, index| {
            goes_on & ((block[index] > b' ') | (block[index] == b' ') & (block[index + 1] > b' '))
        })
    {
        at += BLOCK;
    }
    let joins = |at: usize| bytes[at] == b' ' && bytes.get(at + 1).is_some_and(|&next| next > b' ');
    (at..bytes.len())
        .find(|&at| bytes[at].is_ascii_whitespace() && !joins(at))
        .unwrap_or(bytes.len())
}

/// Editors keep empty lines and cells open with a space that does not collapse.
fn is_padding(inline: &Inline) -> bool {
    match inline {
        Inline::Text(text) => text.chars().all(|c| c.is_whitespace() || c == '\u{200b}'),
        Inline::Styled(_, content) => content.iter().all(is_padding),
        other => matches!(other, Inline::LineBreak),
    }
}
