//! The form that a tree has after it was written as Markdown and read again.

use std::mem::take;

use tp_tree::{
    Align, Block, Boundary, Callout, CalloutKind, Cell, CellContent, Definition, Document, Inline,
    List, Slot, Table,
};

use super::{front_matter, labels, read, shape, tidy};

/// Settles the differences that Markdown cannot say, so that writing and reading give the same tree.
///
/// No word goes, and of the structure only: pictures' widths, what shows nothing, and labels that
/// could be taken for an item's own words, which they become. A table without a header gets one.
pub fn normalise(document: &mut Document) {
    let mut source = String::new();
    front_matter::write(&document.meta, &mut source);
    document.meta = front_matter::read(&source).map(|(meta, _)| meta).unwrap_or_default();
    let count = document.footnotes.len();
    document
        .retain_inlines(|inline| !matches!(inline, Inline::FootnoteRef(index) if *index >= count));
    blocks(&mut document.blocks);
    document.footnotes.iter_mut().for_each(blocks);
    document.order_footnotes();
}

fn line(content: &mut Vec<Inline>, single: bool) {
    *content = tidy::line(content, single).into_owned();
}

fn blocks(all: &mut Vec<Block>) {
    for block in take(all).into_iter().filter(|block| !shape::is_blank(block)) {
        match block {
            Block::Definitions(entries) => definitions(entries, all),
            other => all.push(single(other)),
        }
    }
}

fn single(mut block: Block) -> Block {
    match &mut block {
        Block::Paragraph(content) => line(content, false),
        Block::Heading { level, content } => {
            *level = (*level).clamp(1, 6);
            line(content, true);
        }
        Block::List(items) => list(items),
        Block::Quote(inner) => blocks(inner),
        Block::Callout(inner) => callout(inner),
        Block::Details(details) => {
            line(&mut details.summary, true);
            blocks(&mut details.blocks);
        }
        Block::Code(code) => {
            code.language =
                tidy::clean(&code.language).split_whitespace().next().unwrap_or_default().into();
            code.text = shape::literal_lines(&code.text).collect::<Vec<_>>().join("\n");
            if code.language == "math" && !code.text.trim().is_empty() {
                return Block::Math(code.text.trim().into());
            }
        }
        Block::Math(latex) => {
            *latex = shape::literal_lines(latex.trim()).collect::<Vec<_>>().join("\n").into()
        }
        Block::Table(inner) => table(inner),
        Block::Boundary(Boundary::Sheet(name)) => {
            *name = name.replace(char::is_control, " ").into()
        }
        Block::Definitions(_) | Block::Rule | Block::Boundary(_) => {}
    }
    block
}

/// Neighbouring lists are one, and blocks with no term belong to the term before.
fn definitions(entries: Vec<Definition>, out: &mut Vec<Block>) {
    let mut named: Vec<Definition> = Vec::new();
    for mut entry in entries {
        line(&mut entry.term, true);
        match named.last_mut() {
            _ if !entry.term.is_empty() => named.push(entry),
            Some(last) => last.blocks.append(&mut entry.blocks),
            None => {
                blocks(&mut entry.blocks);
                out.append(&mut entry.blocks);
            }
        }
    }
    named.iter_mut().for_each(|entry| blocks(&mut entry.blocks));
    match out.last_mut() {
        Some(Block::Definitions(before)) => before.append(&mut named),
        _ => out.extend((!named.is_empty()).then_some(Block::Definitions(named))),
    }
}

fn list(list: &mut List) {
    let numbering = labels::numbering(list);
    for item in &mut list.items {
        if let (Some(label), None) = (labels::label(item), numbering) {
            let (opening, rest) = labels::fold(label, &item.blocks);
            let folded = item.blocks.len() - rest.len();
            item.blocks.splice(..folded, [Block::Paragraph(opening)]);
        }
        item.label = None;
        blocks(&mut item.blocks);
    }
    labels::settle(list, numbering);
    list.loose = shape::is_loose(list);
}

fn callout(callout: &mut Callout) {
    line(&mut callout.title, true);
    if callout.kind == CalloutKind::Note {
        read::find_speaker_notes(callout);
    }
    blocks(&mut callout.blocks);
}

fn table(table: &mut Table) {
    line(&mut table.caption, true);
    for cell in table.rows.iter_mut().flatten() {
        if let CellContent::Blocks(content) = &mut cell.content {
            let mut inner = take(content).into_vec();
            blocks(&mut inner);
            *content = inner.into();
        }
    }
    if let Some(kept) = shape::pipe_rows(table).map(<[_]>::len) {
        table.rows.drain(..table.rows.len() - kept);
        table.header_rows = 1;
        let columns = table.rows.iter().map(Vec::len).max().unwrap_or(0);
        table.rows.iter_mut().for_each(|row| row.resize(columns, Cell::default()));
        table.rows.iter_mut().flatten().for_each(|cell| *cell = pipe_cell(cell));
    } else {
        let count = table.rows.len();
        for (index, row) in table.rows.iter_mut().enumerate() {
            row.iter_mut().for_each(|cell| *cell = html_cell(cell, count - index));
        }
        table.header_rows = shape::header_rows(table);
    }
    // HTML aligns cells, so a column in which none stands alone has no alignment.
    let mut alignments = vec![Align::Default; table.column_count()];
    for (column, slot) in table.grid().flat_map(|slots| slots.into_iter().enumerate()) {
        if matches!(slot, Slot::Start(Cell { colspan: 1, .. })) {
            alignments[column] = table.alignment(column);
        }
    }
    table.set_alignments(alignments);
}

fn pipe_cell(cell: &Cell) -> Cell {
    let content = cell.blocks();
    let paragraphs = content.iter().flat_map(|block| match block {
        Block::Paragraph(content) => tidy::cell_paragraphs(content),
        _ => Vec::new(),
    });
    paragraphs.map(Block::Paragraph).collect::<Vec<_>>().into()
}

fn html_cell(cell: &mut Cell, rows_left: usize) -> Cell {
    let mut content = match &mut cell.content {
        CellContent::Blocks(content) => take(content).into_vec(),
        CellContent::Text(text) => vec![Block::paragraph(take(text))],
    };
    content.retain(|block| !shape::is_blank(block));
    if let [Block::Paragraph(only)] = content.as_mut_slice() {
        line(only, true);
    }
    let colspan = cell.colspan.clamp(1, Table::MAX_COLSPAN);
    Cell { colspan, rowspan: cell.rowspan.clamp(1, rows_left as u32), ..content.into() }
}
