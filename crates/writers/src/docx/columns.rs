//! Column widths, chosen as a browser chooses them: no word is broken while there is room, and
//! what is left goes to the columns with the most text.

use std::ops::Range;

use tp_tree::{Block, Cell, CellContent, Inline, Slot, Table, plain_text, walk_blocks};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The margins of a cell, both together.
pub const PADDING: u32 = 200;

/// A generous guess at one character, in the usual and in the small size.
const CHARACTER: u32 = 112;
const SMALL_CHARACTER: u32 = 88;

/// In characters. Longer words, such as addresses, may break.
const LONGEST_WORD: usize = 22;
const LONGEST_LINE: usize = 70;

#[derive(Clone, Copy)]
pub struct Need {
    word: usize,
    line: usize,
}

pub struct Layout {
    pub widths: Vec<u32>,
    pub is_small: bool,
}

/// Whether words would break even in the small size.
pub fn overflows(table: &Table, room: u32) -> bool {
    let columns = table.rows.iter().map(Vec::len).max().unwrap_or(0);
    columns > 4 && least(&needs(table), SMALL_CHARACTER) > room.into()
}

pub fn needs(table: &Table) -> Vec<Need> {
    let mut needs = vec![Need::NONE; table.column_count()];
    for slots in table.grid() {
        for (column, slot) in slots.iter().enumerate() {
            let Slot::Start(cell) = slot else { continue };
            let Need { word, line } = Need::of(cell);
            let span = cell.colspan.max(1) as usize;
            for need in needs.iter_mut().skip(column).take(span) {
                need.word = need.word.max(word / span);
                need.line = need.line.max(line / span);
            }
        }
    }
    needs
}

/// Word holds 63 columns at most. A wider table is cut into bands that fit the page.
pub fn bands(needs: &[Need], room: u32) -> Vec<Range<usize>> {
    const MAX_COLUMNS: usize = 63;
    let mut bands = Vec::new();
    let mut start = 0;
    if needs.len() > MAX_COLUMNS {
        for end in 1..needs.len() {
            if end - start == MAX_COLUMNS
                || least(&needs[start..=end], SMALL_CHARACTER) > room.into()
            {
                bands.push(start..end);
                start = end;
            }
        }
    }
    bands.push(start..needs.len());
    bands
}

pub fn layout(needs: &[Need], room: u32) -> Layout {
    let room = u64::from(room);
    let is_small = least(needs, CHARACTER) > room;
    let character = if is_small { SMALL_CHARACTER } else { CHARACTER };
    let least = least(needs, character);
    let most: u64 = needs.iter().map(|need| width(need.line, character)).sum();
    let widths = needs.iter().map(|need| {
        let (word, line) = (width(need.word, character), width(need.line, character));
        let share = if most <= room {
            line * room / most
        } else if least >= room {
            word * room / least
        } else {
            word + (line - word) * (room - least) / (most - least)
        };
        (share as u32).max(PADDING + 20)
    });
    Layout { widths: widths.collect(), is_small }
}

fn least(needs: &[Need], character: u32) -> u64 {
    needs.iter().map(|need| width(need.word, character)).sum()
}

fn width(characters: usize, character: u32) -> u64 {
    characters as u64 * u64::from(character) + u64::from(PADDING)
}

impl Need {
    const NONE: Self = Self { word: 2, line: 2 };

    fn of(cell: &Cell) -> Self {
        let mut need = Self::NONE;
        match &cell.content {
            CellContent::Text(text) => need.add(text),
            CellContent::Blocks(blocks) => walk_blocks(blocks, &mut |block| match block {
                Block::Code(code) => code.text.lines().for_each(|line| need.add(line)),
                Block::Math(_) | Block::Table(_) | Block::List(_) => need.reserve(14),
                _ => block.for_each_line(&mut |line| {
                    if line.iter().any(|inline| matches!(inline, Inline::Image(_))) {
                        need.reserve(10);
                    }
                    let lines = line.split(|inline| *inline == Inline::LineBreak);
                    lines.for_each(|line| need.add(&plain_text(line)));
                }),
            }),
        }
        need
    }

    /// For content that is not measured.
    fn reserve(&mut self, characters: usize) {
        self.word = self.word.max(characters);
        self.line = self.line.max(characters * 3);
    }

    fn add(&mut self, text: &str) {
        // A line may break at any East Asian character, but two to a line read badly.
        let is_wide = |c: char| c.width() == Some(2);
        let words = text.split(|c: char| c == ' ' || is_wide(c)).map(UnicodeWidthStr::width);
        let line = text.width().min(LONGEST_LINE);
        self.word = self.word.max(words.fold(line.min(8), usize::max).min(LONGEST_WORD));
        self.line = self.line.max(line).max(self.word);
    }
}
