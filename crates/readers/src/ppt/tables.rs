//! Tables with merged or empty cells, which office_oxide gives as loose text.
//!
//! A table is a marked group of boxes ([MS-ODRAW] 2.3.4.36), and its grid follows from their edges.

use std::io::Cursor;

use office_oxide::cfb::CfbReader;
use office_oxide::ppt::TextRun;
use tp_office::merged_cells::TableBuilder;
use tp_tree::limits::check_table_size;
use tp_tree::{Align, Block, Result};

use super::text;
use crate::legacy::number;

const GROUP: usize = 0xF003;
const CHILD_ANCHOR: usize = 0xF00F;
const TEXT_BOX: usize = 0xF00D;
const MORE_OPTIONS: usize = 0xF122;
const TABLE_OPTION: usize = 0x39F;
const WIDE_TEXT: usize = 4000;
const NARROW_TEXT: usize = 4008;
const MAX_DEPTH: usize = 16;

struct Cell {
    /// Left, top, right and bottom.
    edges: [i32; 4],
    text: String,
}

pub struct Grid(Vec<Cell>);

pub fn grids(bytes: &[u8]) -> Vec<Grid> {
    let stream = CfbReader::new(Cursor::new(bytes))
        .and_then(|mut file| file.open_stream("PowerPoint Document"));
    let mut found = Vec::new();
    find(&stream.unwrap_or_default(), MAX_DEPTH, &mut found);
    found
}

/// Each record's type, whether it holds others, and its body.
fn records(mut rest: &[u8]) -> impl Iterator<Item = (usize, bool, &[u8])> {
    std::iter::from_fn(move || {
        let (header, after) = rest.split_first_chunk::<8>()?;
        let body;
        (body, rest) = after.split_at_checked(number::<4>(header, 4)?)?;
        Some((number::<2>(header, 2)?, header[0] & 0xF == 0xF, body))
    })
}

fn child(body: &[u8], wanted: usize) -> Option<&[u8]> {
    records(body).find(|(kind, ..)| *kind == wanted).map(|(.., body)| body)
}

fn find(body: &[u8], depth_left: usize, found: &mut Vec<Grid>) {
    for (kind, _, body) in records(body).filter(|record| record.1 && depth_left > 0) {
        let mut shapes = records(body).map(|(.., shape)| shape);
        let options =
            shapes.next().filter(|_| kind == GROUP).and_then(|own| child(own, MORE_OPTIONS));
        if options
            .unwrap_or_default()
            .chunks(6)
            .any(|option| number::<2>(option, 0) == Some(TABLE_OPTION))
        {
            found.push(Grid(shapes.filter_map(cell).collect()));
        } else {
            find(body, depth_left - 1, found);
        }
    }
}

/// `None` for a border, which is a shape with no area.
fn cell(shape: &[u8]) -> Option<Cell> {
    let anchor = child(shape, CHILD_ANCHOR)?;
    let edges = [0, 4, 8, 12].map(|at| number::<4>(anchor, at).unwrap_or(0) as i32);
    let text_box = child(shape, TEXT_BOX).unwrap_or_default();
    let text = match child(text_box, WIDE_TEXT) {
        Some(wide) => encoding_rs::UTF_16LE.decode_without_bom_handling(wide).0,
        None => encoding_rs::mem::decode_latin1(child(text_box, NARROW_TEXT).unwrap_or_default()),
    };
    (edges[0] < edges[2] && edges[1] < edges[3])
        .then(|| Cell { edges, text: letters(&text).collect() })
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|sign| !sign.is_whitespace())
}

impl Grid {
    /// The table, and how many of the first `shapes` it takes, if they are its cells.
    pub fn read(&self, shapes: &[&TextRun]) -> Result<Option<(Vec<Block>, usize)>> {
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
                    let blocks = shape.map(|shape| text::blocks(shape)).unwrap_or_default();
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
