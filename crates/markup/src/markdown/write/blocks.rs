//! Blocks other than lists and tables.

use tp_tree::{Block, Callout, CalloutKind, Definition, Details, Inline};

use super::Writer;
use super::inlines::Place;
use crate::markdown::{boundary, labels, shape, tidy};

impl Writer<'_> {
    pub(super) fn blocks(&mut self, blocks: &[Block]) {
        self.blocks_after(blocks, false, true);
    }

    /// `started` says that the current line is taken, and `spaced` that empty lines part the blocks.
    pub(super) fn blocks_after(&mut self, blocks: &[Block], mut started: bool, spaced: bool) {
        let mut previous_marker = None;
        for block in shape::shown(blocks) {
            if std::mem::replace(&mut started, true) {
                self.gap(spaced);
            }
            let Block::List(list) = block else {
                self.block(block);
                previous_marker = None;
                continue;
            };
            // Lists with the same marker would run together.
            let marker = match labels::numbering(list) {
                Some((_, delimiter)) => delimiter,
                None if previous_marker == Some('-') || self.out.ends_with("- - ") => '*',
                None => '-',
            };
            if previous_marker.replace(marker) == Some(marker) {
                self.out.push_str("<!-- -->");
                self.gap(spaced);
            }
            self.list(list, marker);
        }
    }

    fn block(&mut self, block: &Block) {
        match block {
            Block::Paragraph(content) => self.line(content, Place::Paragraph),
            Block::Heading { level, content } => {
                self.out.push_str(&"###### "[6 - usize::from(*level).clamp(1, 6)..]);
                self.line(content, Place::Title);
                let text = self.out.trim_end_matches('#');
                if text.len() < self.out.len() && text.ends_with([' ', '\t']) {
                    self.out.insert(text.len(), '\\');
                }
            }
            Block::List(list) => self.list(list, '-'),
            Block::Definitions(entries) => self.definitions(entries),
            Block::Quote(blocks) => {
                self.out.push_str("> ");
                self.indented("> ", |writer| writer.blocks(blocks));
            }
            Block::Callout(callout) => self.callout(callout),
            Block::Details(details) => self.details(details),
            Block::Code(code) => self.fenced(&code.language, &code.text),
            Block::Math(latex) => self.equation(latex.trim()),
            Block::Table(table) => self.table(table),
            // Dashes would open front matter on the first line, and merge with an item's marker.
            Block::Rule if self.out.is_empty() || self.out.ends_with("- ") => {
                self.out.push_str("___")
            }
            Block::Rule => self.out.push_str("---"),
            Block::Boundary(place) => self.out.push_str(&boundary::to_comment(place)),
        }
    }

    fn definitions(&mut self, entries: &[Definition]) {
        let (mut started, mut has_term) = (false, false);
        for entry in entries {
            let is_empty = shape::shown(&entry.blocks).next().is_none();
            let is_named = !shape::is_blank_line(&entry.term);
            if !is_named && is_empty {
                continue;
            }
            if std::mem::replace(&mut started, true) {
                self.gap(true);
            }
            if is_named {
                self.tidy_line(&tidy::line(&entry.term, true), Place::Paragraph);
                self.new_line();
                has_term = true;
            }
            if has_term {
                self.out.push_str(": ");
                self.indented("  ", |writer| writer.blocks(&entry.blocks));
            } else {
                self.blocks(&entry.blocks);
            }
        }
    }

    fn callout(&mut self, callout: &Callout) {
        let is_speech = callout.kind == CalloutKind::SpeakerNotes;
        let kind = if is_speech { CalloutKind::Note } else { callout.kind };
        self.out.extend(["> [!", &kind.title().to_ascii_uppercase(), "]"]);
        if is_speech {
            self.out.extend([" ", callout.kind.title()]);
        }
        if !shape::is_blank_line(&callout.title) {
            self.out.push_str(if is_speech { ": " } else { " " });
            let start = self.out.len();
            let title = tidy::line(&callout.title, true);
            self.tidy_line(&title, Place::Title);
            // Obsidian reads blocks in a title too.
            let marker = super::escape::block_marker(&self.out[start..], true)
                .filter(|_| !is_speech && matches!(title.first(), Some(Inline::Text(_))));
            marker.into_iter().for_each(|at| self.out.insert(start + at, '\\'));
        }
        self.indented("> ", |writer| {
            if let Some(first) = shape::shown(&callout.blocks).next() {
                writer.gap(!matches!(first, Block::Paragraph(_)));
                writer.blocks(&callout.blocks);
            }
        });
    }

    fn details(&mut self, details: &Details) {
        self.out.push_str("<details>");
        if !shape::is_blank_line(&details.summary) {
            self.new_line();
            self.out.push_str("<summary>");
            self.html_line(&details.summary);
            self.out.push_str("</summary>");
        }
        self.blocks_after(&details.blocks, true, true);
        self.gap(true);
        self.out.push_str("</details>");
    }

    fn equation(&mut self, latex: &str) {
        // GitHub looks for blocks before it looks for dollars.
        let is_plain = |line: &str| {
            let line = line.trim_start();
            !line.is_empty()
                && !line.starts_with("$$")
                && !line.starts_with(['<', '`'])
                && super::escape::block_marker(line, true).is_none()
        };
        if latex.lines().all(is_plain) {
            self.out.push_str("$$");
            self.literal_lines(latex);
            self.out.push_str("$$");
        } else {
            self.fenced("math", latex);
        }
    }

    fn fenced(&mut self, language: &str, text: &str) {
        let language = tidy::clean(language);
        let language = language.split_whitespace().next().unwrap_or_default();
        let fence_char = if language.contains('`') { '~' } else { '`' };
        let length = (longest_run(text, fence_char) + 1).max(3);
        let fence = fence_char.to_string().repeat(length);
        self.out.push_str(&fence);
        if language.starts_with('~') {
            self.out.push(' ');
        }
        super::links::push_literal(language, "", &mut self.out);
        self.literal_lines(text);
        self.out.push_str(&fence);
    }

    /// Writes `text` on lines of its own, and begins the line after them.
    fn literal_lines(&mut self, text: &str) {
        if !text.is_empty() {
            for line in shape::literal_lines(text) {
                if line.is_empty() {
                    self.empty_line();
                } else {
                    self.new_line();
                    self.out.push_str(line);
                }
            }
        }
        self.new_line();
    }
}

pub(super) fn longest_run(text: &str, of: char) -> usize {
    if !text.contains(of) {
        return 0;
    }
    text.split(|c| c != of).map(str::len).max().unwrap_or(0)
}
