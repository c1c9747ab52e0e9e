//! Lines of text inside an HTML block, where Markdown's own marks mean nothing.

use tp_tree::{Inline, walk_inlines};

use super::Writer;
use super::inlines::Place;
use crate::html::{push_escaped, tag};
use crate::markdown::tidy;

impl Writer<'_> {
    pub(super) fn html_line(&mut self, content: &[Inline]) {
        let content = tidy::line(content, true);
        let mut needs_markdown = false;
        walk_inlines(&content, &mut |inline| {
            needs_markdown |= match inline {
                Inline::Link(link) => link.target.is_empty() || link.content.is_empty(),
                Inline::Code(text) => text.starts_with([' ', '\t']) || text.ends_with([' ', '\t']),
                Inline::Math(_) | Inline::Image(_) | Inline::FootnoteRef(_) | Inline::Anchor(_) => {
                    true
                }
                _ => false,
            }
        });
        if needs_markdown {
            self.markdown_in_html(|writer| writer.tidy_line(&content, Place::Paragraph));
        } else {
            self.html_inlines(&content);
        }
    }

    /// An empty line ends an HTML block, and Markdown counts again until the next tag.
    pub(super) fn markdown_in_html(&mut self, body: impl FnOnce(&mut Self)) {
        self.gap(true);
        body(self);
        self.gap(true);
    }

    fn html_inlines(&mut self, inlines: &[Inline]) {
        for inline in inlines {
            match inline {
                Inline::Text(text) => push_escaped(text, false, &mut self.out),
                Inline::Styled(mark, content) => {
                    self.out.extend(["<", tag(*mark), ">"]);
                    self.html_inlines(content);
                    self.out.extend(["</", tag(*mark), ">"]);
                }
                Inline::Code(text) => {
                    self.out.push_str("<code>");
                    push_escaped(text, false, &mut self.out);
                    self.out.push_str("</code>");
                }
                Inline::Link(link) => {
                    self.out.push_str("<a href=\"");
                    push_escaped(&link.target, true, &mut self.out);
                    if !link.title.is_empty() {
                        self.out.push_str("\" title=\"");
                        push_escaped(&link.title, true, &mut self.out);
                    }
                    self.out.push_str("\">");
                    self.html_inlines(&link.content);
                    self.out.push_str("</a>");
                }
                Inline::LineBreak => self.out.push_str("<br>"),
                _ => {}
            }
        }
    }
}
