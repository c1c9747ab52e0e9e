//! Joins the pieces in which kerning leaves a word, so that all later steps have fewer to look at.

use pdfboss_text::TextSpan;

/// In type sizes. Wider gaps part words, and deeper overlaps are accents or a second strike.
const KERNING: std::ops::Range<f32> = -0.15..0.1;
/// The most that justifying a narrow column adds to a space, in type sizes.
const MAX_STRETCH: f32 = 3.0;

pub fn join(spans: &mut Vec<TextSpan>) {
    // Where the last piece of the open word starts, on the page and in its text.
    let mut piece = (0.0, 0);
    spans.dedup_by(|next, word| {
        let (last_x, last_start) = std::mem::replace(&mut piece, (next.x, 0));
        if !is_same_type(word, next) {
            return false;
        }
        let gap = (next.x - word.end_x) / word.size;
        if word.text == " " && (0.0..MAX_STRETCH).contains(&gap) {
            word.end_x = next.x;
        }
        // Some programs strike each piece twice to make it bold.
        let is_repeat = last_start > 0
            && (next.x - last_x).abs() < word.size * 0.1
            && word.text[last_start..] == next.text;
        if is_repeat {
            piece = (last_x, last_start);
            return true;
        }
        let meet =
            |kind: fn(char) -> bool| word.text.ends_with(kind) && next.text.starts_with(kind);
        let joins = KERNING.contains(&gap)
            && (meet(char::is_alphabetic) || meet(|c| c.is_ascii_digit()))
            && next.glyph_x.is_empty();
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
        && a.font == b.font
        && a.artifact == b.artifact
        && [a, b].iter().all(|span| span.rotate == 0 && !span.vertical && !span.logical)
        && a.glyph_x.is_empty()
}
