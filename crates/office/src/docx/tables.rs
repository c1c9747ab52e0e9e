//! Tables.

use tp_package::{Element, Xml};
use tp_tree::{Align, Block, Mark, NoteKind, Result};

use super::placement::label;
use super::properties::{is_on, twips};
use super::reader::{Reader, Story, StoryKind, revision};
use crate::drawing::plain_text;
use crate::flow::Marker;
use crate::line::prefix;
use crate::merged_cells::TableBuilder;

/// Smaller indents only make up for the margins of cells. In twentieths of a point.
const LEAST_INDENT: i32 = 300;

#[derive(Default)]
struct Table {
    builder: TableBuilder,
    indent: i32,
    /// How many page breaks lie before the end of its first row.
    page: Option<u32>,
}

#[derive(Default)]
struct Row {
    is_header: bool,
    is_hidden: bool,
    change: Option<Mark>,
    /// Page breaks before the row, and the most that any of its cells has reached.
    breaks: (u32, u32),
}

impl Reader<'_, '_> {
    pub fn table(&mut self, xml: &mut Xml, element: Element, story: &mut Story) -> Result<()> {
        self.flush_line(story);
        let mut table = Table::default();
        self.nested(|this| this.rows(xml, element, &mut table))?;
        let blocks = table.builder.finish();
        if !blocks.is_empty() {
            story.flow.align(if table.indent < LEAST_INDENT { 0 } else { table.indent });
            self.mark_page(table.page.unwrap_or(0), story);
            blocks.into_iter().for_each(|block| story.flow.attach(block));
        }
        Ok(())
    }

    fn rows(&mut self, xml: &mut Xml, parent: Element, table: &mut Table) -> Result<()> {
        while let Some(child) = xml.child(parent)? {
            match xml.name() {
                "tr" => {
                    let mut row =
                        Row { breaks: (self.pages.breaks, self.pages.breaks), ..Row::default() };
                    self.cells(xml, child, &mut table.builder, &mut row)?;
                    self.pages.breaks = row.breaks.1;
                    table.page.get_or_insert(row.breaks.1);
                    if !row.is_hidden && (row.change != Some(Mark::Strike) || self.options.review) {
                        table.builder.end_row(row.is_header)?;
                    }
                }
                "tblPr" => {
                    let indent = xml.child_named(child, "tblInd")?.and_then(|_| xml.raw_attr("w"));
                    table.indent = indent.and_then(twips).unwrap_or(0);
                }
                _ => self.wrapper(xml, |this, xml| this.rows(xml, child, table))?,
            }
        }
        Ok(())
    }

    /// Rows and cells may stand in content controls, and bookmarks between them.
    fn wrapper(
        &mut self,
        xml: &mut Xml,
        read: impl FnOnce(&mut Self, &mut Xml) -> Result<()>,
    ) -> Result<()> {
        match xml.name() {
            "sdt" | "sdtContent" | "customXml" => read(self, xml)?,
            "ins" | "moveTo" | "del" | "moveFrom" => {
                self.tracked(revision(xml), |this| read(this, xml))?
            }
            "bookmarkStart" => self.bookmark(xml),
            _ => {}
        }
        Ok(())
    }

    fn cells(
        &mut self,
        xml: &mut Xml,
        parent: Element,
        builder: &mut TableBuilder,
        row: &mut Row,
    ) -> Result<()> {
        while let Some(child) = xml.child(parent)? {
            match xml.name() {
                "tc" if row.is_hidden => {}
                "tc" => {
                    self.pages.breaks = row.breaks.0;
                    match row.change {
                        Some(change) => {
                            self.tracked(change, |this| this.cell(xml, child, builder))?
                        }
                        None => self.cell(xml, child, builder)?,
                    }
                    row.breaks.1 = row.breaks.1.max(self.pages.breaks);
                }
                "trPr" => self.row_properties(xml, child, builder, row)?,
                _ => self.wrapper(xml, |this, xml| this.cells(xml, child, builder, row))?,
            }
        }
        Ok(())
    }

    fn row_properties(
        &mut self,
        xml: &mut Xml,
        element: Element,
        builder: &mut TableBuilder,
        row: &mut Row,
    ) -> Result<()> {
        let mut skipped = 0;
        while xml.child(element)?.is_some() {
            match xml.name() {
                "tblHeader" => row.is_header = is_on(xml),
                "gridBefore" => skipped = xml.parse_attr("val").unwrap_or(0),
                "ins" | "del" => row.change = Some(revision(xml)),
                "hidden" if is_on(xml) && !self.options.hidden => {
                    row.is_hidden = true;
                    self.note(NoteKind::Hidden, "rows");
                }
                _ => {}
            }
        }
        let is_deleted = row.change == Some(Mark::Strike) && !self.options.review;
        if skipped > 0 && !row.is_hidden && !is_deleted {
            builder.cell(Vec::new(), skipped, Align::Default);
        }
        Ok(())
    }

    fn cell(&mut self, xml: &mut Xml, element: Element, builder: &mut TableBuilder) -> Result<()> {
        let (mut story, mut span) = (Story::new(StoryKind::Cell), 1);
        while let Some(child) = xml.child(element)? {
            if xml.name() != "tcPr" {
                self.block(xml, child, &mut story)?;
                continue;
            }
            let (mut joins_up, mut joins_left) = (false, false);
            while xml.child(child)?.is_some() {
                match xml.name() {
                    "cellDel" if !self.options.review => {
                        return self.tracked(Mark::Strike, |_| Ok(()));
                    }
                    "gridSpan" => span = xml.parse_attr("val").unwrap_or(1),
                    "vMerge" | "vmerge" => joins_up = xml.raw_attr("val") != Some("restart"),
                    "hMerge" | "hmerge" => joins_left = xml.raw_attr("val") != Some("restart"),
                    _ => {}
                }
            }
            if joins_left && builder.merge_left() || joins_up && builder.merge_up() {
                let covered = plain_text(xml, element)?;
                match covered.is_empty() {
                    true => {}
                    false if self.options.hidden => {
                        builder.add_to_merged(Block::paragraph(covered))
                    }
                    false => self.note(NoteKind::Hidden, "text under a merged cell"),
                }
                return Ok(());
            }
        }
        let align = story.align.unwrap_or_default();
        let mut blocks = self.end_story(story);
        unlist_lone_number(&mut blocks);
        builder.cell(blocks, span, align);
        Ok(())
    }
}

/// One numbered paragraph in a cell counts with those in other cells. It is no list of its own.
fn unlist_lone_number(blocks: &mut Vec<Block>) {
    if let [Block::List(list)] = blocks.as_mut_slice()
        && let [item] = list.items.as_mut_slice()
        && let Some(number) = item.label.clone().or_else(|| label(&Marker::Number(list.start?)))
        && let [Block::Paragraph(line)] = item.blocks.as_mut_slice()
    {
        prefix(line, Some(number));
        *blocks = std::mem::take(&mut item.blocks);
    }
}
