//! Tables, as HTML models them: a row lists only the cells that begin in it.

use std::borrow::Cow;

use crate::{Block, Inline, Text};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub caption: Vec<Inline>,
    /// By column. Columns beyond the end of this list are `Align::Default`.
    pub alignments: Vec<Align>,
    /// How many of the first rows are header rows.
    pub header_rows: usize,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    #[default]
    Default,
    Left,
    Center,
    Right,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub content: CellContent,
    pub colspan: u32,
    pub rowspan: u32,
}

// A large sheet has millions of cells, so this size decides its memory.
const _: () = assert!(size_of::<Cell>() <= 32);

#[derive(Clone, Debug, PartialEq)]
pub enum CellContent {
    /// One line of plain text, possibly empty.
    Text(Text),
    Blocks(Box<[Block]>),
}

impl Default for Cell {
    fn default() -> Self {
        Self::text("")
    }
}

impl Cell {
    /// A cell of plain text. Line ends become line breaks.
    pub fn text(text: impl Into<Text>) -> Self {
        let text = text.into();
        if !text.bytes().any(|byte| matches!(byte, b'\n' | b'\r')) {
            return Self { content: CellContent::Text(text), colspan: 1, rowspan: 1 };
        }
        let lines = text.lines().flat_map(|line| line.split('\r'));
        let inlines = lines.flat_map(|line| [Inline::LineBreak, Inline::text(line)]).skip(1);
        Self::from(vec![Block::Paragraph(inlines.collect())])
    }

    /// The content as blocks, whichever way it is held.
    pub fn blocks(&self) -> Cow<'_, [Block]> {
        match &self.content {
            CellContent::Text(text) if text.is_empty() => Cow::Borrowed(&[]),
            CellContent::Text(text) => Cow::Owned(vec![Block::paragraph(text.clone())]),
            CellContent::Blocks(blocks) => Cow::Borrowed(blocks),
        }
    }

    pub fn is_empty(&self) -> bool {
        match &self.content {
            CellContent::Text(text) => text.is_empty(),
            CellContent::Blocks(blocks) => blocks.is_empty(),
        }
    }
}

/// Uses the compact form where the blocks are only plain text.
impl From<Vec<Block>> for Cell {
    fn from(mut blocks: Vec<Block>) -> Self {
        let text = match blocks.as_mut_slice() {
            [] => Some(Text::default()),
            [Block::Paragraph(inlines)] => match inlines.as_mut_slice() {
                [] => Some(Text::default()),
                [Inline::Text(text)] => Some(std::mem::take(text)),
                _ => None,
            },
            _ => None,
        };
        let content = text.map_or_else(|| CellContent::Blocks(blocks.into()), CellContent::Text);
        Self { content, colspan: 1, rowspan: 1 }
    }
}

/// One position in a table's grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot<'a> {
    /// The top left position of a cell.
    Start(&'a Cell),
    /// The leftmost position of a cell that began in a row above.
    Below(&'a Cell),
    /// Covered by a cell further left.
    Beside,
    /// No cell reaches here.
    Vacant,
}

impl Table {
    /// HTML's own bound on a span.
    pub const MAX_COLSPAN: u32 = 1000;

    /// Each row's positions from left to right, up to the last one that a cell covers.
    pub fn grid(&self) -> impl Iterator<Item = Vec<Slot<'_>>> {
        // By column: the slot that a cell from above puts there, and for how many more rows.
        let mut hanging: Vec<(Slot<'_>, u32)> = Vec::new();
        self.rows.iter().map(move |row| {
            let mut slots = Vec::with_capacity(row.len());
            slots.extend(hanging.iter_mut().map(
                |(slot, rows_left)| match rows_left.checked_sub(1) {
                    Some(fewer) => {
                        *rows_left = fewer;
                        *slot
                    }
                    None => Slot::Vacant,
                },
            ));
            let mut column = 0;
            for cell in row {
                while !is_vacant(&slots, column) {
                    column += 1;
                }
                for offset in 0..cell.colspan.clamp(1, Self::MAX_COLSPAN) {
                    if !is_vacant(&slots, column) {
                        break;
                    }
                    let (here, below) = if offset == 0 {
                        (Slot::Start(cell), Slot::Below(cell))
                    } else {
                        (Slot::Beside, Slot::Beside)
                    };
                    put(&mut slots, column, here, Slot::Vacant);
                    if cell.rowspan > 1 {
                        put(&mut hanging, column, (below, cell.rowspan - 1), (Slot::Vacant, 0));
                    }
                    column += 1;
                }
            }
            while matches!(slots.last(), Some(Slot::Vacant)) {
                slots.pop();
            }
            slots
        })
    }

    pub fn has_spans(&self) -> bool {
        self.rows.iter().flatten().any(|cell| cell.colspan > 1 || cell.rowspan > 1)
    }

    pub fn column_count(&self) -> usize {
        let widest = if self.has_spans() {
            self.grid().map(|row| row.len()).max()
        } else {
            self.rows.iter().map(Vec::len).max()
        };
        widest.unwrap_or(0)
    }

    /// Keeps the list no longer than it needs to be.
    pub fn set_alignments(&mut self, mut alignments: Vec<Align>) {
        while alignments.pop_if(|align| *align == Align::Default).is_some() {}
        self.alignments = alignments;
    }

    pub fn alignment(&self, column: usize) -> Align {
        self.alignments.get(column).copied().unwrap_or_default()
    }
}

fn is_vacant(slots: &[Slot<'_>], column: usize) -> bool {
    matches!(slots.get(column), None | Some(Slot::Vacant))
}

fn put<T: Copy>(list: &mut Vec<T>, index: usize, value: T, filler: T) {
    if list.len() <= index {
        list.resize(index + 1, filler);
    }
    list[index] = value;
}
