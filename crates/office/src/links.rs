//! Links that lead to a place in the same document.

use rustc_hash::FxHashSet;
use tp_tree::{Document, Inline};

/// Leaves only the words of links whose place is gone, and only the anchors that links need.
pub fn settle(document: &mut Document) {
    let (mut anchors, mut wanted) = (FxHashSet::default(), FxHashSet::default());
    document.for_each_inline(|inline| match inline {
        Inline::Anchor(name) => anchors.extend([name.clone()]),
        Inline::Link(link) => wanted.extend(link.target.strip_prefix('#').map(Into::into)),
        _ => {}
    });
    if !wanted.is_subset(&anchors) {
        let is_dead =
            |target: &str| target.strip_prefix('#').is_some_and(|name| !anchors.contains(name));
        document.for_each_block_mut(|block| {
            block.for_each_line_mut(&mut |line| unlink(line, &is_dead));
        });
    }
    if !anchors.is_empty() {
        document.resolve_anchors();
    }
}

fn unlink(line: &mut Vec<Inline>, is_dead: &impl Fn(&str) -> bool) {
    let is_dead_link =
        |inline: &Inline| matches!(inline, Inline::Link(link) if is_dead(&link.target));
    for inline in line.iter_mut() {
        if let Inline::Styled(_, content) = inline {
            unlink(content, is_dead);
        }
    }
    if line.iter().any(is_dead_link) {
        for inline in std::mem::take(line) {
            match inline {
                Inline::Link(link) if is_dead(&link.target) => line.extend(link.content),
                other => line.push(other),
            }
        }
    }
}
