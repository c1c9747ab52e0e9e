//! Makes spans follow the words, whichever way a program has spaced their letters.

use pdfboss_core::Rect;
use pdfboss_text::TextSpan;

/// In type sizes. Wider gaps part words, and deeper overlaps are accents or a second strike.
const KERNING: std::ops::Range<f32> = -0.15..0.1;
/// What justifying a narrow column adds to a space, which would then pass for a gap between cells.
const STRETCH: std::ops::Range<f32> = 0.5..3.0;
/// No Latin letter or digit is as wide.
const MAX_ADVANCE: f32 = 1.6;

/// A row of one-sign cells may be written as one word with very wide letter spacing.
pub fn split_spread(spans: &mut Vec<TextSpan>) {
    let advance = |span: &TextSpan| (span.end_x - span.x) / span.text.len() as f32;
    let is_spread = |span: &TextSpan| {
        advance(span) > span.size * MAX_ADVANCE
            && span.size > 4.0
            && !span.logical
            && span.text.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    if !spans.iter().any(is_spread) {
        return;
    }
    for mut span in std::mem::take(spans) {
        if !is_spread(&span) {
            spans.push(span);
            continue;
        }
        let advance = advance(&span);
        for (index, sign) in std::mem::take(&mut span.text).char_indices() {
            let x = span.x + advance * index as f32;
            let (text, end_x) = (sign.into(), x + span.size * 0.6);
            let bbox = Rect { x0: x, x1: end_x, ..span.bbox };
            spans.push(TextSpan { text, x, end_x, bbox, ..span.clone() });
        }
    }
}

/// Joins the pieces in which kerning leaves a word, so that all later steps have fewer to look at.
pub fn join(spans: &mut Vec<TextSpan>) {
    // Where the last piece of the open word starts, on the page and in its text.
    let mut piece = (spans.first().map_or(0.0, |span| span.x), 0);
    spans.dedup_by(|next, word| {
        let (last_x, last_start) = std::mem::replace(&mut piece, (next.x, 0));
        if !is_same_type(word, next) {
            return false;
        }
        let gap = (next.x - word.end_x) / word.size;
        if STRETCH.contains(&gap)
            && word.text.ends_with(' ')
            && next.text.starts_with(char::is_lowercase)
        {
            word.end_x = next.x;
        }
        // Some programs strike each piece twice to make it bold.
        let reach = (word.size * 0.1).min((next.end_x - next.x) / 2.0);
        let is_repeat = (next.x - last_x).abs() < reach && word.text[last_start..] == next.text;
        if is_repeat {
            piece = (last_x, last_start);
            return true;
        }
        let meet =
            |kind: fn(char) -> bool| word.text.ends_with(kind) && next.text.starts_with(kind);
        let joins = KERNING.contains(&gap)
            && next.glyph_x.is_empty()
            && (meet(char::is_alphabetic) || meet(|c| c.is_ascii_digit()));
        if joins {
            piece.1 = word.text.len();
            word.text.push_str(&next.text);
            (word.end_x, word.bbox) = (next.end_x, word.bbox.union(next.bbox));
        }
        joins
    });
}

/// The colour numbers the writing, so this holds only within one text object.
fn is_same_type(a: &TextSpan, b: &TextSpan) -> bool {
    (a.y, a.size, a.color, a.strikethrough) == (b.y, b.size, b.color, b.strikethrough)
        && [a, b].iter().all(|span| span.rotate == 0 && !span.vertical && !span.logical)
        && a.glyph_x.is_empty()
        && a.font == b.font
        && a.artifact == b.artifact
}
