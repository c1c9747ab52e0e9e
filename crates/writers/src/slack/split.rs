//! Cuts a block that is too long for one message, where a reader minds it least.

use tp_tree::{Block, Inline, List, Table};

use crate::reduce::joined;

/// The same content in smaller or simpler blocks. Repeating this always ends in short ones.
pub fn smaller(block: Block) -> Vec<Block> {
    match block {
        Block::Table(table) if table.rows.len() > 2 => {
            let Table { alignments, mut rows, .. } = *table;
            let mut later = rows.split_off(rows.len().div_ceil(2));
            later.insert(0, rows[0].clone());
            let part = |rows| Table {
                alignments: alignments.clone(),
                header_rows: 1,
                rows,
                caption: Vec::new(),
            };
            [rows, later].map(|rows| Block::Table(Box::new(part(rows)))).into()
        }
        Block::Table(table) => {
            let cells = table.rows.iter().flatten().filter(|cell| !cell.is_empty());
            cells.map(|cell| Block::Paragraph(joined(&cell.blocks(), &Inline::LineBreak))).collect()
        }
        Block::List(mut list) if list.items.len() > 1 => {
            let items = list.items.split_off(list.items.len() / 2);
            let start = list.start.map(|start| start.saturating_add(list.items.len() as u32));
            let later = List { start, loose: list.loose, items };
            vec![Block::List(list), Block::List(Box::new(later))]
        }
        Block::List(mut list) => {
            let Some(item) = list.items.first_mut() else { return Vec::new() };
            if item.blocks.len() == 1 {
                return item.blocks.pop().map(smaller).unwrap_or_default();
            }
            let rest = item.blocks.split_off(1);
            std::iter::once(Block::List(list)).chain(rest).collect()
        }
        Block::Quote(mut blocks) if blocks.len() > 1 => {
            let later = blocks.split_off(blocks.len() / 2);
            vec![Block::Quote(blocks), Block::Quote(later)]
        }
        Block::Quote(blocks) => blocks,
        Block::Code(code) => {
            let language = code.language.get(..30).unwrap_or(&code.language);
            let [first, second] = halves(&code.text, '\n');
            let first = first.strip_suffix('\n').unwrap_or(first);
            [first, second].map(|text| Block::code(language, text)).into()
        }
        Block::Paragraph(line) | Block::Heading { content: line, .. } => {
            smaller_lines(line).into_iter().map(Block::Paragraph).collect()
        }
        _ => Vec::new(),
    }
}

fn smaller_lines(mut line: Vec<Inline>) -> Vec<Vec<Inline>> {
    if line.len() > 1 {
        let later = line.split_off(line.len() / 2);
        return vec![line, later];
    }
    match line.pop() {
        Some(Inline::Text(text)) => halves(&text, ' ').map(|half| vec![Inline::text(half)]).into(),
        Some(Inline::Code(code)) => {
            halves(&code, ' ').map(|half| vec![Inline::Code(half.into())]).into()
        }
        Some(Inline::Styled(_, content)) => vec![content],
        Some(Inline::Link(link)) => vec![link.content, vec![Inline::Text(link.target)]],
        _ => Vec::new(),
    }
}

/// Cuts after the last `gap` near the middle, or else at the middle.
fn halves(text: &str, gap: char) -> [&str; 2] {
    let middle = text.floor_char_boundary(text.len() / 2);
    let after_gap = text[..middle].rfind(gap).map(|at| at + 1).filter(|at| *at > middle / 2);
    text.split_at(after_gap.unwrap_or(middle)).into()
}
