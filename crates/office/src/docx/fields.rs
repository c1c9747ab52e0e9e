//! Fields: a hidden code, then the result that Word last showed for it. They nest and span paragraphs.

use tp_package::{Element, Xml};
use tp_tree::limits::check_nesting;
use tp_tree::{Inline, NoteKind, Result, Text};

use super::paragraph::{Paragraph, target};
use super::properties::is_on;
use super::reader::Reader;
use crate::page_numbers::PAGE_NUMBER;

pub struct Field {
    /// `None` once the result has begun.
    code: Option<String>,
    /// Whether the text in it is left out.
    is_mute: bool,
    link: Option<Text>,
}

impl Reader<'_, '_> {
    pub fn field_character(
        &mut self,
        xml: &mut Xml,
        element: Element,
        paragraph: &mut Paragraph,
    ) -> Result<()> {
        match xml.raw_attr("fldCharType") {
            Some("begin") => {
                if let Some(value) = form_value(xml, element)? {
                    self.text(&value, paragraph.look, paragraph);
                }
                self.begin_field("")?;
            }
            Some("separate") => self.begin_field_result(paragraph),
            Some("end") => self.end_field(paragraph),
            _ => {}
        }
        Ok(())
    }

    pub fn begin_field(&mut self, code: &str) -> Result<()> {
        self.pen.fields.push(Field { code: Some(code.into()), is_mute: true, link: None });
        check_nesting(self.pen.fields.len())
    }

    pub fn field_code(&mut self, text: &str) {
        if let Some(Field { code: Some(code), .. }) = self.pen.fields.last_mut() {
            code.push_str(text);
        }
    }

    pub fn begin_field_result(&mut self, paragraph: &mut Paragraph) {
        let Some(mut field) = self.pen.fields.pop() else { return };
        if let Some(code) = field.code.take() {
            field.is_mute = false;
            if !self.is_in_field_code() {
                self.interpret(&code, &mut field, paragraph);
            }
        }
        self.pen.fields.push(field);
        self.follow_links();
    }

    pub fn end_field(&mut self, paragraph: &mut Paragraph) {
        self.begin_field_result(paragraph);
        self.pen.fields.pop();
        self.follow_links();
    }

    /// A field that was never closed must not swallow the rest of the document.
    pub fn end_field_codes(&mut self) {
        self.pen.fields.iter_mut().for_each(|field| field.is_mute = false);
    }

    #[inline]
    pub fn is_in_field_code(&self) -> bool {
        self.pen.fields.iter().any(|field| field.is_mute)
    }

    pub fn is_in_link(&self) -> bool {
        self.pen.link.is_some() || self.pen.fields.iter().any(|field| field.link.is_some())
    }

    /// Of links inside each other, the outermost counts.
    pub fn follow_links(&mut self) {
        let of_field = self.pen.fields.iter().find_map(|field| field.link.as_ref());
        self.pen.line.link_to(self.pen.link.as_ref().or(of_field));
    }

    fn interpret(&mut self, code: &str, field: &mut Field, paragraph: &mut Paragraph) {
        let words = words(code);
        let Some((name, arguments)) = words.split_first() else { return };
        let switch = |name: &str| arguments.iter().position(|word| word.eq_ignore_ascii_case(name));
        let value = |name| arguments.get(switch(name)? + 1).map(String::as_str);
        let first = arguments.first().map(String::as_str);
        match name.to_ascii_uppercase().as_str() {
            "HYPERLINK" => {
                let takes_value = |word: &str| matches!(word, "\\l" | "\\o" | "\\t" | "\\*");
                let is_switch = |word: &str| word.len() == 2 && word.starts_with('\\');
                let address =
                    words.windows(2).find(|pair| !takes_value(&pair[0]) && !is_switch(&pair[1]));
                field.link = target(address.map(|pair| pair[1].as_str()), value("\\l"));
            }
            "NOTEREF" if let Some(note) = first.and_then(|name| self.notes.at_bookmark(name)) => {
                self.add_between(Inline::FootnoteRef(note), paragraph);
                field.is_mute = true;
            }
            "REF" | "PAGEREF" | "NOTEREF" if switch("\\h").is_some() => {
                field.link = target(None, first);
            }
            "PAGE" | "NUMPAGES" | "SECTIONPAGES" if self.margins.are_being_read => {
                self.add_between(Inline::text(PAGE_NUMBER), paragraph);
                field.is_mute = true;
            }
            "SYMBOL" => {
                let number = first.and_then(|number| match number.strip_prefix("0x") {
                    Some(digits) => u32::from_str_radix(digits, 16).ok(),
                    None => number.parse().ok(),
                });
                self.symbol(number, value("\\f").unwrap_or_default(), paragraph.look, paragraph);
                field.is_mute = true;
            }
            "MACROBUTTON" | "GOTOBUTTON" => {
                let shown = arguments.get(1..).unwrap_or_default().join(" ");
                self.text(&shown, paragraph.look, paragraph);
                field.is_mute = !shown.is_empty();
            }
            "EQ" => self.note(NoteKind::Dropped, "equations in the field codes of early Word"),
            "LISTNUM" | "AUTONUM" | "AUTONUMLGL" | "AUTONUMOUT" => {
                self.note(NoteKind::Dropped, "numbers that LISTNUM and AUTONUM fields count");
            }
            _ => {}
        }
        self.has_cross_references |= field.link.as_ref().is_some_and(|link| link.starts_with('#'));
    }
}

/// Splits a code at spaces outside quotation marks. Inside them, a backslash escapes itself and them.
pub fn words(code: &str) -> Vec<String> {
    let (mut words, mut signs) = (Vec::new(), code.chars().peekable());
    while let Some(first) = signs.find(|sign| !sign.is_whitespace()) {
        let mut word = String::new();
        if first == '"' {
            while let Some(sign) = signs.next().filter(|sign| *sign != '"') {
                let escaped = signs.next_if(|next| sign == '\\' && matches!(next, '\\' | '"'));
                word.push(escaped.unwrap_or(sign));
            }
        } else {
            word.push(first);
            word.extend(std::iter::from_fn(|| signs.next_if(|c| !c.is_whitespace() && *c != '"')));
        }
        words.push(word);
    }
    words
}

/// What a form's box or drop-down list shows. These have no result.
fn form_value(xml: &mut Xml, element: Element) -> Result<Option<Text>> {
    let (mut is_box, mut entries) = (false, Vec::new());
    let (mut default, mut chosen) = (0, None);
    while xml.descendant(element)?.is_some() {
        let value = || xml.parse_attr("val").unwrap_or(usize::from(is_on(xml)));
        match xml.name() {
            "checkBox" => is_box = true,
            "default" => default = value(),
            "checked" | "result" => chosen = Some(value()),
            "listEntry" => entries.push(xml.attr("val").unwrap_or_default().into()),
            _ => {}
        }
    }
    if is_box {
        entries = vec!["☐".into(), "☒".into()];
    }
    Ok(entries.into_iter().nth(chosen.unwrap_or(default)))
}
