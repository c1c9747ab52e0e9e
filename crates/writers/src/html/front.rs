//! What surrounds the body: title, contents and footnotes.

use tp_tree::Block;

use super::Renderer;
use crate::meta;
use crate::outline::Entry;
use crate::script::Letters;
use crate::xml::put;

impl Renderer<'_> {
    /// Writes the title with its author and date, and returns how many blocks of the body that took.
    pub fn title(&mut self) -> usize {
        let document = self.document;
        let taken = usize::from(self.outline.opens_with_title(document));
        self.blocks(&document.blocks[..taken]);
        if let Some(title) = &self.outline.shown_title {
            self.out.push_str("<h1 class=\"title\"");
            self.finish_element("h1", || Letters::in_text(title), |this| this.text(title));
        }
        if let Some(byline) = self.outline.byline(document) {
            self.out.push_str("<p class=\"byline\">");
            self.text(&byline);
            self.out.push_str("</p>\n");
        }
        taken
    }

    pub(super) fn contents(&mut self) {
        let entries = self.outline.contents(self.document);
        if !entries.is_empty() {
            let title = meta::contents_title(&self.document.meta);
            put!(self.out, "<nav class=\"contents\" role=\"doc-toc\" aria-label=\"{title}\">\n");
            put!(self.out, "<p class=\"contents-title\">{title}</p>\n");
            self.entry_list(&entries);
            self.out.push_str("</nav>\n");
        }
    }

    /// Nested lists of links. Depths begin at 0 and grow by one at most.
    pub fn entry_list(&mut self, entries: &[(usize, &Entry)]) {
        self.out.push_str("<ol>\n");
        for branch in entries.chunk_by(|_, next| next.0 > entries[0].0) {
            let Some(((_, entry), below)) = branch.split_first() else { continue };
            let href = self.place_address(entry.place);
            put!(self.out, "<li><a href=\"{href}\">");
            self.text(&entry.text);
            self.out.push_str("</a>");
            if !below.is_empty() {
                self.entry_list(below);
            }
            self.out.push_str("</li>\n");
        }
        self.out.push_str("</ol>\n");
    }

    /// Writes the footnotes with these numbers. On a page they must be all of them.
    pub fn footnotes(&mut self, numbers: impl IntoIterator<Item = usize>) {
        let mut numbers = numbers.into_iter().peekable();
        if numbers.peek().is_none() {
            return;
        }
        let (start, end) = if self.is_book() {
            ("<section class=\"footnotes\" epub:type=\"footnotes\">\n", "</section>\n")
        } else {
            ("<section class=\"footnotes\" role=\"doc-endnotes\">\n<ol>\n", "</ol>\n</section>\n")
        };
        self.out.push_str(start);
        numbers.for_each(|number| self.footnote(number));
        self.out.push_str(end);
    }

    fn footnote(&mut self, number: usize) {
        let body = &self.document.footnotes[self.outline.footnotes[number - 1].body];
        self.losses.reach_footnote(number);
        let reference = self.referenced[number - 1]
            .map(|block| self.address(block, format_args!("ref.{number}")));
        let back =
            |href, label: &str| format!("<a href=\"{href}\" role=\"doc-backlink\">{label}</a>");
        let (mut before, mut after) = (String::new(), String::new());
        let (tag, kind) = match (self.is_book(), reference) {
            (true, Some(href)) => {
                before = back(href, &number.to_string()) + " ";
                ("aside", " epub:type=\"footnote\"")
            }
            // Reading devices hide a footnote until its reference is tapped.
            (true, None) => {
                before = format!("{number} ");
                ("div", "")
            }
            (false, reference) => {
                after.extend(reference.map(|href| format!("\u{A0}{}", back(href, "↩\u{FE0E}"))));
                ("li", "")
            }
        };
        put!(self.out, "<{tag} id=\"doc-note.{number}\"{kind}");
        self.finish_element(
            tag,
            || Letters::in_blocks(body),
            |this| match body.as_slice() {
                [Block::Paragraph(line)] => {
                    put!(this.out, "<p>{before}");
                    this.inlines(line);
                    put!(this.out, "{after}</p>");
                }
                blocks => {
                    this.out.push_str(&before);
                    this.blocks(blocks);
                    this.out.push_str(&after);
                }
            },
        );
    }
}
