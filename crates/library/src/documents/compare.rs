//! The difference between two texts, by line and within lines by word.

use std::time::{Duration, Instant};

use serde::Serialize;
use similar::{ChangeTag, DiffOp, DiffTag, TextDiff};
use utoipa::ToSchema;

const CONTEXT_LINES: usize = 2;
/// After this long the comparison settles for a coarser answer, which is still right.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Comparison {
    /// The changed lines as a unified diff.
    pub unified: String,
    /// The same changes word by word.
    pub hunks: Vec<Hunk>,
}

/// Changed lines with a little of the text around them.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Hunk {
    /// Where it starts in the newer text, counting from 1.
    pub line: usize,
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Piece {
    pub kind: PieceKind,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum PieceKind {
    Same,
    Removed,
    Added,
}

pub fn compare(old: &str, new: &str) -> Comparison {
    let deadline = Instant::now() + PATIENCE;
    let lines = TextDiff::configure().deadline(deadline).diff_lines(old, new);
    let hunk = |operations: Vec<DiffOp>| {
        let line = operations.first().map_or(0, |first| first.new_range().start) + 1;
        let mut hunk = Hunk { line, pieces: Vec::new() };
        for operation in operations {
            let old: String = operation.old_range().filter_map(|at| lines.old_slice(at)).collect();
            let new: String = operation.new_range().filter_map(|at| lines.new_slice(at)).collect();
            if operation.tag() == DiffTag::Equal {
                hunk.push(ChangeTag::Equal, &new);
                continue;
            }
            let words = TextDiff::configure().deadline(deadline).diff_words(&old, &new);
            words.iter_all_changes().for_each(|change| hunk.push(change.tag(), change.value()));
        }
        hunk
    };
    Comparison {
        hunks: lines.grouped_ops(CONTEXT_LINES).into_iter().map(hunk).collect(),
        unified: lines.unified_diff().context_radius(CONTEXT_LINES).to_string(),
    }
}

impl Hunk {
    fn push(&mut self, tag: ChangeTag, text: &str) {
        let kind = match tag {
            ChangeTag::Equal => PieceKind::Same,
            ChangeTag::Delete => PieceKind::Removed,
            ChangeTag::Insert => PieceKind::Added,
        };
        match self.pieces.last_mut() {
            Some(last) if last.kind == kind => last.text.push_str(text),
            _ => self.pieces.push(Piece { kind, text: text.into() }),
        }
    }
}
