//! Runs: text and whatever else stands in a line.

use tp_package::{Element, Xml};
use tp_tree::{Inline, Mark, Marks, NoteKind, Result};

use super::notes::Kind;
use super::paragraph::Paragraph;
use super::properties::{Font, RunProperties};
use super::reader::Reader;
use super::styles::Role;
use crate::comments;
use crate::drawing::{alternative, plain_text};
use crate::symbols::SymbolFont;

/// Word's size where nothing gives one, in half points.
const USUAL_SIZE: u8 = 20;

impl Reader<'_, '_> {
    pub fn run(
        &mut self,
        xml: &mut Xml,
        element: Element,
        paragraph: &mut Paragraph,
    ) -> Result<()> {
        self.run_content(xml, element, paragraph, paragraph.look)
    }

    fn run_content(
        &mut self,
        xml: &mut Xml,
        parent: Element,
        paragraph: &mut Paragraph,
        mut look: RunProperties,
    ) -> Result<()> {
        while let Some(child) = xml.child(parent)? {
            let is_hidden = look.hidden == Some(true) && !self.options.hidden;
            match xml.name() {
                "rPr" => look = self.run_properties(xml, child, paragraph.look)?,
                "fldChar" => self.field_character(xml, child, paragraph)?,
                "instrText" | "delInstrText" => self.field_code(&xml.text(child)?),
                "lastRenderedPageBreak" => {
                    self.pages.rendered_break();
                    self.after_page_break(paragraph);
                }
                "commentReference" if !self.options.review => {
                    self.note(NoteKind::Hidden, comments::LEFT_OUT);
                }
                "commentReference" => self.note_mark(Kind::Comment, xml, paragraph),
                "t" | "drawing" | "pict" | "object" | "footnoteReference" | "endnoteReference"
                    if is_hidden =>
                {
                    self.note(NoteKind::Hidden, "text");
                }
                _ if is_hidden || self.is_in_field_code() => {}
                "t" | "delText" => self.text(&xml.text(child)?, look, paragraph),
                _ => self.special(xml, child, paragraph, look)?,
            }
        }
        Ok(())
    }

    fn run_properties(
        &self,
        xml: &mut Xml,
        element: Element,
        mut base: RunProperties,
    ) -> Result<RunProperties> {
        let mut direct = RunProperties::default();
        while xml.child(element)?.is_some() {
            if xml.name() == "rStyle" {
                base = self.styles.get(xml.raw_attr("val").unwrap_or_default()).run.toggling(base);
            } else {
                direct.take(xml);
            }
        }
        Ok(direct.over(base))
    }

    fn special(
        &mut self,
        xml: &mut Xml,
        element: Element,
        paragraph: &mut Paragraph,
        look: RunProperties,
    ) -> Result<()> {
        match xml.name() {
            "tab" | "ptab" => {
                self.release_number(paragraph);
                self.space('\t', paragraph);
                paragraph.follows_tab = true;
            }
            "br" | "cr" => match xml.raw_attr("type") {
                Some(kind @ ("page" | "column")) => {
                    self.space(' ', paragraph);
                    if kind == "page" && self.depth == 0 {
                        self.pages.typed_break();
                        self.after_page_break(paragraph);
                    }
                }
                _ => {
                    paragraph.typed.iter_mut().for_each(|typed| typed.push('\n'));
                    self.pen.line.line_break();
                }
            },
            "noBreakHyphen" => self.text("-", RunProperties { font: None, ..look }, paragraph),
            "sym" => {
                let code = xml.raw_attr("char").and_then(|code| u32::from_str_radix(code, 16).ok());
                self.symbol(code, xml.raw_attr("font").unwrap_or_default(), look, paragraph);
            }
            "footnoteReference" => self.note_mark(Kind::Footnote, xml, paragraph),
            "endnoteReference" => self.note_mark(Kind::Endnote, xml, paragraph),
            "drawing" | "pict" | "object" => self.drawing(xml, element, paragraph)?,
            "contentPart" => self.note(NoteKind::Dropped, "handwriting"),
            "ruby" => {
                let mut reading = Default::default();
                while let Some(child) = xml.child(element)? {
                    match xml.name() {
                        "rt" => reading = plain_text(xml, child)?,
                        "rubyBase" => self.content(xml, child, paragraph)?,
                        _ => {}
                    }
                }
                if !reading.is_empty() {
                    self.text(&format!("({reading})"), look, paragraph);
                }
            }
            "AlternateContent" => {
                if let Some(branch) = alternative(xml, element)? {
                    self.run_content(xml, branch, paragraph, look)?;
                }
            }
            "r" => self.run(xml, element, paragraph)?,
            _ => {}
        }
        Ok(())
    }

    pub fn symbol(
        &mut self,
        code: Option<u32>,
        font: &str,
        look: RunProperties,
        paragraph: &mut Paragraph,
    ) {
        let Some(sign) = code.and_then(char::from_u32) else { return };
        let is_private = ('\u{F000}'..='\u{F0FF}').contains(&sign);
        let font = SymbolFont::named(font).or(is_private.then_some(SymbolFont::Other));
        let look = RunProperties { font: font.map(Font::Symbols), ..look };
        self.text(sign.encode_utf8(&mut [0; 4]), look, paragraph);
    }

    pub fn text(&mut self, text: &str, look: RunProperties, paragraph: &mut Paragraph) {
        let font = look.font.unwrap_or_default();
        if let Font::Symbols(font) = font {
            let mut unknown = 0;
            let text = font.translate_all(text, &mut unknown);
            self.receipt.count(NoteKind::Approximated, SymbolFont::UNKNOWN, &self.place, unknown);
            return self.text(&text, RunProperties { font: None, ..look }, paragraph);
        }
        if matches!(paragraph.role, Role::Contents(_)) && self.holds_page_number(text, paragraph) {
            return;
        }
        let marks = look.marks.union(self.pen.revision);
        let is_code = paragraph.shows_as_code(font);
        let is_blank = text.trim_ascii_start().is_empty();
        if let Some(typed) = &mut paragraph.typed {
            let is_typed = paragraph.role == Role::Code
                || is_blank
                || is_code && font == Font::Monospace && !self.is_in_link();
            if is_typed && !marks.has(Mark::Strike) && !marks.has(Mark::Inserted) {
                typed.push_str(text);
            } else {
                paragraph.typed = None;
            }
        }
        if !is_blank {
            let set = &mut paragraph.set;
            set.size = set.size.min(look.size.or(self.styles.default_size).unwrap_or(USUAL_SIZE));
            set.is_bold &= marks.has(Mark::Strong);
            set.length += text.len();
            self.pages.follows_typed_break = false;
        }
        if is_code { self.pen.line.code(text, marks) } else { self.pen.line.text(text, marks) }
    }

    /// Adds what is not text, and so cannot stand in a block of code.
    pub fn add_between(&mut self, inline: Inline, paragraph: &mut Paragraph) {
        paragraph.typed = None;
        self.pen.line.between(inline);
    }

    fn space(&mut self, sign: char, paragraph: &mut Paragraph) {
        let line = &mut self.pen.line;
        if let Some(typed) = paragraph.typed.as_mut().filter(|_| sign == '\t' || !line.is_blank()) {
            typed.push(sign);
        }
        line.text(" ", Marks::NONE);
    }

    fn after_page_break(&self, paragraph: &mut Paragraph) {
        if self.pen.line.is_blank() && paragraph.pieces.is_empty() {
            paragraph.page = self.pages.breaks;
        }
    }

    /// An entry of the contents ends with a tab and its page, which means nothing in Markdown.
    fn holds_page_number(&mut self, text: &str, paragraph: &mut Paragraph) -> bool {
        let is_number = text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'i' | b'v' | b'x'));
        if paragraph.follows_tab && is_number && !self.pen.line.is_blank() {
            paragraph.page_number.push_str(text);
            return true;
        }
        self.release_number(paragraph);
        false
    }

    /// More follows, so what was held back was no page number.
    fn release_number(&mut self, paragraph: &mut Paragraph) {
        paragraph.follows_tab = false;
        self.pen.line.text(&std::mem::take(&mut paragraph.page_number), paragraph.look.marks);
    }
}
