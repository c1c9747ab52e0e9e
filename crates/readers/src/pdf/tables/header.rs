//! Finds the lines of a table's header, and the columns that each heading stands over.

use super::columns::MAX_HEADER_ROWS;
use super::sheet::{Sheet, Slot, slot_at};

/// Returns how many rows the header has, and widens those headings that group others.
pub fn settle(sheet: &mut Sheet) -> usize {
    let mut rows = stacked_rows(sheet).unwrap_or(1);
    if rows == 1 && is_over_headings(sheet) {
        rows = 2;
    }
    for row in 0..rows - 1 {
        if !sheet.is_walled && (has_span(&sheet.rows[row]) || sheet.ruled_columns(row + 1) > 0) {
            widen(sheet, row);
        }
    }
    rows
}

fn has_span(row: &[Slot]) -> bool {
    row.iter().any(|slot| slot.columns.len() > 1)
}

fn is_bold(sheet: &Sheet, row: &[Slot]) -> bool {
    row.iter().all(|slot| sheet.spans[slot.first().spans.start].bold)
}

fn has_values(sheet: &Sheet, row: &[Slot]) -> bool {
    let is_value = |slot: &Slot| {
        let text: String = slot.first().signs(sheet.spans).take(8).collect();
        let is_year = text.trim().parse().is_ok_and(|year: u16| (1900..2100).contains(&year));
        slot.columns.start > 0 && slot.is_figure(sheet.spans) && !is_year
    };
    !is_bold(sheet, row) && row.iter().any(is_value)
}

/// The rows above the first rule or value, if they read as one line of headings.
fn stacked_rows(sheet: &Sheet) -> Option<usize> {
    let is_first_bold = is_bold(sheet, &sheet.rows[0]);
    let opens_body = |index: &usize| {
        let row = &sheet.rows[*index];
        sheet.ruled_columns(*index) == sheet.columns.0.len()
            || has_values(sheet, row)
            || is_first_bold && !is_bold(sheet, row)
            || matches!(&row[..], [label] if label.columns.start == 0 && !label.first().starts_small(sheet.spans))
    };
    let count = (1..sheet.rows.len().min(MAX_HEADER_ROWS + 1)).find(opens_body)?;
    let header = &sheet.rows[..count];
    let has_name =
        |row: &&Vec<Slot>| row[0].columns.start == 0 && !row[0].first().starts_small(sheet.spans);
    let is_one = is_first_bold || header.iter().filter(has_name).count() < 2;
    (is_one && !has_values(sheet, &header[0])).then_some(count)
}

/// Whether the first row groups the headings in the second.
fn is_over_headings(sheet: &Sheet) -> bool {
    let [first, second, _, ..] = &sheet.rows[..] else { return false };
    let groups = |slot: &Slot| {
        second.iter().filter(|lower| slot.columns.contains(&lower.columns.start)).count() > 1
    };
    let is_marked = is_bold(sheet, second) || second[0].columns.start > 0;
    first.iter().any(groups) && !has_values(sheet, second) && is_marked
}

/// Gives each column with a heading below and none in `row` to the group on its left or its right.
fn widen(sheet: &mut Sheet, row: usize) {
    let has_rules = sheet.ruled_columns(row + 1) > 0;
    let free: Vec<usize> = (1..sheet.columns.0.len())
        .filter(|&column| slot_at(&sheet.rows[row], column).is_none())
        .filter(|&column| !has_rules || sheet.is_ruled(row + 1, column))
        .collect();
    let ([.., upper], [lower, ..]) = sheet.rows.split_at_mut(row + 1) else { return };
    let columns = &sheet.columns;
    for column in free.into_iter().filter(|column| slot_at(lower, *column).is_some()) {
        let distance = |slot: &Slot| {
            let is_flush_left = (slot.first().x - columns.0[slot.columns.start].0).abs() < 1.0;
            match is_flush_left && slot.columns.start < column {
                true => 0.0,
                false => (slot.first().middle() - columns.middle(column)).abs(),
            }
        };
        let is_group =
            |slot: &&mut Slot| slot.columns.end > 1 && slot_at(lower, slot.columns.start).is_some();
        let nearest = (upper.iter_mut().filter(is_group))
            .min_by(|a, b| {
                distance(a).total_cmp(&distance(b)).then(b.columns.start.cmp(&a.columns.start))
            })
            .map(|slot| slot.columns.clone());
        let Some(old) = nearest else { continue };
        let wider = old.start.min(column)..old.end.max(column + 1);
        if upper.iter().filter(|slot| wider.contains(&slot.columns.start)).count() == 1 {
            upper
                .iter_mut()
                .filter(|slot| slot.columns == old)
                .for_each(|s| s.columns = wider.clone());
        }
    }
}
