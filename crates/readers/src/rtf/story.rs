//! One flow of text: the body, a note, a text box or a header.

use tp_office::docx::{Headings, Type};
use tp_office::flow::{Flow, Marker};
use tp_office::line::Line;
use tp_tree::{Block, Result};

use super::state::Properties;
use super::tables::{OpenTable, RowShape};
use crate::lists::marker_shown_as;
use crate::word::Paragraph;

/// Deeper tables join the one at this depth.
pub const MAX_TABLE_DEPTH: usize = 8;

#[derive(Default)]
pub struct Story {
    pub line: Line,
    pub set: Type,
    pub marker: Option<String>,
    pub headings: Headings,
    /// The content of text boxes, which follows the paragraph that they are anchored in.
    pub boxes: Vec<Block>,
    /// The properties of the last text, for a paragraph that no `\par` ends.
    pub last: Properties,
    /// The outer row's shape and the inner row's, since Word gives one in the midst of the other.
    pub shapes: [RowShape; 2],
    flow: Flow,
    tables: Vec<OpenTable>,
}

impl Story {
    pub fn end_paragraph(&mut self, properties: Properties) -> Result<()> {
        let Properties { role, position, depth, .. } = properties;
        let is_blank = self.line.is_blank();
        if is_blank && !self.line.verbatim && self.boxes.is_empty() {
            self.marker = None;
            return self.enter(depth).map(drop);
        }
        let paragraph = Paragraph {
            role,
            marker: self.marker.take().and_then(|text| marker(text.trim())),
            position,
            set: std::mem::take(&mut self.set),
            content: self.line.finish(),
        };
        self.enter(depth)?;
        let (flow, headings) = match self.tables.last_mut() {
            Some(table) => (&mut table.cell, None),
            None => (&mut self.flow, Some(&mut self.headings)),
        };
        paragraph.add_to(flow, headings);
        self.boxes.drain(..).for_each(|block| flow.attach(block));
        Ok(())
    }

    pub fn end_cell(&mut self, properties: Properties, depth: usize) -> Result<()> {
        self.end_paragraph(Properties { depth, ..properties })?;
        if let Some(table) = self.tables.last_mut() {
            table.end_cell(properties.align);
        }
        Ok(())
    }

    pub fn end_row(&mut self, properties: Properties, depth: usize) -> Result<()> {
        self.end_paragraph(Properties { depth, ..properties })?;
        if let Some(table) = self.tables.last_mut() {
            table.end_row(&self.shapes[usize::from(depth > 1)]);
        }
        Ok(())
    }

    pub fn finish(&mut self) -> Result<Vec<Block>> {
        self.end_paragraph(self.last)?;
        Ok(self.enter(0)?.finish())
    }

    /// The flow inside `depth` tables, which are opened and closed as needed.
    fn enter(&mut self, depth: usize) -> Result<&mut Flow> {
        while self.tables.len() > depth
            && let Some(table) = self.tables.pop()
        {
            for block in table.finish()? {
                self.innermost().push(block);
            }
        }
        self.tables.resize_with(depth, OpenTable::default);
        Ok(self.innermost())
    }

    fn innermost(&mut self) -> &mut Flow {
        self.tables.last_mut().map_or(&mut self.flow, |table| &mut table.cell)
    }
}

/// As in DOCX, only a number with a full stop is one that Markdown can count.
fn marker(text: &str) -> Option<Marker> {
    match marker_shown_as(text) {
        _ if text.is_empty() => None,
        Marker::Number(_) if !text.ends_with('.') => Some(Marker::Label(text.into())),
        marker => Some(marker),
    }
}
