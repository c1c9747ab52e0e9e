//! Text that comrak reads otherwise than its author meant. The source is amended and read again.
//!
//! A price's dollar sign can swallow the markup up to the next one, and GFM drops the cells of a row
//! that are beyond its header, which is what an unescaped pipe in code or an equation makes.

use std::cell::OnceCell;

use comrak::Node;

/// Means nothing in LaTeX.
pub const EMPTY_GROUP: &str = "{}";

pub struct Repairs<'s> {
    source: &'s str,
    line_starts: OnceCell<Vec<usize>>,
    /// What to insert, and where.
    insertions: Vec<(usize, String)>,
    /// From there on, opening and closing fences were taken for each other.
    pub has_unfenced: bool,
}

impl<'s> Repairs<'s> {
    pub fn new(source: &'s str) -> Self {
        Self { source, line_starts: OnceCell::new(), insertions: Vec::new(), has_unfenced: false }
    }

    /// The amended source, if anything was found.
    pub fn apply(mut self) -> Option<String> {
        self.insertions.first()?;
        self.insertions.sort();
        let (mut amended, mut done) = (String::with_capacity(self.source.len()), 0);
        for (at, text) in &self.insertions {
            amended.extend([&self.source[done..*at], text]);
            done = *at;
        }
        Some(amended + &self.source[done..])
    }

    /// A line from a column on, both counted from one, and where in the source that is.
    fn rest_of_line(&self, line: usize, column: usize) -> Option<(usize, &'s str)> {
        let bytes = self.source.as_bytes();
        let starts = self.line_starts.get_or_init(|| {
            let ends = memchr::memchr2_iter(b'\n', b'\r', bytes)
                .filter(|&at| !bytes[at..].starts_with(b"\r\n"));
            [0].into_iter().chain(ends.map(|at| at + 1)).chain([bytes.len()]).collect()
        });
        let start = starts.get(line.checked_sub(1)?)? + column.checked_sub(1)?;
        Some((start, self.source.get(start..*starts.get(line)?)?))
    }

    fn start_of(&self, node: Node) -> Option<(usize, &'s str)> {
        let start = node.data().sourcepos.start;
        self.rest_of_line(start.line, start.column)
    }

    /// Escapes the signs that open `node`, if the first of them is one of `signs`.
    pub fn disarm(&mut self, node: Node, signs: &[char]) {
        let Some((at, text)) = self.start_of(node) else { return };
        let marker = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let count = marker.len() - marker.trim_start_matches(signs).len();
        let from = at + text.len() - marker.len();
        self.insertions.extend((from..from + count).map(|at| (at, "\\".into())));
    }

    /// Makes a block's opening fence part of a line, so that it may close at the end of one.
    pub fn unfence(&mut self, math: Node) {
        let found = self.start_of(math).filter(|(_, text)| matches!(text.trim(), "$$" | "\\["));
        self.has_unfenced = true;
        self.insertions.extend(found.map(|(at, _)| (at + 2, EMPTY_GROUP.into())));
    }

    /// Makes room for the cells beyond the header of `table`, and says whether there were any.
    pub fn keep_cells(&mut self, table: Node, columns: usize) -> bool {
        const MOST_ADDED: usize = 32;
        let (mut overflows, mut widest) = (false, columns);
        for row in table.children().skip(1) {
            let start = row.data().sourcepos.start;
            let end = row.last_child().map_or(0, |cell| cell.data().sourcepos.end.column);
            let beyond = self.rest_of_line(start.line, end + 1).map_or("", |(_, rest)| rest);
            let is_filled = |cell: &str| !cell.trim().is_empty();
            let Some((at, text)) =
                beyond.split('|').skip(1).any(is_filled).then(|| self.start_of(row)).flatten()
            else {
                continue;
            };
            overflows = true;
            let (enclosed, cells) = pipes(text);
            self.insertions.extend(enclosed.into_iter().map(|pipe| (at + pipe, "\\".into())));
            widest = widest.max(cells);
        }
        let header = table.first_child().map_or(0, |row| row.data().sourcepos.start.line);
        for (line, cell) in [(header, " |"), (header + 1, "-|")] {
            if let Some((at, text)) = self
                .rest_of_line(line, 1)
                .filter(|_| (1..=MOST_ADDED).contains(&(widest - columns)))
            {
                let closer = if text.trim_end().ends_with('|') { "" } else { " |" };
                self.insertions.push((
                    at + text.trim_end().len(),
                    closer.to_owned() + &cell.repeat(widest - columns),
                ));
            }
        }
        overflows
    }
}

/// The unescaped pipes of a row that stand in code or an equation, and how many cells the others part.
fn pipes(row: &str) -> (Vec<usize>, usize) {
    let row = row.trim_end();
    let (mut enclosed, mut cells, mut enclosed_until) = (Vec::new(), 1, 0);
    for (at, sign) in
        row.match_indices(['|', '`', '$']).filter(|(at, _)| !row[..*at].ends_with('\\'))
    {
        if sign == "|" && at < enclosed_until {
            enclosed.push(at);
        } else if sign == "|" {
            cells += usize::from(at > 0 && at + 1 < row.len());
        } else if at >= enclosed_until
            && let Some((inner, after)) = row[at + 1..].split_once(sign)
            && (sign == "`" || inner.trim() == inner && !after.starts_with(char::is_numeric))
        {
            enclosed_until = at + inner.len() + 2;
        }
    }
    (enclosed, cells)
}
