//! A line of text with its styles, from the line that pdfboss makes of spans.

use pdfboss_core::Rect;
use pdfboss_output::{self as layout, ReadingOrder, TextSpan};
use tp_tree::Mark;
use unicode_normalization::UnicodeNormalization;

use super::decorate::tag_index;
use super::styled::{Style, Styled};
use super::tables::Grid;

pub enum Piece {
    Line(Line),
    Table(Grid),
}

#[derive(Clone, Default)]
pub struct Line {
    pub content: Styled,
    pub text: String,
    pub x: f32,
    pub end_x: f32,
    pub y: f32,
    pub size: f32,
    /// The spaces that it is indented with, which `x` lies before.
    pub spaces: usize,
    /// The file itself calls it a header or footer.
    pub is_furniture: bool,
}

impl Line {
    /// With `next` after it on the same baseline.
    pub fn joined(mut self, next: Self) -> Self {
        if self.text.is_empty() {
            return next;
        }
        self.content.push_text(" ", &Style::default());
        self.content.append(next.content);
        Self { text: self.content.text(), end_x: next.end_x, ..self }
    }

    pub fn is_code(&self) -> bool {
        self.content.is_all(|style| style.code)
    }

    pub fn is_right_to_left(&self) -> bool {
        let letter = self.text.chars().find(|c| c.is_alphabetic());
        letter.is_some_and(|c| ('\u{590}'..'\u{900}').contains(&c))
    }

    pub fn char_width(&self) -> f32 {
        (self.end_x - self.x) / self.text.chars().count().max(1) as f32
    }
}

/// Spans that are known to stand on one line.
pub fn of_phrase(spans: &[TextSpan], styles: &[Style]) -> Option<Line> {
    // This order takes the spans as they come, and spares the search for columns.
    let blocks = layout::page_layout(spans, ReadingOrder::StructureTree).blocks;
    blocks.into_iter().flat_map(of_block).map(|source| line(&source, styles)).reduce(Line::joined)
}

pub fn of_block(block: layout::Block) -> Vec<layout::Line> {
    match block {
        layout::Block::Heading { lines, .. } | layout::Block::Paragraph { lines, .. } => lines,
        layout::Block::List { items, .. } => {
            items.into_iter().flat_map(|item| item.lines).collect()
        }
        layout::Block::Table { rows, .. } => {
            rows.into_iter().flatten().filter_map(|cell| cell.line).collect()
        }
    }
}

pub fn line(source: &layout::Line, styles: &[Style]) -> Line {
    let mut content = Styled::default();
    let mut open = None;
    let mut clean = String::new();
    let mut after_space = true;
    for inline in &source.inlines {
        for part in inline.text.split_inclusive(|c| tag_index(c).is_some()) {
            let mut style: Style = open.and_then(|i| styles.get(i)).cloned().unwrap_or_default();
            style.marks.set(Mark::Strong, inline.bold && !style.code);
            style.marks.set(Mark::Emphasis, inline.italic && !style.code);
            clean.clear();
            push_searchable(part, &mut clean, &mut after_space);
            push_bridging(&mut content, &clean, &style);
            if let Some(tag) = part.chars().next_back().and_then(tag_index) {
                open = (open != Some(tag)).then_some(tag);
            }
        }
    }
    content.trim();
    let layout::Line { x, end_x, y, size, .. } = *source;
    let signs = source.inlines.iter().flat_map(|inline| inline.text.chars());
    let spaces = signs.take_while(|sign| sign.is_whitespace()).count();
    Line { text: content.text(), content, x, end_x, y, size, spaces, is_furniture: false }
}

/// Adds text; a lone space between two stretches of one style takes that style.
pub fn push_bridging(content: &mut Styled, text: &str, style: &Style) {
    if let [.., (before, _), (_, tp_tree::Inline::Text(space))] = content.0.as_slice()
        && space == " "
        && before == style
        && !text.is_empty()
    {
        content.0.pop();
        content.push_text(" ", style);
    }
    content.push_text(text, style);
}

/// Resolves ligatures and Arabic letter shapes, and leaves one space between words.
fn push_searchable(text: &str, out: &mut String, after_space: &mut bool) {
    for c in text.chars() {
        match c {
            '!'..='~' => out.push(c),
            _ if c.is_whitespace() => {
                if !std::mem::replace(after_space, true) {
                    out.push(' ');
                }
                continue;
            }
            '\u{FB00}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}' | '\u{2F00}'..='\u{2FDF}' => {
                out.extend(c.nfkc().filter(|c| *c != ' '));
            }
            // The bullets of Symbol and Wingdings.
            '\u{F0B7}' | '\u{F0A7}' | '\u{F0D8}' | '\u{F076}' | '\u{F06E}' => out.push('•'),
            _ if c.is_control() || c == '\u{200B}' || tag_index(c).is_some() => continue,
            _ => out.push(c),
        }
        *after_space = false;
    }
}

/// Text that is not in the page's content: a recognised word or a form's value.
pub fn span_at(text: String, x: f32, end_x: f32, y: f32, size: f32) -> TextSpan {
    let (ascent, descent) = (size * 0.8, size * -0.2);
    TextSpan {
        text,
        logical: false,
        x,
        y,
        end_x,
        end_y: y,
        rotate: 0,
        glyph_x: Box::default(),
        size,
        font: String::new(),
        font_name: String::new(),
        page: 0,
        bbox: Rect::new(x, y + descent, end_x, y + ascent),
        ascent,
        descent,
        bold: false,
        italic: false,
        monospace: false,
        serif: false,
        font_family: String::new(),
        font_stretch: None,
        font_weight: None,
        rise: 0.0,
        vertical: false,
        invisible: false,
        color: None,
        underline: false,
        strikethrough: false,
        highlight: false,
        highlight_color: None,
        artifact: None,
        structure: None,
        alt: None,
        lang: None,
        expansion: None,
    }
}
