//! Mends spans where fonts and producers say something other than what the page shows.

use pdfboss_core::Rect;
use pdfboss_text::TextSpan;
use unicode_normalization::char::compose;

use super::lines::span_at;
use super::markers::is_marker;

/// More dots than this are a chart.
const MAX_BULLETS: usize = 200;

pub fn apply(spans: &mut Vec<TextSpan>, dots: &[Rect]) {
    join_accents(spans);
    mend_markers(spans);
    if dots.len() <= MAX_BULLETS {
        write_drawn_bullets(spans, dots);
    }
    for span in spans {
        if !span.logical && !span.glyph_x.is_empty() && span.text.contains('\u{644}') {
            turn_lam_alef(span);
        }
    }
}

/// Browsers draw a list's bullets as shapes.
fn write_drawn_bullets(spans: &mut Vec<TextSpan>, dots: &[Rect]) {
    let mut bullets = Vec::new();
    let mut index = 0;
    for line in spans.chunk_by(is_one_line).take_while(|_| !dots.is_empty()) {
        let TextSpan { x, y, size, .. } = line[0];
        let marks = |dot: &&Rect| {
            (0.3..1.2).contains(&((x - dot.x1) / size))
                && (0.15..0.5).contains(&(((dot.y0 + dot.y1) / 2.0 - y) / size))
                && dot.width() < size * 0.45
        };
        // A shorter line names a point of a figure.
        let has_words = || line.iter().any(|span| span.text.len() > 2);
        if let Some(dot) = dots.iter().find(marks).filter(|_| has_words()) {
            bullets.push((index, span_at("• ".into(), dot.x0, x, y, size)));
        }
        index += line.len();
    }
    for (index, bullet) in bullets.into_iter().rev().take(MAX_BULLETS) {
        spans.insert(index, bullet);
    }
}

fn is_one_line(left: &TextSpan, right: &TextSpan) -> bool {
    (left.y - right.y).abs() < right.size * 0.3 && left.x <= right.x
}

/// One glyph draws lam and alef and names them in reading order, but its line is in drawing order.
fn turn_lam_alef(span: &mut TextSpan) {
    let mut signs: Vec<char> = span.text.chars().collect();
    for (index, places) in span.glyph_x.windows(2).enumerate() {
        if places[0] == places[1]
            && matches!(signs.get(index..index + 2), Some(['\u{644}', 'ا' | 'أ' | 'إ' | 'آ']))
        {
            signs.swap(index, index + 1);
        }
    }
    span.text = signs.into_iter().collect();
}

/// A list marker may touch its text, and a bullet may come from a font that names no characters.
fn mend_markers(spans: &mut [TextSpan]) {
    for line in spans.chunk_by_mut(is_one_line) {
        if let [first, next, ..] = line
            && matches!(first.text.trim(), "\u{FFFD}" | "\u{FFFD}\u{FFFD}")
            && !next.text.contains('\u{FFFD}')
            && (next.x - first.end_x > first.size * 0.25 || next.text.starts_with(' '))
            && !first.font_name.contains("CM")
        {
            (first.text, first.glyph_x) = ("• ".into(), Box::default());
        }
        let mut start = String::new();
        for index in 1..line.len().min(4) {
            if line[index - 1].text.len() > 6 {
                break;
            }
            start.push_str(&line[index - 1].text);
            if is_marker(&start) && line[index].text.starts_with(char::is_uppercase) {
                line[index - 1].text.push(' ');
                break;
            }
        }
    }
}

/// TeX draws "ü" as an accent and then a "u" under it, and "≠" and "↦" in two parts as well.
fn join_accents(spans: &mut [TextSpan]) {
    for index in 1..spans.len() {
        let Ok([before, after]) = spans.get_disjoint_mut([index - 1, index]) else { continue };
        let accent = match before.text.chars().next_back() {
            Some('`') => '\u{300}',
            Some('´') => '\u{301}',
            Some('ˆ') => '\u{302}',
            Some('˜') => '\u{303}',
            Some('¨') => '\u{308}',
            Some('˚') => '\u{30A}',
            Some('ˇ') => '\u{30C}',
            Some('¸') => '\u{327}',
            Some('\u{338}') => '\u{338}',
            Some('↦') if after.text.starts_with('→') => {
                before.text.pop();
                after.text.replace_range(..'→'.len_utf8(), "↦");
                before.glyph_x = Box::default();
                continue;
            }
            _ => continue,
        };
        let Some(letter) = after.text.chars().next() else { continue };
        let overlap = (before.end_x - after.x) / after.size;
        if let Some(joined) = compose(if letter == 'ı' { 'i' } else { letter }, accent)
            && ((0.2..1.0).contains(&overlap) || accent == '\u{338}' && overlap.abs() < 0.2)
        {
            before.text.pop();
            before.glyph_x = Box::default();
            before.end_x = after.x;
            after.text.replace_range(..letter.len_utf8(), joined.encode_utf8(&mut [0; 4]));
        }
    }
}
