//! Paragraphs. Word has no nested blocks, so nesting becomes each paragraph's style and indent.

use tp_tree::{Align, Inline};

use super::runs::Format;
use super::styles::Style;
use super::writer::Writer;
use crate::script::Letters;
use crate::xml::put;

/// One level of indent, in twentieths of a point like all lengths here.
pub const STEP: u32 = 425;

/// What the blocks around a paragraph make of it.
#[derive(Clone, Copy)]
pub struct Scope {
    pub style: Style,
    /// Of the page's text or of the cell.
    pub width: u32,
    pub indent: u32,
    /// How many lists, quotations and tables stand around it.
    pub lists: u8,
    pub quotes: u8,
    pub tables: u8,
    pub is_tight: bool,
    pub keep_with_next: bool,
    pub align: Align,
    pub right_to_left: bool,
}

impl Scope {
    pub fn new(width: u32, right_to_left: bool) -> Self {
        Self {
            style: Style::Body,
            width,
            indent: 0,
            lists: 0,
            quotes: 0,
            tables: 0,
            is_tight: false,
            keep_with_next: false,
            align: Align::Default,
            right_to_left,
        }
    }

    pub fn styled(self, style: Style) -> Self {
        Self { style, is_tight: false, ..self }
    }

    /// However deep the nesting, some room is left for text.
    pub fn indented(self, by: u32) -> Self {
        Self { indent: (self.indent + by).min(self.width * 2 / 3), ..self }
    }

    pub fn room(self) -> u32 {
        self.width - self.indent
    }
}

/// What stands before a paragraph's text.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Marker {
    pub number: Option<Number>,
    pub checked: Option<bool>,
    pub is_footnote: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Number {
    pub id: u32,
    pub level: u8,
    /// The room for the number.
    pub hanging: u32,
}

impl<'a> Writer<'a> {
    pub fn paragraph(&mut self, line: &'a [Inline], scope: Scope) {
        self.open_line(line, scope);
        self.inlines(line, Format::default());
        self.out.push_str("</w:p>");
    }

    pub fn plain_paragraph(&mut self, text: &str, scope: Scope) {
        let right_to_left = self.direction(scope, || Letters::in_text(text));
        self.open_paragraph(Scope { right_to_left, ..scope }, None);
        self.text(text, Format::default());
        self.out.push_str("</w:p>");
    }

    pub fn open_line(&mut self, line: &[Inline], scope: Scope) {
        let right_to_left = self.direction(scope, || Letters::in_line(line));
        self.open_paragraph(Scope { right_to_left, ..scope }, None);
    }

    /// `style_id` replaces the id of the scope's style.
    pub fn open_paragraph(&mut self, scope: Scope, style_id: Option<&str>) {
        let marker = std::mem::take(&mut self.marker);
        let out = &mut self.out;
        out.extend([
            "<w:p><w:pPr><w:pStyle w:val=\"",
            style_id.unwrap_or_else(|| self.styles.id(scope.style)),
            "\"/>",
        ]);
        if scope.keep_with_next {
            out.push_str("<w:keepNext/>");
        }
        if let Some(Number { id, level, .. }) = marker.number {
            put!(out, "<w:numPr><w:ilvl w:val=\"{level}\"/><w:numId w:val=\"{id}\"/></w:numPr>");
        }
        if scope.right_to_left {
            out.push_str("<w:bidi/>");
        }
        // A table has no space of its own below it.
        if std::mem::take(&mut self.after_table) && !matches!(scope.style, Style::Heading(_)) {
            out.push_str("<w:spacing w:before=\"240\"/>");
        }
        let left = scope.indent;
        match marker.number {
            // The numbering says the same, and then Word's buttons can change the level.
            Some(Number { level, hanging: STEP, .. }) if left == STEP * u32::from(level + 1) => {}
            Some(Number { hanging, .. }) => {
                put!(out, "<w:ind w:left=\"{left}\" w:hanging=\"{}\"/>", hanging.min(left));
            }
            None if left > scope.style.indent() => put!(out, "<w:ind w:left=\"{left}\"/>"),
            None => {}
        }
        if scope.is_tight {
            out.push_str("<w:contextualSpacing/>");
        }
        // In a right-to-left paragraph, Word's "left" is the right.
        out.push_str(match (scope.align, scope.right_to_left) {
            (Align::Default, _) => "",
            (Align::Center, _) => "<w:jc w:val=\"center\"/>",
            (Align::Left, false) | (Align::Right, true) => "<w:jc w:val=\"left\"/>",
            (Align::Right, false) | (Align::Left, true) => "<w:jc w:val=\"right\"/>",
        });
        out.push_str("</w:pPr>");
        self.right_to_left = scope.right_to_left;
        self.room = scope.room();
        if marker.is_footnote {
            self.footnote_mark("<w:footnoteRef/>");
            self.text(" ", Format::default());
        }
        if let Some(checked) = marker.checked {
            self.checkbox(checked);
        }
    }

    /// Gives a waiting marker a paragraph of its own, before something that cannot carry it.
    pub fn flush_marker(&mut self, scope: Scope) {
        if self.marker != Marker::default() {
            self.plain_paragraph("", scope);
        }
    }

    fn checkbox(&mut self, checked: bool) {
        let (value, sign) = if checked { (1, '☒') } else { (0, '☐') };
        put!(
            self.out,
            "<w:sdt><w:sdtPr><w14:checkbox><w14:checked w14:val=\"{value}\"/>\
             <w14:checkedState w14:val=\"2612\" w14:font=\"MS Gothic\"/>\
             <w14:uncheckedState w14:val=\"2610\" w14:font=\"MS Gothic\"/></w14:checkbox></w:sdtPr>\
             <w:sdtContent><w:r><w:rPr><w:rFonts w:ascii=\"MS Gothic\" w:eastAsia=\"MS Gothic\" \
             w:hAnsi=\"MS Gothic\" w:hint=\"eastAsia\"/></w:rPr><w:t>{sign}</w:t></w:r>\
             </w:sdtContent></w:sdt><w:r><w:tab/></w:r>"
        );
    }
}
