//! Where a piece of markup inside a line ends.

use std::ops::Range;

/// Looks a bounded way ahead, so that a line of unclosed marks takes linear time.
pub fn nearby(text: &str, closing: &str) -> Option<usize> {
    text[..text.floor_char_boundary(1024)].find(closing)
}

/// The content and the length of the code span that `text` starts with.
pub fn code_span(text: &str) -> (&str, usize) {
    let after = text.trim_start_matches('`');
    let ticks = &text[..text.len() - after.len()];
    nearby(after, ticks).map_or(("", ticks.len()), |end| (&after[..end], end + 2 * ticks.len()))
}

/// For text that starts with `](`: the target, and where the link ends.
pub fn inline_target(text: &str) -> Option<(Range<usize>, usize)> {
    let (range, end) = destination(text, 2)?;
    Some((range, nearby(&text[end..], ")").map_or(end, |closing| end + closing + 1)))
}

/// The target that follows the byte `from`, and where it ends.
pub fn destination(text: &str, from: usize) -> Option<(Range<usize>, usize)> {
    let rest = text[from..].trim_start_matches(' ');
    let start = text.len() - rest.len();
    if let Some(inside) = rest.strip_prefix('<') {
        // A data URI may be of any length. Stopping at the next `<` keeps the time linear.
        let end = start + 1 + inside.find(['<', '>'])?;
        return text[end..].starts_with('>').then_some((start + 1..end, end + 1));
    }
    let mut depth = 0;
    let ends = |c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth < 0 || c.is_ascii_whitespace()
    };
    let end = start + rest.find(ends).unwrap_or(rest.len());
    Some((start..end, end))
}
