//! Makes links of the cells that a sheet lists as such.

use tp_tree::{Block, Cell, Inline, Slugs, Text};

use super::grid::{Area, Row, rows_between};
use super::with_cells;

/// The address in a formula such as `HYPERLINK("https://example.org", "name")`.
pub fn hyperlink_formula(formula: &str) -> Option<&str> {
    let (address, rest) = formula.strip_prefix("HYPERLINK(\"")?.split_once('"')?;
    (rest.trim_start().starts_with([',', ';', ')']) && !address.starts_with('#')).then_some(address)
}

/// The target for a location such as `'Last year'!A1`: that sheet's heading, if it is one of `sheets`.
pub fn sheet_link(location: &str, is_other_sheet: impl Fn(&str) -> bool) -> Option<Text> {
    let (sheet, _) = location.trim_start_matches('#').rsplit_once('!')?;
    let sheet = sheet.trim_matches('\'').replace("''", "'");
    is_other_sheet(&sheet).then(|| format!("#{}", Slugs::base(&sheet)).into())
}

pub(super) fn apply(mut rows: Vec<Row>, links: &[(Area, Text)]) -> Vec<Row> {
    if links.is_empty() {
        return rows;
    }
    // Real links do not overlap. Once more than every cell has been visited, each gets its first cell only.
    let mut visits_left: usize = rows.iter().map(|row| 4 * (row.cells.len() + 1)).sum();
    let mut on_blank_cells = Vec::new();
    for (area, target) in links {
        let Area { first, last } = if visits_left == 0 { Area::cell(area.first) } else { *area };
        let mut linked = false;
        for row in rows_between(&mut rows, first.0, last.0) {
            let cells = row.between(first.1, last.1);
            visits_left = visits_left.saturating_sub(cells.len() + 1);
            linked |= !cells.is_empty();
            cells.iter_mut().for_each(|cell| link(cell, target));
        }
        if !linked && !target.starts_with('#') {
            let mut cell = Cell::text(target.clone());
            link(&mut cell, target);
            on_blank_cells.push((first, cell));
        }
    }
    with_cells(rows, on_blank_cells)
}

fn link(cell: &mut Cell, target: &Text) {
    let mut blocks = cell.blocks().into_owned();
    for block in &mut blocks {
        if let Block::Paragraph(inlines) = block
            && !inlines.iter().any(|inline| matches!(inline, Inline::Link(_)))
        {
            *inlines = vec![Inline::link(target.clone(), std::mem::take(inlines))];
        }
    }
    *cell = blocks.into();
}
