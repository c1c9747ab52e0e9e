//! LaTeX hangs the power in `(a + b)^2` on the last bracket. Word's editor hangs it on the whole
//! group, and LibreOffice shows an error for anything else, as it does for the interval `[0, 1)`.

use crate::node::{Node, Place};
use crate::symbols::Class;

/// How far a closing bracket is looked for, in nodes.
const MAX_LENGTH: usize = 400;

/// The group of either kind that `row` begins with, as one node, and how many nodes it replaces.
pub fn group(row: &[Node]) -> Option<(Node, usize)> {
    let (Node::Symbol(open, _) | Node::Tall(open, _)) = *row.first()? else { return None };
    let end = closing_position(open, row)?;
    let fenced =
        |close| Node::Fenced { open: Some(open), close: Some(close), body: row[1..end].to_vec() };
    if let ('[', &Node::Symbol(close @ ')', _)) | ('(', &Node::Symbol(close @ ']', _)) =
        (open, &row[end])
    {
        return Some((fenced(close), end + 1));
    }
    let Node::Scripts { base, below, above, place: Place::After } = &row[end] else { return None };
    let [Node::Symbol(close, _) | Node::Tall(close, _)] = base[..] else { return None };
    let (below, above) = (below.clone(), above.clone());
    Some((Node::Scripts { base: vec![fenced(close)], below, above, place: Place::After }, end + 1))
}

fn closing_position(open: char, row: &[Node]) -> Option<usize> {
    let is_bar = matches!(open, '|' | '‖');
    if !is_bar && Class::of(open) != Class::Opening {
        return None;
    }
    let mut depth = 0;
    for (index, node) in row.iter().enumerate().take(MAX_LENGTH).skip(1) {
        let (Node::Symbol(c, _) | Node::Tall(c, _)) = *node.nucleus() else { continue };
        match Class::of(c) {
            _ if is_bar && depth == 0 && c == open => return Some(index),
            Class::Opening => depth += 1,
            Class::Closing if depth == 0 => return (!is_bar).then_some(index),
            Class::Closing => depth -= 1,
            _ => {}
        }
    }
    None
}
