//! Mends spans where fonts and producers say something other than what the page shows.

use pdfboss_text::TextSpan;
use unicode_normalization::char::compose;

use super::fonts::{Font, Fonts};
use super::paragraphs::is_marker;

/// TeX's symbol font from code 0x20 on, for files that do not say what its codes mean.
const TEX_SYMBOLS: &str = "←→↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝′∞∈∋△▽/↦∀∃¬∅ℜℑ⊤⊥ℵABCDEFGHIJKLMNOPQRSTUVWXYZ∪∩⊎∧∨⊢⊣⌊⌋⌈⌉{}⟨⟩|‖↕⇕\\≀√∐∇∫⊔⊓⊑⊒§†‡¶♣♢♡";

pub fn apply(spans: &mut [TextSpan], fonts: &mut Fonts) {
    join_accents(spans);
    mend_markers(spans);
    let has_bare_codes = spans.iter().any(|span| {
        fonts.named(&span.font_name).is_tex_symbols
            && span.text.contains(|c: char| c.is_ascii_digit() || c.is_ascii_lowercase())
    });
    for span in spans {
        let font = fonts.named(&span.font_name);
        span.bold |= font.is_bold;
        if has_bare_codes {
            name_tex_codes(span, font);
        }
        if !span.logical && !span.glyph_x.is_empty() && span.text.contains('\u{644}') {
            turn_lam_alef(span);
        }
    }
}

fn name_tex_codes(span: &mut TextSpan, font: Font) {
    let sign: fn(char) -> Option<char> = match font {
        Font { is_tex_symbols: true, .. } => {
            |c| TEX_SYMBOLS.chars().nth((c as usize).checked_sub(0x20).filter(|_| c != ' ')?)
        }
        Font { is_tex_italic: true, .. } => |c| ".,/∂".chars().nth(":;=@".find(c)?),
        _ => return,
    };
    span.text = span.text.chars().map(|c| sign(c).filter(|_| c.is_ascii()).unwrap_or(c)).collect();
    span.italic &= font.is_tex_italic;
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
    for line in spans.chunk_by_mut(|a, b| (a.y - b.y).abs() < b.size * 0.3 && a.x <= b.x) {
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

/// TeX draws "ü" as an accent and then a "u" under it.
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
            _ => continue,
        };
        let Some(letter) = after.text.chars().next() else { continue };
        let overlap = (before.end_x - after.x) / after.size;
        if let Some(joined) = compose(if letter == 'ı' { 'i' } else { letter }, accent)
            && (0.2..1.0).contains(&overlap)
        {
            before.text.pop();
            before.glyph_x = Box::default();
            before.end_x = after.x;
            after.text.replace_range(..letter.len_utf8(), joined.encode_utf8(&mut [0; 4]));
        }
    }
}
