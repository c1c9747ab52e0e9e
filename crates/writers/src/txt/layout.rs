//! Lays out reduced blocks with only spaces and line ends, for plain text and for Slack's message box.

use tp_tree::{Align, Block, Inline, List, Table};
use unicode_width::UnicodeWidthStr;

use crate::reduce::{joined, marker, tick};

/// A longer cell runs over, so that it cannot pad every other row.
const MAX_COLUMN_WIDTH: usize = 60;

/// Where the two differ.
pub trait Dialect {
    const BULLET: &str;
    fn line(line: &[Inline]) -> String;
    /// Text whose spacing matters: code, or a table if `is_table`.
    fn fixed_width(text: &str, is_table: bool) -> String;
}

pub fn blocks<D: Dialect>(blocks: &[Block], between: &str) -> String {
    let texts: Vec<_> = blocks.iter().map(block::<D>).collect();
    texts.join(between)
}

fn block<D: Dialect>(block: &Block) -> String {
    match block {
        Block::Paragraph(line) => D::line(line),
        Block::Heading { level, content } => {
            let text = D::line(content);
            let width = text.lines().map(str::width).max().unwrap_or_default();
            let sign = ["=", "-", "~"].get(usize::from(*level) - 1).unwrap_or(&".");
            format!("{text}\n{}", sign.repeat(width))
        }
        Block::List(items) => list::<D>(items),
        Block::Quote(inner) => indented(&blocks::<D>(inner, "\n\n"), "> ", "> "),
        Block::Code(code) => D::fixed_width(&code.text, false),
        Block::Table(cells) => D::fixed_width(&table(cells), true),
        Block::Rule => "* * *".into(),
        _ => String::new(),
    }
}

fn list<D: Dialect>(list: &List) -> String {
    let between = if list.loose { "\n\n" } else { "\n" };
    let items = list.items.iter().enumerate().map(|(index, item)| {
        let lead = match (marker(list, index), item.checked.map(tick)) {
            (Some(marker), tick) => {
                format!("{} {}", D::line(&[Inline::Text(marker)]), tick.unwrap_or_default())
            }
            (None, tick) => tick.unwrap_or(D::BULLET).into(),
        };
        indented(&blocks::<D>(&item.blocks, between), &lead, &" ".repeat(lead.width().min(8)))
    });
    items.collect::<Vec<_>>().join(between)
}

pub fn indented(text: &str, first: &str, others: &str) -> String {
    let mut out = String::with_capacity(text.len() + first.len());
    for (index, line) in text.split('\n').enumerate() {
        let (end, lead) = if index == 0 { ("", first) } else { ("\n", others) };
        out.extend([end, if line.is_empty() { lead.trim_end() } else { lead }, line]);
    }
    out
}

/// The words of a reduced line, with its line breaks.
pub fn words(line: &[Inline]) -> String {
    let mut out = String::new();
    for inline in line {
        match inline {
            Inline::Text(text) | Inline::Code(text) => out.push_str(text),
            Inline::Styled(tp_tree::Mark::Strike, content) => {
                out.extend(["~~", &words(content), "~~"]);
            }
            Inline::Styled(_, content) => out.push_str(&words(content)),
            Inline::LineBreak => out.push('\n'),
            _ => {}
        }
    }
    out
}

fn table(table: &Table) -> String {
    let text = |cell: &tp_tree::Cell| words(&joined(&cell.blocks(), &Inline::LineBreak));
    let mut widths = vec![1; table.column_count()];
    for row in &table.rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            let widest = text(cell).lines().map(str::width).max().unwrap_or_default();
            *width = widest.min(MAX_COLUMN_WIDTH).max(*width);
        }
    }
    let mut out = String::new();
    for (index, row) in table.rows.iter().enumerate() {
        let cells: Vec<_> = row.iter().map(text).collect();
        let height = cells.iter().map(|cell| cell.lines().count()).fold(1, usize::max);
        let mut cells: Vec<_> = cells.iter().map(|cell| cell.lines()).collect();
        for _ in 0..height {
            let start = out.len();
            for (column, (lines, width)) in cells.iter_mut().zip(&widths).enumerate() {
                out.push_str(if column > 0 { " | " } else { "" });
                pad(&mut out, lines.next().unwrap_or_default(), *width, table.alignment(column));
            }
            out.truncate(start + out[start..].trim_end().len());
            out.push('\n');
        }
        if index + 1 == table.header_rows {
            let dashes: Vec<_> = widths.iter().map(|width| "-".repeat(*width)).collect();
            out.extend([&dashes.join("-+-"), "\n"]);
        }
    }
    out.pop();
    out
}

fn pad(out: &mut String, text: &str, width: usize, align: Align) {
    let spare = width.saturating_sub(text.width());
    let before = match align {
        Align::Right => spare,
        Align::Center => spare / 2,
        Align::Left | Align::Default => 0,
    };
    out.extend(std::iter::repeat_n(' ', before));
    out.push_str(text);
    out.extend(std::iter::repeat_n(' ', spare - before));
}
