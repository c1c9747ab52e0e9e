//! Which way text runs, and which language it is in.

use std::ops::Range;

use tp_tree::{Block, CellContent, Inline, Meta, walk_blocks, walk_inlines};

/// Whether `c` belongs to Hebrew, Arabic or another script that runs from right to left.
pub fn is_right_to_left(c: char) -> bool {
    matches!(c, '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}'
        | '\u{10800}'..='\u{10FFF}' | '\u{1E800}'..='\u{1EFFF}')
}

/// Whether a line can break after `c`: a space, or a script that is written without spaces.
pub fn allows_break(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\n' | '\u{200b}' | '\u{e00}'..'\u{10a0}' | '\u{1780}'..'\u{1800}' | '\u{2e80}'..'\u{d7b0}')
}

/// Letters counted by direction. The majority decides, because the first letter, which browsers
/// go by, turns an Arabic sentence around when it opens with a Latin product name.
#[derive(Clone, Copy, Default)]
pub struct Letters {
    pub right_to_left: usize,
    left_to_right: usize,
}

impl Letters {
    pub fn in_text(text: &str) -> Self {
        let mut letters = Self::default();
        letters.add_text(text);
        letters
    }

    pub fn in_line(line: &[Inline]) -> Self {
        let mut letters = Self::default();
        letters.add_line(line);
        letters
    }

    pub fn in_blocks(blocks: &[Block]) -> Self {
        let mut letters = Self::default();
        walk_blocks(blocks, &mut |block| {
            block.for_each_line(&mut |line| letters.add_line(line));
            let Block::Table(table) = block else { return };
            for cell in table.rows.iter().flatten() {
                if let CellContent::Text(text) = &cell.content {
                    letters.add_text(text);
                }
            }
        });
        letters
    }

    /// `None` where there are no letters to tell by.
    pub fn run_right_to_left(self) -> Option<bool> {
        // Scripts without vowels say the same in fewer letters.
        (self.right_to_left + self.left_to_right > 0)
            .then_some(self.right_to_left * 3 > self.left_to_right * 2)
    }

    fn add_line(&mut self, line: &[Inline]) {
        walk_inlines(line, &mut |inline| {
            if let Inline::Text(text) = inline {
                self.add_text(text);
            }
        });
    }

    fn add_text(&mut self, text: &str) {
        if text.is_ascii() {
            self.left_to_right += text.bytes().filter(u8::is_ascii_alphabetic).count();
            return;
        }
        for letter in text.chars().filter(|c| c.is_alphabetic()) {
            if is_right_to_left(letter) {
                self.right_to_left += 1;
            } else {
                self.left_to_right += 1;
            }
        }
    }
}

/// The document's language, if what it gives has the shape of a language tag.
pub fn language(meta: &Meta) -> Option<String> {
    let tag = meta.language.as_ref()?.trim().replace('_', "-");
    let mut parts = tag.split('-');
    let first = parts.next()?;
    let fits = |part: &str, longest| (2..=longest).contains(&part.len());
    let valid = fits(first, 3)
        && first.bytes().all(|byte| byte.is_ascii_alphabetic())
        && parts.all(|part| fits(part, 8) && part.bytes().all(|byte| byte.is_ascii_alphanumeric()));
    valid.then_some(tag)
}

/// The heading of a table of contents.
pub fn contents_title(meta: &Meta) -> &'static str {
    let language = language(meta).unwrap_or_default().to_ascii_lowercase();
    match language.split('-').next().unwrap_or_default() {
        "ar" => "المحتويات",
        "de" => "Inhalt",
        "es" | "pt" => "Índice",
        "fr" => "Table des matières",
        "he" => "תוכן העניינים",
        "it" => "Indice",
        "ja" => "目次",
        "ko" => "목차",
        "nl" => "Inhoud",
        "pl" => "Spis treści",
        "ru" => "Содержание",
        "zh" => "目录",
        _ => "Contents",
    }
}

/// The day in the document's date, if that is in ISO form.
pub fn day(meta: &Meta) -> Option<jiff::civil::Date> {
    meta.date.as_ref()?.get(..10)?.parse().ok()
}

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
