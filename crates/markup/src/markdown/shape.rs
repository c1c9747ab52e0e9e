//! Which of Markdown's forms a block takes. The writer and `normalise` both go by these answers.

use tp_tree::{Block, Cell, CellContent, Inline, Item, List, Table, walk_inlines};

use super::labels;

/// Whether the block shows nothing, and so is not written.
pub fn is_blank(block: &Block) -> bool {
    match block {
        Block::Paragraph(content) | Block::Heading { content, .. } => is_blank_line(content),
        Block::List(list) => list.items.is_empty(),
        Block::Definitions(entries) => {
            entries.iter().all(|entry| is_blank_line(&entry.term) && are_blank(&entry.blocks))
        }
        Block::Quote(blocks) => are_blank(blocks),
        Block::Math(latex) => latex.trim().is_empty(),
        Block::Table(table) => {
            table.rows.iter().all(Vec::is_empty) && is_blank_line(&table.caption)
        }
        _ => false,
    }
}

fn are_blank(blocks: &[Block]) -> bool {
    blocks.iter().all(is_blank)
}

pub fn shown(blocks: &[Block]) -> impl DoubleEndedIterator<Item = &Block> + Clone {
    blocks.iter().filter(|block| !is_blank(block))
}

pub fn is_blank_line(line: &[Inline]) -> bool {
    line.iter().all(|inline| match inline {
        Inline::Text(text) | Inline::Math(text) => is_blank_text(text),
        Inline::Code(text) | Inline::Anchor(text) => text.is_empty(),
        Inline::Styled(_, content) => is_blank_line(content),
        Inline::Image(image) => image.target.is_empty() && is_blank_text(&image.alt),
        Inline::SoftBreak | Inline::LineBreak => true,
        Inline::Link(_) | Inline::FootnoteRef(_) => false,
    })
}

fn is_blank_text(text: &str) -> bool {
    text.chars().all(|c| c.is_whitespace() || c.is_control())
}

/// The lines of code or of an equation, however they end.
pub fn literal_lines(text: &str) -> impl Iterator<Item = &str> {
    text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

/// Markdown has no flag for this: a list is loose when a blank line stands anywhere directly in it.
pub fn is_loose(list: &List) -> bool {
    if needs_blank_lines(list) {
        return true;
    }
    let labelled = labels::numbering(list).is_none();
    let mut has_gap = list.items.len() > 1;
    for item in &list.items {
        let mut blocks = shown(&item.blocks).peekable();
        let marker_line = Block::Paragraph(Vec::new());
        let mut previous = if has_opening_words(item, labelled) {
            blocks.next_if(|block| matches!(block, Block::Paragraph(_)));
            Some(&marker_line)
        } else {
            None
        };
        for block in blocks {
            if previous.is_some_and(|previous| !may_touch(previous, block)) {
                return true;
            }
            has_gap |= previous.replace(block).is_some();
        }
    }
    list.loose && has_gap
}

/// Markdown inside HTML needs them, and readers miscount those after a lone header row.
pub fn needs_blank_lines(list: &List) -> bool {
    list.items.iter().flat_map(|item| &item.blocks).any(is_set_apart)
}

fn is_set_apart(block: &Block) -> bool {
    match block {
        Block::Paragraph(_) => false,
        Block::List(list) => list
            .items
            .last()
            .and_then(|item| shown(&item.blocks).next_back())
            .is_some_and(is_set_apart),
        _ if is_blank(block) => false,
        Block::Table(table) => pipe_rows(table).is_none_or(|rows| rows.len() == 1),
        other => matches!(other, Block::Details(_) | Block::Definitions(_)),
    }
}

fn has_opening_words(item: &Item, labelled: bool) -> bool {
    item.checked.is_some() || labelled && labels::label(item).is_some()
}

/// Whether `second` is still its own block on the line right after `first`.
fn may_touch(first: &Block, second: &Block) -> bool {
    let interrupts = match second {
        Block::List(list) => {
            let opens_with_text = |item: &Item| {
                matches!(shown(&item.blocks).next(), Some(Block::Paragraph(_) | Block::List(_)))
            };
            labels::numbering(list).is_none_or(|(start, _)| start == 1)
                && list.items.first().is_some_and(opens_with_text)
        }
        Block::Code(_) | Block::Math(_) | Block::Heading { .. } | Block::Boundary(_) => true,
        Block::Quote(_) | Block::Callout(_) => matches!(first, Block::Paragraph(_)),
        _ => false,
    };
    match first {
        Block::Code(_) | Block::Math(_) | Block::Heading { .. } | Block::Boundary(_) => {
            !matches!(second, Block::Definitions(_))
        }
        Block::Paragraph(_) | Block::List(_) | Block::Quote(_) | Block::Callout(_) => {
            interrupts && !ends_in_html(first)
        }
        _ => false,
    }
}

fn ends_in_html(block: &Block) -> bool {
    let Block::List(list) = block else {
        return matches!(block, Block::Table(_) | Block::Details(_) | Block::Definitions(_));
    };
    list.items.last().and_then(|item| shown(&item.blocks).next_back()).is_some_and(ends_in_html)
}

/// The rows to write between pipes, or `None` where only HTML can say the table.
///
/// Pipes need a header, so the first row that holds anything becomes one.
pub fn pipe_rows(table: &Table) -> Option<&[Vec<Cell>]> {
    let first = table.rows.iter().position(|row| !row.iter().all(is_blank_cell))?;
    let fits = header_rows(table) <= first + 1
        && is_blank_line(&table.caption)
        && table.rows.iter().enumerate().all(|(index, row)| {
            let is_last = index + 1 == table.rows.len();
            row.iter().all(|cell| (cell.rowspan <= 1 || is_last) && fits_pipes(cell))
        });
    fits.then(|| &table.rows[first..])
}

/// A header row shows as one only by its cells.
pub fn header_rows(table: &Table) -> usize {
    let header = &table.rows[..table.header_rows.min(table.rows.len())];
    header.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1)
}

pub fn is_blank_cell(cell: &Cell) -> bool {
    match &cell.content {
        CellContent::Text(text) => is_blank_text(text),
        CellContent::Blocks(blocks) => are_blank(blocks),
    }
}

fn fits_pipes(cell: &Cell) -> bool {
    let is_line = |block: &Block| {
        let Block::Paragraph(content) = block else { return false };
        // Readers disagree about a backslash before a pipe where backslashes are literal.
        let mut safe = true;
        walk_inlines(content, &mut |inline| {
            safe &=
                !matches!(inline, Inline::Code(text) | Inline::Math(text) if text.contains("\\|"));
        });
        safe
    };
    cell.colspan <= 1
        && match &cell.content {
            CellContent::Text(_) => true,
            CellContent::Blocks(blocks) => shown(blocks).all(is_line),
        }
}
