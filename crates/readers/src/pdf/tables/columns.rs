//! Finds a table's columns from where its cells begin and end.

use std::ops::Range;

pub const MAX_COLUMNS: usize = 64;
/// How many rows a header may have.
pub const MAX_HEADER_ROWS: usize = 5;

/// From the left to the right.
pub type Extent = (f32, f32);

pub struct Columns(pub Vec<Extent>);

impl Columns {
    /// A cell sets a column unless it reaches over two that earlier cells have set.
    pub fn set_by(cells: impl IntoIterator<Item = Extent>) -> Self {
        let mut columns = Self(Vec::new());
        for cell in cells {
            let under = columns.under(cell);
            match &mut columns.0[under.clone()] {
                [] => columns.0.insert(under.start, cell),
                [column] => *column = (column.0.min(cell.0), column.1.max(cell.1)),
                _ => {}
            }
            columns.0.truncate(MAX_COLUMNS + 1);
        }
        columns
    }

    /// The fullest rows go first, so that a heading across two columns does not make them one.
    pub fn of_rows(rows: &[Vec<Extent>]) -> Self {
        let mut fullest: Vec<_> = rows.iter().collect();
        fullest.sort_by_key(|row| std::cmp::Reverse(row.len()));
        let mut columns = Self::set_by(fullest.into_iter().flatten().copied());
        while let Some(left) = columns.parted_from_heading(rows) {
            columns.0[left].1 = columns.0.remove(left + 1).1;
        }
        columns
    }

    /// A heading that is aligned otherwise than its values may miss them. Returns the left of the two.
    fn parted_from_heading(&self, rows: &[Vec<Extent>]) -> Option<usize> {
        let mut used = vec![Vec::new(); self.0.len()];
        for (index, row) in rows.iter().enumerate() {
            let within_one =
                row.iter().map(|cell| self.under(*cell)).filter(|under| under.len() == 1);
            within_one.for_each(|under| used[under.start].push(index));
        }
        let heads = |heading: &[usize], values: &[usize]| {
            heading.last().is_some_and(|last| *last < 2 && values.first() > Some(last))
        };
        let gap = |left: &usize| self.0[left + 1].0 - self.0[*left].1;
        (0..used.len().saturating_sub(1))
            .filter(|&at| heads(&used[at], &used[at + 1]) || heads(&used[at + 1], &used[at]))
            .min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    /// The columns that `cell` reaches into.
    pub fn under(&self, cell: Extent) -> Range<usize> {
        let first = self.0.partition_point(|(_, right)| *right < cell.0);
        first..first + self.0[first..].iter().take_while(|(left, _)| *left <= cell.1).count()
    }

    pub fn middle(&self, column: usize) -> f32 {
        (self.0[column].0 + self.0[column].1) / 2.0
    }
}
