//! What a document is made of while its pages are joined, and the blocks that it becomes.

use tp_office::flow::{Flow, Position};
use tp_tree::{Block, Boundary, Inline, Mark};

use super::paragraphs::Paragraph;
use crate::pdf::styled::Styled;
use crate::pdf::tables::Grid;

pub enum Part {
    Paragraph(Paragraph),
    Table(Grid),
    Page(u32),
    Ready(Block),
}

impl Part {
    pub fn contents(&mut self) -> Vec<&mut Styled> {
        match self {
            Self::Paragraph(paragraph) => vec![&mut paragraph.content],
            Self::Table(grid) => {
                grid.rows.iter_mut().flatten().map(|cell| &mut cell.line.content).collect()
            }
            _ => Vec::new(),
        }
    }
}

pub fn into_blocks(parts: Vec<Part>) -> Vec<Block> {
    let (mut flow, mut indents) = (Flow::default(), Vec::<f32>::new());
    // Where the lines of the open list item begin, after its first.
    let mut item_text = None;
    for part in parts {
        let block = match part {
            Part::Paragraph(paragraph)
                if paragraph.code.is_none() && paragraph.content.0.is_empty() =>
            {
                continue;
            }
            Part::Paragraph(Paragraph { code: Some(code), .. }) => Block::code("", code),
            Part::Paragraph(Paragraph { heading: Some(level), mut content, .. }) => {
                for (_, inline) in content.0.iter_mut().filter(|run| run.1 == Inline::LineBreak) {
                    *inline = Inline::text(" ");
                }
                let content = content.without(Mark::Strong).without(Mark::Emphasis).into_inlines();
                Block::Heading { level, content }
            }
            Part::Paragraph(Paragraph { marker: Some(marker), content, x, size, hang, .. }) => {
                // An item far to the right opens the next column.
                if indents.last().is_some_and(|open| x - size * 8.0 > *open) {
                    indents.clear();
                }
                while indents.pop_if(|open| *open > x - size * 0.8).is_some() {}
                let position = Position::level(indents.len().min(8) as u8);
                indents.push(x);
                item_text = hang.filter(|hang| *hang > x + size * 0.5);
                flow.item(position, marker, Block::Paragraph(content.into_inlines()));
                continue;
            }
            Part::Paragraph(paragraph) if item_text.is_some_and(|x| paragraph.is_flush_with(x)) => {
                flow.attach(Block::Paragraph(paragraph.content.into_inlines()));
                continue;
            }
            Part::Paragraph(paragraph) => Block::Paragraph(paragraph.content.into_inlines()),
            Part::Table(grid) => grid.into_block(),
            Part::Page(number) => Block::Boundary(Boundary::Page(number)),
            Part::Ready(block) => block,
        };
        indents.clear();
        item_text = None;
        flow.push(block);
    }
    flow.finish()
}
