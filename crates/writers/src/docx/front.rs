//! What surrounds the body: title, contents and footnotes.

use super::paragraph::Scope;
use super::runs::Format;
use super::styles::Style;
use super::writer::{Story, Writer};
use crate::meta;
use crate::script::Letters;
use crate::xml::put;

const FIELD_END: &str = "<w:r><w:fldChar w:fldCharType=\"end\"/></w:r>";

impl Writer<'_> {
    /// Writes the title with its author and date, and returns how many blocks of the body that took.
    pub fn title(&mut self, scope: Scope) -> usize {
        let (document, outline) = (self.document, self.outline);
        let taken = usize::from(outline.opens_with_title(document));
        self.blocks(&document.blocks[..taken], scope);
        let meta = &document.meta;
        let lines = [
            (&outline.shown_title, Style::Title),
            (&meta.author, Style::Author),
            (&meta.date, Style::Date),
        ];
        let has_title = outline.shown_title.is_some() || taken > 0;
        if has_title && lines.iter().any(|(text, _)| text.is_some()) {
            // The tag tells our reader that these lines only repeat the properties.
            self.out.push_str(
                "<w:sdt><w:sdtPr><w:tag w:val=\"front-matter\"/></w:sdtPr><w:sdtContent>",
            );
            for (text, style) in lines {
                text.iter().for_each(|text| self.plain_paragraph(text, scope.styled(style)));
            }
            self.out.push_str("</w:sdtContent></w:sdt>");
        }
        taken
    }

    /// Word's own field, already filled in. It is not marked for updating, which would prompt.
    pub fn contents(&mut self, scope: Scope) {
        let entries = self.outline.contents(self.document);
        let levels = || entries.iter().map(|(_, entry)| entry.level);
        let (Some(top), Some(bottom)) = (levels().min(), levels().max()) else { return };
        self.losses.approximated("the contents, which get page numbers when updated in Word");
        self.out.push_str(
            "<w:sdt><w:sdtPr><w:docPartObj><w:docPartGallery w:val=\"Table of Contents\"/>\
             <w:docPartUnique/></w:docPartObj></w:sdtPr><w:sdtContent>",
        );
        let title = meta::contents_title(&self.document.meta);
        self.plain_paragraph(title, scope.styled(Style::ContentsTitle));
        for (index, (depth, entry)) in entries.iter().enumerate() {
            self.open_paragraph(scope.styled(Style::Contents(*depth as u8 + 1)), None);
            if index == 0 {
                self.begin_field(&format!("TOC \\o \"{top}-{bottom}\" \\h \\z"));
            }
            let name = self.bookmark_name(entry.place);
            put!(self.out, "<w:hyperlink w:anchor=\"{name}\">");
            self.text(&entry.text, Format::default());
            self.out.push_str("</w:hyperlink>");
            if index + 1 == entries.len() {
                self.out.push_str(FIELD_END);
            }
            self.out.push_str("</w:p>");
        }
        self.out.push_str("</w:sdtContent></w:sdt>");
    }

    /// A footnote has one place in the body. Any other mention is a cross-reference to that.
    pub fn footnote_reference(&mut self, number: usize) {
        let name = format!("_RefNote{number}");
        if self.in_footnote || std::mem::replace(&mut self.referenced[number - 1], true) {
            self.begin_field(&format!("NOTEREF {name} \\f \\h"));
            self.footnote_mark(&format!("<w:t>{number}</w:t>"));
            self.out.push_str(FIELD_END);
        } else {
            let reference = format!("<w:footnoteReference w:id=\"{number}\"/>");
            self.bookmark(&name, |this| this.footnote_mark(&reference));
        }
    }

    pub fn footnote_mark(&mut self, content: &str) {
        let style = self.styles.id(Style::FootnoteReference);
        put!(self.out, "<w:r><w:rPr><w:rStyle w:val=\"{style}\"/></w:rPr>{content}</w:r>");
    }

    /// Word shows only the footnotes that the body refers to.
    pub fn remaining_references(&mut self, scope: Scope) {
        let Some(first) = self.referenced.iter().position(|referenced| !referenced) else { return };
        self.open_paragraph(scope, None);
        for index in first..self.referenced.len() {
            if !self.referenced[index] {
                self.losses
                    .approximated("footnotes that the text does not refer to, put at its end");
                self.footnote_reference(index + 1);
                self.text(" ", Format::default());
            }
        }
        self.out.push_str("</w:p>");
    }

    pub fn footnotes(&mut self) -> Option<Story> {
        if self.outline.footnotes.is_empty() {
            return None;
        }
        (self.in_footnote, self.after_table) = (true, false);
        for (id, kind) in [(-1, "separator"), (0, "continuationSeparator")] {
            put!(
                self.out,
                "<w:footnote w:type=\"{kind}\" w:id=\"{id}\"><w:p><w:pPr><w:spacing w:after=\"0\"/>\
                 </w:pPr><w:r><w:{kind}/></w:r></w:p></w:footnote>"
            );
        }
        for (number, footnote) in (1..).zip(&self.outline.footnotes) {
            let body = &self.document.footnotes[footnote.body];
            let mut scope = self.page_scope(false).styled(Style::FootnoteText);
            scope.right_to_left = self.direction(scope, || Letters::in_blocks(body));
            self.losses.reach_footnote(number);
            put!(self.out, "<w:footnote w:id=\"{number}\">");
            self.marker.is_footnote = true;
            self.blocks(body, scope);
            self.flush_marker(scope);
            self.end_with_paragraph();
            self.out.push_str("</w:footnote>");
        }
        Some(self.take_story())
    }

    /// `instruction` never holds any of the document's text.
    fn begin_field(&mut self, instruction: &str) {
        put!(
            self.out,
            "<w:r><w:fldChar w:fldCharType=\"begin\"/></w:r>\
             <w:r><w:instrText xml:space=\"preserve\"> {instruction} </w:instrText></w:r>\
             <w:r><w:fldChar w:fldCharType=\"separate\"/></w:r>"
        );
    }
}
