//! Leaves out hidden rows and columns.

use tp_tree::{NoteKind, Receipt};

use super::grid::{Area, Grid, Position, Row, cell_at, positioned};

/// The hidden rows, or the hidden columns, of a sheet.
#[derive(Default)]
pub struct HiddenLines {
    /// First and last lines. In order and apart from each other once `settle` has run.
    runs: Vec<(u32, u32)>,
}

impl HiddenLines {
    pub fn hide(&mut self, first: u32, last: u32) {
        if first <= last {
            self.runs.push((first, last));
        }
    }

    fn settle(&mut self) {
        self.runs.sort_unstable();
        self.runs.dedup_by(|next, run| {
            let touches = next.0 <= run.1.saturating_add(1);
            if touches {
                run.1 = run.1.max(next.1);
            }
            touches
        });
    }

    /// `line` itself, or else the first shown line after it.
    fn next_shown(&self, line: u32) -> u32 {
        match self.runs.get(self.runs.partition_point(|run| run.1 < line)) {
            Some(&(first, last)) if first <= line => last.saturating_add(1),
            _ => line,
        }
    }

    fn has(&self, line: u32) -> bool {
        self.next_shown(line) != line
    }
}

#[derive(Default)]
pub struct Hidden {
    pub rows: HiddenLines,
    pub columns: HiddenLines,
}

impl Hidden {
    /// Holds only after `remove_from`.
    pub(super) fn covers(&self, (row, column): Position) -> bool {
        self.rows.has(row) || self.columns.has(column)
    }

    /// The rows as they show. Only hidden lines that hold something are counted.
    pub(super) fn remove_from(
        &mut self,
        mut rows: Vec<Row>,
        merges: &mut [Area],
        place: &str,
        receipt: &mut Receipt,
    ) -> Vec<Row> {
        if self.rows.runs.is_empty() && self.columns.runs.is_empty() {
            return rows;
        }
        self.rows.settle();
        self.columns.settle();
        // A merged cell shows for as long as any part of it does.
        let mut moved = Vec::new();
        for merge in merges {
            let shown =
                (self.rows.next_shown(merge.first.0), self.columns.next_shown(merge.first.1));
            if shown != merge.first && shown.0 <= merge.last.0 && shown.1 <= merge.last.1 {
                moved.extend(
                    cell_at(&mut rows, merge.first).map(|cell| (shown, std::mem::take(cell))),
                );
                merge.first = shown;
            }
        }
        let (mut lost_rows, mut lost_columns) = (Vec::new(), rustc_hash::FxHashSet::default());
        let kept = positioned(rows).filter(|&((row, column), ref cell)| {
            if cell.is_empty() {
                false
            } else if self.rows.has(row) {
                lost_rows.extend((lost_rows.last() != Some(&row)).then_some(row));
                false
            } else if self.columns.has(column) {
                lost_columns.insert(column);
                false
            } else {
                true
            }
        });
        let rows = Grid::from_iter(moved.into_iter().chain(kept)).into_rows();
        receipt.count(NoteKind::Hidden, "rows", place, lost_rows.len() as u64);
        receipt.count(NoteKind::Hidden, "columns", place, lost_columns.len() as u64);
        rows
    }

    pub(super) fn has_blank_column_between(&self, left: u32, right: u32) -> bool {
        self.columns.next_shown(left.saturating_add(1)) < right
    }

    /// How many blank rows show between two rows that show, counted up to two.
    pub(super) fn blank_rows_between(&self, above: u32, below: u32) -> usize {
        let next = |row: &u32| Some(self.rows.next_shown(row.saturating_add(1)));
        std::iter::successors(next(&above), next).take(2).take_while(|&row| row < below).count()
    }
}
