//! Tables with merged or empty cells, which office_oxide gives as loose text.
//!
//! A table is a marked group of boxes ([MS-ODRAW] 2.3.4.36), and its grid follows from their edges.

use office_oxide::ppt::TextRun;
use tp_office::merged_cells::TableBuilder;
use tp_tree::limits::check_table_size;
use tp_tree::{Align, Block, Result};

use super::deck::{self, TEXT_BOX};
use super::order::CHILD_ANCHOR;
use super::text::Texts;
use crate::legacy::number;
use crate::legacy::records::{GROUP, Record};

const MORE_OPTIONS: usize = 0xF122;
const TABLE_OPTION: usize = 0x39F;

struct Cell {
    /// Left, top, right and bottom.
    edges: [i32; 4],
    text: String,
}

pub struct Grid(Vec<Cell>);

/// `None` for a border, which is a shape with no area.
fn cell(shape: Record) -> Option<Cell> {
    let anchor = shape.child(CHILD_ANCHOR)?.body;
    let edges = [0, 4, 8, 12].map(|at| number::<4>(anchor, at).unwrap_or(0) as i32);
    (edges[0] < edges[2] && edges[1] < edges[3]).then(|| {
        let text =
            shape.child(TEXT_BOX).and_then(|text_box| text_box.children().find_map(deck::text));
        Cell { edges, text: letters(&text.unwrap_or_default()).collect() }
    })
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|sign| !sign.is_whitespace())
}

impl Grid {
    pub fn of(group: Record) -> Option<Self> {
        let mut shapes = group.children();
        shapes.next().filter(|_| group.kind == GROUP)?.option(MORE_OPTIONS, TABLE_OPTION)?;
        Some(Self(shapes.filter_map(cell).collect()))
    }

    /// The table, and how many of the first `shapes` it takes, if they are its cells.
    pub fn read(
        &self,
        shapes: &[&TextRun],
        texts: &mut Texts,
    ) -> Result<Option<(Vec<Block>, usize)>> {
        let filled = || self.0.iter().filter(|cell| !cell.text.is_empty());
        let is_same =
            filled().zip(shapes).all(|(cell, shape)| cell.text.chars().eq(letters(&shape.text)));
        if !is_same || !(2..=shapes.len()).contains(&filled().count()) {
            return Ok(None);
        }
        let [columns, rows] = [0, 1].map(|side| {
            let mut starts: Vec<i32> = self.0.iter().map(|cell| cell.edges[side]).collect();
            starts.sort_unstable();
            starts.dedup();
            starts
        });
        check_table_size(rows.len(), columns.len())?;
        let mut shapes = shapes.iter();
        let mut by_corner = rustc_hash::FxHashMap::default();
        for cell in &self.0 {
            let shape = if cell.text.is_empty() { None } else { shapes.next() };
            by_corner.insert((cell.edges[1], cell.edges[0]), (cell.edges[2], shape));
        }
        let mut table = TableBuilder::default();
        let mut spans = vec![1; columns.len()];
        for top in rows {
            let mut column = 0;
            while let Some(left) = columns.get(column) {
                if let Some((right, shape)) = by_corner.get(&(top, *left)) {
                    spans[column] = columns[column..].partition_point(|start| start < right);
                    let blocks = shape.map(|shape| texts.blocks(shape)).unwrap_or_default();
                    table.cell(blocks, spans[column] as u32, Align::Default);
                } else if !table.merge_up() {
                    spans[column] = 1;
                    table.cell(Vec::new(), 1, Align::Default);
                }
                column += spans[column];
            }
            table.end_row(false)?;
        }
        Ok(Some((table.finish(), filled().count())))
    }
}
