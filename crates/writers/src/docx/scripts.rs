//! What Word must be told about text, where other programs find it out: its direction and its script.

use std::ops::Range;

use crate::script::is_right_to_left;

/// Cuts `text` into stretches of one direction, each with whether it runs from right to left.
/// Spaces and punctuation between two directions follow the paragraph's.
pub fn stretches(text: &str, paragraph: bool) -> Vec<(&str, bool)> {
    let mut stretches = Vec::new();
    let mut push = |range: Range<usize>, direction| {
        stretches.extend((!range.is_empty()).then(|| (&text[range], direction)));
    };
    let mut against: Option<Range<usize>> = None;
    let mut done = 0;
    // The end of the text closes a stretch as a letter of the paragraph's direction does.
    let letters = text.char_indices().map(|(at, c)| (at..at + c.len_utf8(), direction(c)));
    for (range, direction) in letters.chain([(text.len()..text.len(), Some(paragraph))]) {
        let is_digit = text[range.clone()].starts_with(|c: char| c.is_ascii_digit());
        if direction == Some(!paragraph) || is_digit && against.is_some() {
            against.get_or_insert(range.clone()).end = range.end;
        } else if direction.is_some()
            && let Some(stretch) = against.take()
        {
            push(done..stretch.start, paragraph);
            done = stretch.end;
            push(stretch, !paragraph);
        }
    }
    push(done..text.len(), paragraph);
    stretches
}

fn direction(c: char) -> Option<bool> {
    if is_right_to_left(c) { Some(true) } else { c.is_alphabetic().then_some(false) }
}

/// The telling scripts seen so far. Word picks fonts and line breaks by language, not by character.
#[derive(Clone, Copy, Default)]
pub struct Scripts {
    kana: bool,
    hangul: bool,
    hebrew: bool,
}

impl Scripts {
    pub fn add(&mut self, text: &str) {
        for c in text.chars() {
            self.kana |= matches!(c, '\u{3041}'..='\u{30FA}');
            self.hangul |= matches!(c, '\u{AC00}'..='\u{D7A3}');
            self.hebrew |= matches!(c, '\u{5D0}'..='\u{5EA}');
        }
    }

    pub fn east_asian(self, declared: Option<&str>) -> &'static str {
        match declared.unwrap_or_default().to_ascii_lowercase().split('-').collect::<Vec<_>>()[..] {
            ["zh", "tw" | "hk" | "hant", ..] => "zh-TW",
            ["zh", ..] => "zh-CN",
            ["ja", ..] => "ja-JP",
            ["ko", ..] => "ko-KR",
            _ if self.kana => "ja-JP",
            _ if self.hangul => "ko-KR",
            _ => "zh-CN",
        }
    }

    pub fn right_to_left(self, declared: Option<&str>) -> &'static str {
        match declared.and_then(|tag| tag.split('-').next()) {
            Some("fa") => "fa-IR",
            Some("ur") => "ur-PK",
            _ if self.hebrew => "he-IL",
            _ => "ar-SA",
        }
    }
}
