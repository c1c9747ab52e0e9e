//! Text, links and equations inside a paragraph.

use tp_tree::{Inline, Link, Mark, Marks};

use super::scripts::stretches;
use super::styles::Style;
use super::writer::Writer;
use crate::address;
use crate::xml::{Escaped, push_escaped, put};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Format {
    pub marks: Marks,
    pub style: Option<Style>,
    pub in_link: bool,
}

impl<'a> Writer<'a> {
    pub fn inlines(&mut self, inlines: &'a [Inline], format: Format) {
        for inline in inlines {
            match inline {
                Inline::Text(text) => self.text(text, format),
                Inline::Styled(mark, content) => {
                    self.inlines(content, Format { marks: format.marks.with(*mark), ..format });
                }
                Inline::Code(text) => {
                    self.text(text, Format { style: Some(Style::InlineCode), ..format });
                }
                Inline::Math(latex) => self.equation(latex, false, format),
                Inline::Link(link) => {
                    let content = |this: &mut Self, format| this.inlines(&link.content, format);
                    if !self.link(link, format, content) {
                        self.losses.link_target(link);
                        content(self, format);
                    }
                }
                Inline::Image(image) => self.image(image, format),
                Inline::FootnoteRef(body) => {
                    if let Some(number) = self.outline.footnote_number(*body) {
                        self.footnote_reference(number);
                    }
                }
                Inline::Anchor(_) => self.place(inline, |_| {}),
                Inline::SoftBreak => self.text(" ", format),
                Inline::LineBreak => self.out.push_str("<w:r><w:br/></w:r>"),
            }
        }
    }

    /// Writes nothing, and says so, where the link cannot be made.
    pub fn link(
        &mut self,
        link: &Link,
        format: Format,
        content: impl FnOnce(&mut Self, Format),
    ) -> bool {
        if format.in_link || !link.is_safe() {
            return false;
        }
        if let Some(fragment) = link.target.strip_prefix('#') {
            let Some(place) = self.outline.find(fragment) else { return false };
            let name = self.bookmark_name(place);
            put!(self.out, "<w:hyperlink w:anchor=\"{name}\"");
        } else {
            let target = address::absolute(&link.target).or_else(|| address::beside(&link.target));
            let Some(target) = target else { return false };
            let id = self.relationships.id("hyperlink", target);
            put!(self.out, "<w:hyperlink r:id=\"rId{id}\"");
        }
        if !link.title.is_empty() {
            let tooltip: String = link.title.chars().take(255).collect();
            put!(self.out, " w:tooltip=\"{}\"", Escaped(&tooltip));
        }
        self.out.push('>');
        content(self, Format { style: Some(Style::Hyperlink), in_link: true, ..format });
        self.out.push_str("</w:hyperlink>");
        true
    }

    pub fn equation(&mut self, latex: &str, display: bool, format: Format) {
        match tp_math::latex_to_omml(latex, display) {
            Ok(omml) if display => put!(self.out, "<m:oMathPara>{omml}</m:oMathPara>"),
            Ok(omml) => self.out.push_str(&omml),
            Err(_) => {
                self.losses.equation();
                self.text(latex, Format { style: Some(Style::InlineCode), ..format });
            }
        }
    }

    /// Word does not find the direction of text by itself: each stretch needs a run that says it.
    pub fn text(&mut self, text: &str, format: Format) {
        if text.is_empty() {
            return;
        }
        if text.is_ascii() && (!self.right_to_left || format.style == Some(Style::InlineCode)) {
            return self.run(text, format, false);
        }
        self.scripts.add(text);
        for (stretch, right_to_left) in stretches(text, self.right_to_left) {
            self.run(stretch, format, right_to_left);
        }
    }

    fn run(&mut self, mut text: &str, format: Format, right_to_left: bool) {
        self.out.push_str("<w:r>");
        if format != Format::default() || right_to_left {
            self.run_properties(format, right_to_left);
        }
        loop {
            let end = memchr::memchr2(b'\t', b'\n', text.as_bytes());
            let words = &text[..end.unwrap_or(text.len())];
            if !words.is_empty() {
                self.out.push_str("<w:t xml:space=\"preserve\">");
                let forbidden = push_escaped(&mut self.out, words);
                self.losses.control_characters(forbidden);
                self.out.push_str("</w:t>");
            }
            let Some(end) = end else { break };
            self.out.push_str(if text[end..].starts_with('\t') { "<w:tab/>" } else { "<w:br/>" });
            text = &text[end + 1..];
        }
        self.out.push_str("</w:r>");
    }

    fn run_properties(&mut self, format: Format, right_to_left: bool) {
        let has = |mark| format.marks.has(mark);
        self.out.push_str("<w:rPr>");
        if let Some(style) = format.style.or(has(Mark::Inserted).then_some(Style::Inserted)) {
            self.out.extend(["<w:rStyle w:val=\"", self.styles.id(style), "\"/>"]);
        }
        let properties = [
            (has(Mark::Strong), "<w:b/><w:bCs/>"),
            (has(Mark::Emphasis), "<w:i/><w:iCs/>"),
            (has(Mark::Strike), "<w:strike/>"),
            // A run has one style only, so code in a link takes the colour directly.
            (
                format.in_link && format.style == Some(Style::InlineCode),
                "<w:color w:val=\"0B5CC4\"/>",
            ),
            (has(Mark::Highlight), "<w:highlight w:val=\"yellow\"/>"),
            (has(Mark::Underline), "<w:u w:val=\"single\"/>"),
            (has(Mark::Superscript), "<w:vertAlign w:val=\"superscript\"/>"),
            (has(Mark::Subscript) && !has(Mark::Superscript), "<w:vertAlign w:val=\"subscript\"/>"),
            (right_to_left, "<w:rtl/>"),
        ];
        self.out.extend(properties.into_iter().filter_map(|(on, xml)| on.then_some(xml)));
        self.out.push_str("</w:rPr>");
    }
}
