//! Blocks other than lists and tables.

use std::slice;

use tp_tree::{Align, Block, Boundary, Callout, Code, Inline, plain_text};

use super::paragraph::{Number, STEP, Scope};
use super::runs::Format;
use super::styles::{CALLOUT_INDENT, CODE_INDENT, Style};
use super::writer::Writer;
use crate::script::Letters;
use crate::xml::put;

impl<'a> Writer<'a> {
    pub fn blocks(&mut self, blocks: &'a [Block], scope: Scope) {
        blocks.iter().for_each(|block| self.block(block, scope));
    }

    fn block(&mut self, block: &'a Block, mut scope: Scope) {
        self.losses.reach(block);
        if matches!(block, Block::List(_) | Block::Table(_) | Block::Callout(_)) {
            scope.right_to_left =
                self.direction(scope, || Letters::in_blocks(slice::from_ref(block)));
        }
        match block {
            Block::Paragraph(line) => match (line.as_slice(), scope.style) {
                ([Inline::Image(image)], Style::Body)
                    if self.document.assets.contains_key(image.target.as_str()) =>
                {
                    self.paragraph(line, scope.styled(Style::Figure));
                }
                _ => self.paragraph(line, scope),
            },
            Block::Heading { level, content } => self.heading(block, *level, content, scope),
            Block::List(list) => self.list(list, scope),
            Block::Definitions(definitions) => {
                for definition in definitions {
                    self.paragraph(&definition.term, scope.styled(Style::Term));
                    self.blocks(&definition.blocks, scope.styled(Style::Definition).indented(STEP));
                }
            }
            Block::Quote(blocks) => self.quote(blocks, scope),
            Block::Callout(callout) => self.callout(callout, scope),
            Block::Details(details) => {
                self.losses.folded_section();
                if !details.summary.is_empty() {
                    self.paragraph(&details.summary, scope.styled(Style::Summary));
                }
                self.blocks(&details.blocks, scope);
            }
            Block::Code(code) => self.code(code, scope),
            Block::Math(latex) => {
                self.open_paragraph(Scope { right_to_left: false, ..scope }, None);
                self.equation(latex, true, Format::default());
                self.out.push_str("</w:p>");
            }
            Block::Table(table) => self.table(table, scope),
            Block::Rule => self.plain_paragraph("", scope.styled(Style::Rule)),
            Block::Boundary(boundary) => {
                self.losses.boundary();
                self.place(block, |_| {});
                // Nobody sees this in Word, but our reader makes a boundary of it again.
                if let Boundary::Page(page) = boundary {
                    self.bookmark(&format!("_Page{page}"), |_| {});
                }
            }
        }
    }

    fn heading(&mut self, block: &Block, level: u8, line: &'a [Inline], scope: Scope) {
        // A template that numbers its headings must not add a second number.
        if self.styles.numbers_headings() && begins_with_number(&plain_text(line)) {
            self.marker.number.get_or_insert(Number { id: 0, level: 0, hanging: 0 });
        }
        self.open_line(line, scope.styled(Style::Heading(level.clamp(1, 6))));
        self.place(block, |this| this.inlines(line, Format::default()));
        self.out.push_str("</w:p>");
    }

    /// The style says how deep it stands, because an indent could also be a list's.
    fn quote(&mut self, blocks: &'a [Block], outer: Scope) {
        const DEEPEST: u8 = 6;
        if outer.quotes == DEEPEST {
            self.losses.approximated("quotations nested more than six deep");
            return self.blocks(blocks, outer);
        }
        let quotes = outer.quotes + 1;
        let style = if quotes == 1 { Style::Quote } else { Style::InnerQuote(quotes) };
        self.blocks(blocks, Scope { quotes, ..outer }.styled(style).indented(STEP));
    }

    fn callout(&mut self, callout: &'a Callout, scope: Scope) {
        let scope = scope.indented(CALLOUT_INDENT);
        let title = scope.styled(Style::CalloutTitle(callout.kind));
        if callout.title.is_empty() {
            // The kind's name is English, but it belongs on the side of the callout's text.
            self.open_paragraph(title, None);
            self.text(callout.kind.title(), Format::default());
            self.out.push_str("</w:p>");
        } else {
            self.paragraph(&callout.title, title);
        }
        self.blocks(&callout.blocks, scope.styled(Style::Callout(callout.kind)));
    }

    fn code(&mut self, code: &Code, scope: Scope) {
        let scope = scope.styled(Style::Code).indented(CODE_INDENT);
        let id = self.styles.for_language(&code.language);
        self.open_paragraph(
            Scope { right_to_left: false, align: Align::Default, ..scope },
            id.as_deref(),
        );
        let mut highlighter = std::mem::take(&mut self.highlighter);
        highlighter.run(code, |kind, piece| {
            self.text(piece, Format { style: kind.map(Style::Token), ..Format::default() });
        });
        self.highlighter = highlighter;
        self.out.push_str("</w:p>");
    }

    /// Writes `content`, inside a bookmark if anything leads to `node`.
    pub fn place<Node>(&mut self, node: &Node, content: impl FnOnce(&mut Self)) {
        let is_wanted = |place: &usize| self.has_contents || self.outline.places[*place].is_linked;
        match self.outline.place_of(node).filter(is_wanted) {
            Some(place) => self.bookmark(&self.bookmark_name(place), content),
            None => content(self),
        }
    }

    pub fn bookmark(&mut self, name: &str, content: impl FnOnce(&mut Self)) {
        let id = self.next_id();
        put!(self.out, "<w:bookmarkStart w:id=\"{id}\" w:name=\"{name}\"/>");
        content(self);
        put!(self.out, "<w:bookmarkEnd w:id=\"{id}\"/>");
    }

    /// Word cuts names at 40 characters, and hides those that begin with an underscore.
    pub fn bookmark_name(&self, index: usize) -> String {
        let place = &self.outline.places[index];
        if place.is_heading || place.name.len() > 40 {
            format!("_Toc{index:09}")
        } else {
            place.name.clone()
        }
    }
}

/// As in "7.2 Notice" or "3. Costs", but not "2026 in review".
fn begins_with_number(heading: &str) -> bool {
    let word = heading.split_whitespace().next().unwrap_or_default();
    word.starts_with(|c: char| c.is_ascii_digit())
        && word.contains('.')
        && word.chars().all(|c| c.is_ascii_digit() || c == '.')
}
