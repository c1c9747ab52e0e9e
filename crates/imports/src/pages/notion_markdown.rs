//! Notion's Markdown, which is mended where it is not Markdown, and its databases as CSV.

use std::collections::HashMap;

use tp_scan::{Kind, lines};
use tp_tree::limits::check_table_size;
use tp_tree::{Block, Cell, Document, Error, Inline, Result, Table};

use super::{append_missing, encoded_address};
use crate::export::Source;
use crate::plan::id_in;

/// A row of a database has its properties under the title, as lines that would run together.
pub fn page(text: &str, is_row: bool) -> String {
    let mut out = String::with_capacity(text.len() + 64);
    // The indent of each callout that is open.
    let mut callouts: Vec<&str> = Vec::new();
    let mut in_properties = false;
    for (number, line) in lines(text).enumerate() {
        let words = line.text.trim();
        in_properties =
            !words.is_empty() && (in_properties || is_row && number == 2 && words.contains(": "));
        let tag = if line.kind == Kind::Prose { words } else { "" };
        if tag == "</aside>" && callouts.pop().is_some() {
            continue;
        }
        let mut rest = line.text;
        for &indent in &callouts {
            rest = rest.strip_prefix(indent).unwrap_or(rest);
            out.extend([indent, if words.is_empty() { ">" } else { "> " }]);
        }
        if tag == "<aside>" && callouts.len() < 16 {
            let indent = &rest[..rest.len() - rest.trim_start().len()];
            callouts.push(indent);
            out.extend([indent, "> [!NOTE]\n"]);
        } else if let Some((key, value)) = words.split_once(": ").filter(|_| in_properties) {
            let link = |(label, target)| format!("[{label}]({})", encoded_address(target));
            let links = relations(value)
                .map(|all| all.into_iter().map(link).collect::<Vec<_>>().join(", "));
            out.extend(["- ", key, ": ", links.as_deref().unwrap_or(value), "\n"]);
        } else {
            out.push_str(rest);
        }
    }
    out.extend((!out.ends_with('\n')).then_some('\n'));
    out
}

/// The labels and targets in `Plan (Plan%20id.md), Budget (Budget%20id.md)`.
fn relations(value: &str) -> Option<Vec<(&str, &str)>> {
    let all = value.strip_suffix(')')?.split("), ").map(|relation| {
        relation.rsplit_once(" (").filter(|(_, target)| id_in(Source::Notion, target).is_some())
    });
    all.collect()
}

/// The first column leads to the rows' pages. The CSV has only their titles, so a title that
/// several pages have leads nowhere, and those pages are listed below.
pub fn database(text: &str, pages: Vec<(String, String)>) -> Result<Document> {
    let mut targets = HashMap::new();
    for (title, target) in &pages {
        targets.entry(title.as_str()).and_modify(|known| *known = None).or_insert(Some(target));
    }
    let mut table = Table { header_rows: 1, ..Table::default() };
    let reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_bytes());
    for record in reader.into_records() {
        let record = record.map_err(Error::damaged)?;
        check_table_size(table.rows.len(), record.len())?;
        let cell = |(column, value): (usize, &str)| {
            let value = value.trim();
            let own_page = targets
                .get(value)
                .copied()
                .flatten()
                .filter(|_| column == 0 && !table.rows.is_empty());
            let links =
                own_page.map(|target| vec![(value, target.as_str())]).or_else(|| relations(value));
            let Some(links) = links else { return Cell::text(value) };
            let link = |(label, target): (&str, &str)| {
                [Inline::text(", "), Inline::link(target, vec![Inline::text(label)])]
            };
            vec![Block::Paragraph(links.into_iter().flat_map(link).skip(1).collect())].into()
        };
        let row = record.iter().enumerate().map(cell).collect();
        table.rows.push(row);
    }
    let mut document = Document::default();
    document.blocks.extend((!table.rows.is_empty()).then(|| Block::Table(Box::new(table))));
    append_missing(&mut document, "Pages", pages.into_iter());
    Ok(document)
}
