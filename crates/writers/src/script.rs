//! Which way text runs, and where its lines may break.

use tp_tree::{Block, CellContent, Inline, walk_blocks, walk_inlines};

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
