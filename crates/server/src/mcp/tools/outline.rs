//! A long document's headings, with their numbers and sizes.

use tp_library::parts::clip;
use tp_library::text::Outline;

const TITLE_BYTES: usize = 80;

/// A line for each heading down to `level`, after the first `skipped`. Each comes with its index.
fn lines(outline: &Outline, level: u8, skipped: usize) -> impl Iterator<Item = (usize, String)> {
    let sections = outline.sections.iter().enumerate().skip(skipped);
    sections.filter(move |(_, section)| section.level <= level).map(|(index, section)| {
        let (marks, title) = ("#".repeat(section.level.into()), clip(&section.title, TITLE_BYTES));
        let place = outline.place_at(section.range.start);
        let place = place.map(|place| format!(", {}", clip(&place.name, TITLE_BYTES)));
        let size = section.range.len();
        (index, format!("\n[{}] {marks} {title} ({size}{})", index + 1, place.unwrap_or_default()))
    })
}

/// The lines that fit, and the index of the first that does not.
fn fitted(lines: impl Iterator<Item = (usize, String)>, room: usize) -> (String, Option<usize>) {
    let mut text = String::new();
    for (index, line) in lines {
        if text.len() + line.len() > room {
            return (text, Some(index));
        }
        text += &line;
    }
    (text, None)
}

const KEY: &str = "Outline: [section number] heading (bytes)";

/// As many levels as fit.
pub fn summary(outline: &Outline, room: usize) -> String {
    let mut text = match (outline.places.first(), outline.places.last()) {
        (Some(first), Some(last)) => format!(
            "It runs from {} to {}. ",
            clip(&first.name, TITLE_BYTES),
            clip(&last.name, TITLE_BYTES)
        ),
        _ => String::new(),
    };
    let levels = || outline.sections.iter().map(|section| section.level);
    let (Some(top), Some(deepest)) = (levels().min(), levels().max()) else {
        return text + "It has no headings.";
    };
    let down_to = |level| fitted(lines(outline, level, 0), room);
    // A title alone is no outline.
    let least = top + u8::from(levels().filter(|level| *level == top).count() == 1);
    let level = (least..=deepest).rev().find(|level| down_to(*level).1.is_none()).unwrap_or(least);
    let (shown, rest) = down_to(level);
    text.extend([KEY, &shown]);
    if level < deepest || rest.is_some() {
        let count = outline.sections.len();
        text += &format!("\nFor all {count} headings, give cursor \"outline\".");
    }
    text
}

/// Every heading after the first `skipped`, and where the next page starts.
pub fn page(outline: &Outline, skipped: usize, room: usize) -> (String, Option<usize>) {
    let (shown, rest) = fitted(lines(outline, u8::MAX, skipped), room);
    (format!("{KEY}{shown}"), rest)
}
