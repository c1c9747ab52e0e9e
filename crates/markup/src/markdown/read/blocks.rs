//! Blocks.

use comrak::Node;
use comrak::nodes::{
    ListDelimType, ListType, NodeCallout, NodeList, NodeTable, NodeValue, TableAlignment,
};
use tp_tree::limits::check_table_size;
use tp_tree::{
    Align, Block, Callout, CalloutKind, Cell, Definition, Inline, Item, List, NoteKind, Result,
    Table,
};

use super::Reader;
use crate::markdown::{boundary, labels, shape, tidy};

impl Reader<'_> {
    pub(super) fn blocks(&mut self, parent: Node) -> Result<Vec<Block>> {
        self.nested(|reader| {
            if parent.children().any(super::raw_html::is_html_block) {
                return reader.blocks_among_html(parent);
            }
            let mut blocks = Vec::new();
            parent.children().try_for_each(|node| reader.block(node, &mut blocks))?;
            Ok(blocks)
        })
    }

    pub(super) fn block(&mut self, node: Node, out: &mut Vec<Block>) -> Result<()> {
        let data = node.data();
        self.line = data.sourcepos.start.line;
        let block = match &data.value {
            NodeValue::Paragraph => return self.paragraph(node, out),
            NodeValue::Heading(heading) => {
                Block::Heading { level: heading.level, content: self.inlines(node)? }
            }
            NodeValue::BlockQuote => Block::Quote(self.blocks(node)?),
            NodeValue::Callout(callout) => self.callout(node, callout)?,
            NodeValue::List(list) => self.list(node, list)?,
            NodeValue::DescriptionList => self.definitions(node)?,
            NodeValue::Table(table) => self.table(node, table)?,
            NodeValue::ThematicBreak(_) => Block::Rule,
            NodeValue::MathBlock(math) => {
                let closer = if math.latex { "\\]" } else { "$$" };
                if math.literal.contains(closer) {
                    self.repairs.unfence(node);
                } else if !math.closed && !self.repairs.has_unfenced {
                    self.repairs.disarm(node, &['$', '\\']);
                }
                Block::Math(math.literal.trim().into())
            }
            NodeValue::CodeBlock(code) => {
                let text = code.literal.strip_suffix('\n').unwrap_or(&code.literal);
                match code.info.split_whitespace().next().unwrap_or_default() {
                    "math" if !text.trim().is_empty() => Block::Math(text.trim().into()),
                    language => Block::code(language, text),
                }
            }
            NodeValue::HtmlBlock(html)
                if let Some(place) = boundary::from_comment(&html.literal) =>
            {
                Block::Boundary(place)
            }
            _ => return Ok(()),
        };
        out.push(block);
        Ok(())
    }

    fn callout(&mut self, node: Node, header: &NodeCallout) -> Result<Block> {
        let name = header.callout_type.as_str();
        let kind = CalloutKind::named(name).unwrap_or(CalloutKind::Note);
        let own_title = node
            .first_child()
            .filter(|child| matches!(child.data().value, NodeValue::CalloutTitle));
        let mut title = own_title.map(|title| self.title(title)).transpose()?.unwrap_or_default();
        // Obsidian shows the type's name, which the nearest of our kinds would lose.
        if title.is_empty() && !name.eq_ignore_ascii_case(kind.title()) {
            let mut letters = name.chars();
            let capital = letters.next().into_iter().flat_map(char::to_uppercase);
            title.push(Inline::Text(capital.chain(letters).collect()));
        }
        let mut callout = Callout { kind, title, blocks: self.blocks(node)? };
        if kind == CalloutKind::Note {
            find_speaker_notes(&mut callout);
        }
        Ok(Block::Callout(Box::new(callout)))
    }

    /// comrak reads a callout's title as blocks, which makes a list of "1. Prepare".
    fn title(&mut self, node: Node) -> Result<Vec<Inline>> {
        let Some(first) = node.first_child() else { return Ok(Vec::new()) };
        if matches!(first.data().value, NodeValue::Paragraph | NodeValue::Heading(_)) {
            return self.inlines(first);
        }
        self.repairs.disarm(first, &['.', ')', '-', '+', '*', '_', '>', '<', '`', '~', '$']);
        Ok(Vec::new())
    }

    fn list(&mut self, node: Node, typed: &NodeList) -> Result<Block> {
        let mut list = List { loose: !typed.tight, ..List::default() };
        for item in node.children() {
            let checked = match &item.data().value {
                NodeValue::TaskItem(task) => Some(task.symbol.is_some()),
                _ => None,
            };
            list.items.push(Item { checked, ..self.blocks(item)?.into() });
        }
        list.loose |= shape::needs_blank_lines(&list) || node.children().any(has_gap_after_rule);
        let delimiter = if typed.delimiter == ListDelimType::Paren { ')' } else { '.' };
        labels::settle(
            &mut list,
            (typed.list_type == ListType::Ordered).then_some((typed.start as u32, delimiter)),
        );
        Ok(Block::List(Box::new(list)))
    }

    fn definitions(&mut self, node: Node) -> Result<Block> {
        let mut entries: Vec<Definition> = Vec::new();
        for part in node.children().flat_map(|item| item.children()) {
            let mut blocks = self.blocks(part)?;
            let is_term = matches!(part.data().value, NodeValue::DescriptionTerm);
            match entries.last_mut() {
                Some(entry) if !is_term => entry.blocks.append(&mut blocks),
                _ => entries.push(Definition { term: crate::html::take_line(&mut blocks), blocks }),
            }
        }
        Ok(Block::Definitions(entries))
    }

    fn table(&mut self, node: Node, typed: &NodeTable) -> Result<Block> {
        check_table_size(typed.num_rows, typed.num_columns)?;
        if self.repairs.keep_cells(node, typed.num_columns) {
            self.note(NoteKind::Dropped, "cells beyond their table's last column");
        }
        let mut table = Table { header_rows: 1, ..Table::default() };
        let align = |typed: &TableAlignment| match typed {
            TableAlignment::None => Align::Default,
            TableAlignment::Left => Align::Left,
            TableAlignment::Center => Align::Center,
            TableAlignment::Right => Align::Right,
        };
        table.set_alignments(typed.alignments.iter().map(align).collect());
        for row in node.children() {
            self.line = row.data().sourcepos.start.line;
            let mut cells = Vec::with_capacity(typed.num_columns);
            for cell in row.children() {
                cells.push(self.cell(cell)?);
            }
            table.rows.push(cells);
        }
        // An empty header is how people type a table that has none.
        if table.rows.len() > 1 && table.rows[0].iter().all(shape::is_blank_cell) {
            table.rows.remove(0);
            table.header_rows = 0;
        }
        Ok(Block::Table(Box::new(table)))
    }

    fn cell(&mut self, node: Node) -> Result<Cell> {
        if let Some(text) = Self::plain(node) {
            return Ok(Cell::text(text));
        }
        let mut blocks = Vec::new();
        for block in self.line_with_blocks(node)? {
            match block {
                Block::Paragraph(content) if content.contains(&Inline::LineBreak) => {
                    blocks
                        .extend(tidy::cell_paragraphs(&content).into_iter().map(Block::Paragraph));
                }
                other => blocks.push(other),
            }
        }
        Ok(blocks.into())
    }
}

/// comrak overlooks such a blank line when it decides whether a list is loose.
fn has_gap_after_rule(item: Node) -> bool {
    let is_listed = |node: &Node| {
        matches!(
            node.data().value,
            NodeValue::List(_) | NodeValue::Item(_) | NodeValue::TaskItem(_)
        )
    };
    let line = |node: Node| node.data().sourcepos.start.line;
    item.children().any(|block| {
        let last = std::iter::successors(Some(block), |node| {
            node.last_child().filter(|_| is_listed(node))
        })
        .last();
        let rule = last.filter(|last| matches!(last.data().value, NodeValue::ThematicBreak(_)));
        rule.zip(block.next_sibling().or(item.next_sibling()))
            .is_some_and(|(rule, next)| line(next) > line(rule) + 1)
    })
}

/// Speaker notes are written as a note with that title, which every reader shows.
pub fn find_speaker_notes(callout: &mut Callout) {
    let Some(Inline::Text(text)) = callout.title.first() else { return };
    let rest = match text.strip_prefix(CalloutKind::SpeakerNotes.title()) {
        Some("") if callout.title.len() == 1 => "",
        Some(rest) if let Some(rest) = rest.strip_prefix(": ") => rest,
        _ => return,
    };
    let rest = (!rest.is_empty()).then(|| Inline::text(rest));
    callout.title.splice(..1, rest);
    callout.kind = CalloutKind::SpeakerNotes;
}
