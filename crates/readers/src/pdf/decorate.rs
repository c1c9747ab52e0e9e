//! Carries links, scripts and code type through layout, which keeps only bold and italic.
//!
//! Such text is wrapped in a pair of unassigned characters that number its style. They have no
//! direction, and both are the same, so reordering a right-to-left line does them no harm.

use pdfboss_core::Rect;
use pdfboss_text::TextSpan;
use tp_tree::{Mark, Text};

use super::styled::Style;

const TAGS: std::ops::Range<u32> = 0xE0200..0xE1000;

/// The index of the style that `c` switches on or off.
pub fn tag_index(c: char) -> Option<usize> {
    TAGS.contains(&(c as u32)).then(|| (c as u32 - TAGS.start) as usize)
}

pub fn mark(spans: &mut [TextSpan], links: &[(Rect, Text)]) -> Vec<Style> {
    let scripts = scripts(spans);
    let mut styles = Vec::new();
    for (span, script) in spans.iter_mut().zip(scripts) {
        let mut style = Style { code: span.monospace, ..Style::default() };
        style.marks.set(Mark::Strike, span.strikethrough);
        script.into_iter().for_each(|mark| style.marks.set(mark, true));
        let level = span.y + span.size * 0.3;
        let over = links.iter().filter(|(area, _)| {
            (area.y0..area.y1).contains(&level) && area.x0 < span.end_x && area.x1 > span.x
        });
        let over: Vec<_> = over.collect();
        if (!over.is_empty() || style != Style::default()) && !span.text.trim().is_empty() {
            wrap(span, &style, &over, &mut styles);
        }
    }
    styles
}

/// Tags the span word by word, since a link may cover only some of it.
fn wrap(span: &mut TextSpan, base: &Style, links: &[&(Rect, Text)], styles: &mut Vec<Style>) {
    let scale = (span.end_x - span.x) / span.text.chars().map(rough_width).sum::<f32>();
    let mut parts: Vec<(Style, String)> = Vec::new();
    let mut x = span.x;
    for word in span.text.split_inclusive(' ') {
        let width = word.chars().map(rough_width).sum::<f32>() * scale;
        let link = links.iter().find(|(area, _)| {
            area.x1.min(x + width) - area.x0.max(x) > width.min(area.width()) * 0.5
        });
        let style = Style { link: link.map(|(_, target)| target.clone()), ..base.clone() };
        x += width;
        match parts.last_mut() {
            Some((last, text)) if *last == style => text.push_str(word),
            _ => parts.push((style, word.into())),
        }
    }
    let mut tagged = String::with_capacity(span.text.len() + 8);
    for (style, text) in parts {
        let index = styles.iter().position(|known| *known == style).unwrap_or_else(|| {
            styles.push(style);
            styles.len() - 1
        });
        let tag = TAGS.clone().nth(index).and_then(char::from_u32);
        let (before, rest) = text.split_at(text.len() - text.trim_start().len());
        let (words, after) = rest.split_at(rest.trim_end().len());
        tagged.push_str(before);
        tagged.extend(tag.into_iter().chain(words.chars()).chain(tag).chain(after.chars()));
    }
    let mut positions = span.glyph_x.iter().copied().peekable();
    let position = |c| match tag_index(c) {
        Some(_) => positions.peek().copied().unwrap_or(span.end_x),
        None => positions.next().unwrap_or(span.x),
    };
    span.glyph_x = tagged.chars().map(position).collect();
    span.text = tagged;
}

fn rough_width(c: char) -> f32 {
    match c {
        ' ' | 'i' | 'j' | 'l' | 't' | 'f' | 'r' | 'I' | '.' | ',' | ':' | '/' | '(' | ')' => 0.3,
        'm' | 'w' | 'M' | 'W' | '@' => 0.8,
        'A'..='Z' => 0.68,
        '\u{2E80}'.. => 1.0,
        _ => 0.52,
    }
}

/// Smaller type set above or below the baseline of the text that it touches.
fn scripts(spans: &[TextSpan]) -> Vec<Option<Mark>> {
    let script_of = |span: &TextSpan, base: &TextSpan, gap: f32| {
        let rise = (span.y - base.y) / base.size;
        let fits = span.rotate == 0 && span.size < base.size * 0.87 && gap.abs() < base.size * 0.6;
        match rise {
            0.15..0.65 if fits => Some(Mark::Superscript),
            -0.45..-0.06 if fits => Some(Mark::Subscript),
            _ => None,
        }
    };
    let mut base: Option<&TextSpan> = None;
    let mut end_x = 0.0;
    let script = |(index, span): (usize, _)| {
        let span: &TextSpan = span;
        let script = base.and_then(|base| script_of(span, base, span.x - end_x)).or_else(|| {
            // A note's number comes before its text.
            let next = spans.get(index + 1).filter(|_| span.text.len() <= 3)?;
            script_of(span, next, next.x - span.end_x).filter(|mark| *mark == Mark::Superscript)
        });
        end_x = span.end_x;
        if script.is_none() && !span.text.trim().is_empty() {
            base = spans.get(index);
        }
        script
    };
    spans.iter().enumerate().map(script).collect()
}
