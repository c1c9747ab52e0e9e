//! The text of one shape.

use office_oxide::ppt::{CharFormat, TextRun, TextType};
use tp_office::flow::{Flow, Marker, Position};
use tp_office::line::{Line, unwrap_mark};
use tp_office::symbols::SymbolFont;
use tp_tree::{Block, Inline, Mark, Marks, Text};

pub fn heading(shape: &TextRun) -> Option<Block> {
    let (_, mut content) = paragraphs(shape, true).pop()?;
    unwrap_mark(&mut content, Mark::Strong);
    unwrap_mark(&mut content, Mark::Emphasis);
    let level = if shape.text_type == TextType::CenterTitle { 1 } else { 2 };
    Some(Block::Heading { level, content })
}

/// A body placeholder is a list, as slide masters make it.
pub fn blocks(shape: &TextRun) -> Vec<Block> {
    let is_body =
        matches!(shape.text_type, TextType::Body | TextType::HalfBody | TextType::QuarterBody);
    let mut flow = Flow::default();
    for (level, content) in paragraphs(shape, false) {
        match is_body {
            true => flow.item(Position::level(level), Marker::Bullet, Block::Paragraph(content)),
            false => flow.attach(Block::Paragraph(content)),
        }
    }
    flow.finish()
}

/// Each with its outline level. Formats are given for ranges of characters, in order.
fn paragraphs(shape: &TextRun, is_one_line: bool) -> Vec<(u8, Vec<Inline>)> {
    let (mut paragraphs, mut line, mut level) = (Vec::new(), Line::default(), 0);
    let mut formats = shape.char_formats.iter().map(|span| (span, marks(&span.format))).peekable();
    let mut levels = shape.para_formats.iter().peekable();
    let mut links = shape.link_ranges.iter().peekable();
    let mut run = (String::new(), Marks::NONE, None);
    for (at, sign) in shape.text.chars().chain(['\r']).enumerate() {
        while formats.next_if(|(span, _)| span.end <= at).is_some()
            || levels.next_if(|span| span.end <= at).is_some()
            || links.next_if(|span| span.end <= at).is_some()
        {}
        let (format, marks) = match formats.peek() {
            Some((span, marks)) if span.start <= at => (Some(&span.format), *marks),
            _ => (None, Marks::NONE),
        };
        let link = links
            .peek()
            .filter(|span| span.start <= at)
            .map(|span| &span.url)
            .or(shape.hyperlink.as_ref());
        if sign.is_control() || (marks, link) != (run.1, run.2) {
            line.link_to(run.2.map(Text::from).as_ref());
            line.text(&run.0, run.1);
            run.0.clear();
            (run.1, run.2) = (marks, link);
        }
        match sign {
            '\r' | '\n' if !is_one_line => paragraphs.push((level, line.finish())),
            '\u{B}' if !is_one_line => line.line_break(),
            _ if sign.is_control() => line.text("\t", marks),
            _ => {
                level = levels.peek().and_then(|span| span.format.indent_level).unwrap_or(0).min(8)
                    as u8;
                run.0.push(symbol(sign, format).unwrap_or(sign));
            }
        }
    }
    paragraphs.push((level, line.finish()));
    paragraphs.retain(|(_, content)| !content.is_empty());
    paragraphs
}

fn symbol(sign: char, format: Option<&CharFormat>) -> Option<char> {
    let font = format.filter(|_| ('\u{F000}'..='\u{F0FF}').contains(&sign))?.typeface.as_deref()?;
    SymbolFont::named(font)?.translate(sign)
}

fn marks(format: &CharFormat) -> Marks {
    let mut marks = Marks::NONE;
    marks.set(Mark::Strong, format.bold == Some(true));
    marks.set(Mark::Emphasis, format.italic == Some(true));
    marks.set(Mark::Underline, format.underline == Some(true));
    marks.set(Mark::Superscript, format.position.is_some_and(|rise| rise > 0));
    marks.set(Mark::Subscript, format.position.is_some_and(|rise| rise < 0));
    marks
}
