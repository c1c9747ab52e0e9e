//! Shares a page's width among a table's columns: no word is broken while there is room.
//!
//! Left to themselves, typst lets crowded columns overlap and Word lets them run off the page.

use std::ops::Range;

use tp_tree::{Block, Cell, CellContent, Inline, Slot, walk_blocks, walk_inlines};
use unicode_width::UnicodeWidthChar;

use crate::script::{allows_break, is_right_to_left};

/// All widths are in ems.
pub const PADDING: f32 = 1.0;
/// A longer word is broken, and does not widen its column.
const LONGEST_WORD: f32 = 13.0;
/// Room for bold letters and for errors in measuring.
const SLACK: f32 = 1.09;

#[derive(Clone, Copy)]
pub struct Typeface {
    pub advance: fn(char) -> f32,
    /// The width of each character of code.
    pub code_advance: f32,
}

/// A generous width for a character whose font is not known.
pub fn guessed_advance(c: char) -> f32 {
    match c.width() {
        Some(0) | None => 0.0,
        Some(1) if c.is_lowercase() || is_right_to_left(c) => 0.55,
        Some(1) => 0.75,
        _ => 1.05,
    }
}

/// What a column needs so that no word breaks, and so that no line does.
#[derive(Clone, Copy, Default)]
pub struct Need {
    pub least: f32,
    pub most: f32,
}

impl Need {
    fn widen(&mut self, other: Self) {
        *self = Self { least: self.least.max(other.least), most: self.most.max(other.most) };
    }
}

/// Measures the text of one cell.
#[derive(Default)]
struct Ruler {
    need: Need,
    word: f32,
    line: f32,
}

impl Ruler {
    fn add(&mut self, text: &str, advance: impl Fn(char) -> f32) {
        for c in text.chars() {
            let width = advance(c);
            self.line = if c == '\n' { 0.0 } else { self.line + width };
            self.word = if allows_break(c) { 0.0 } else { self.word + width };
            self.need.widen(Need { least: self.word.max(width), most: self.line });
        }
    }

    fn add_block(&mut self, block: &Block, Typeface { advance, code_advance }: Typeface) {
        match block {
            Block::Code(code) => self.add(&format!("\n    {}", code.text), |_| code_advance),
            Block::Math(latex) => self.add(latex, |_| code_advance),
            Block::Table(_) | Block::List(_) => {
                self.need.widen(Need { least: 9.0, most: self.need.most.max(18.0) })
            }
            _ => {}
        }
        block.for_each_line(&mut |line| {
            self.add("\n", advance);
            walk_inlines(line, &mut |inline| match inline {
                Inline::Text(text) => self.add(text, advance),
                Inline::Code(text) | Inline::Math(text) => self.add(text, |_| code_advance),
                Inline::Image(image) => self.need.widen(Need {
                    least: 4.0,
                    most: image.width.map_or(20.0, |width| width as f32 / 13.0),
                }),
                Inline::SoftBreak => self.add(" ", advance),
                Inline::LineBreak => self.add("\n", advance),
                _ => {}
            });
        });
    }
}

fn need_of(cell: &Cell, typeface: Typeface) -> Need {
    let mut ruler = Ruler::default();
    match &cell.content {
        CellContent::Text(text) => ruler.add(text, typeface.advance),
        CellContent::Blocks(blocks) => {
            walk_blocks(blocks, &mut |block| ruler.add_block(block, typeface))
        }
    }
    // Running text is hard to read in a column that is one word wide.
    let least = ruler
        .need
        .least
        .min(LONGEST_WORD)
        .max(ruler.need.most.sqrt().min(9.0).min(ruler.need.most));
    Need { least: least * SLACK + PADDING, most: ruler.need.most.max(least) * SLACK + PADDING }
}

pub fn needs(grid: &[Vec<Slot<'_>>], typeface: Typeface) -> Vec<Need> {
    let count = grid.iter().map(Vec::len).max().unwrap_or(0);
    let mut needs = vec![Need { least: PADDING + 0.3, most: PADDING + 0.3 }; count];
    for row in grid {
        for (column, slot) in row.iter().enumerate() {
            let Slot::Start(cell) = slot else { continue };
            let span = (cell.colspan as usize).clamp(1, count - column);
            let Need { least, most } = need_of(cell, typeface);
            let share = Need { least: least / span as f32, most: most / span as f32 };
            needs[column..column + span].iter_mut().for_each(|need| need.widen(share));
        }
    }
    needs
}

/// The width below which words break.
pub fn least(needs: &[Need]) -> f32 {
    needs.iter().map(|need| need.least).sum()
}

/// Short columns get all they want, and the long ones share the rest by their lengths.
pub fn widths(needs: &[Need], room: f32) -> Vec<f32> {
    let least = least(needs);
    let most: f32 = needs.iter().map(|need| need.most).sum();
    if most <= room {
        let stretch = if most > room * 0.6 { room / most } else { 1.15 };
        return needs.iter().map(|need| need.most * stretch).collect();
    }
    if least >= room {
        return needs.iter().map(|need| need.least * room / least).collect();
    }
    let at = |level: f32| {
        needs.iter().map(move |need| {
            (level * need.most.sqrt()).clamp(need.least, need.most.max(need.least))
        })
    };
    let (mut low, mut high) = (0.0, room);
    for _ in 0..24 {
        let middle = (low + high) / 2.0;
        *(if at(middle).sum::<f32>() > room { &mut high } else { &mut low }) = middle;
    }
    at(low).collect()
}

/// Cuts the columns into groups that each fit in `room`.
pub fn bands(needs: &[Need], room: f32) -> Vec<Range<usize>> {
    let mut bands: Vec<Range<usize>> = Vec::new();
    let mut used = 0.0;
    for (column, need) in needs.iter().enumerate() {
        used += need.least;
        match bands.last_mut() {
            Some(band) if used <= room => band.end += 1,
            _ => {
                bands.push(column..column + 1);
                used = need.least;
            }
        }
    }
    bands
}
