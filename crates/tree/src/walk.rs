//! Visits every node, parents before children, in reading order.
//!
//! A cell held as `CellContent::Text` has no nodes and is passed over.

use crate::{Block, CellContent, Document, Inline, Link};

/// Writes the shared and the mutable walkers from one text.
macro_rules! walkers {
    ($blocks:ident, $inlines:ident, $own_blocks:ident, $own_inlines:ident, $iter:ident $(, $mutable:tt)?) => {
        /// Visits `blocks` and all the blocks inside them.
        pub fn $blocks(blocks: &$($mutable)? [Block], visit: &mut impl FnMut(&$($mutable)? Block)) {
            for block in blocks {
                visit(block);
                block.$own_blocks(|inner| $blocks(inner, visit));
            }
        }

        /// Visits `inlines` and all the inlines inside them.
        pub fn $inlines(inlines: &$($mutable)? [Inline], visit: &mut impl FnMut(&$($mutable)? Inline)) {
            for inline in inlines {
                visit(inline);
                match inline {
                    Inline::Styled(_, content) => $inlines(content, visit),
                    Inline::Link(link) => $inlines(&$($mutable)? link.content, visit),
                    _ => {}
                }
            }
        }

        impl Block {
            /// Visits each sequence of blocks that lies directly in this one.
            #[inline]
            fn $own_blocks(&$($mutable)? self, mut visit: impl FnMut(&$($mutable)? [Block])) {
                match self {
                    Block::Quote(blocks) => visit(blocks),
                    Block::Callout(callout) => visit(&$($mutable)? callout.blocks),
                    Block::Details(details) => visit(&$($mutable)? details.blocks),
                    Block::List(list) => list.items.$iter().for_each(|item| visit(&$($mutable)? item.blocks)),
                    Block::Definitions(list) => list.$iter().for_each(|entry| visit(&$($mutable)? entry.blocks)),
                    Block::Table(table) => {
                        for cell in table.rows.$iter().flatten() {
                            if let CellContent::Blocks(blocks) = &$($mutable)? cell.content {
                                visit(blocks);
                            }
                        }
                    }
                    Block::Paragraph(_)
                    | Block::Heading { .. }
                    | Block::Code(_)
                    | Block::Math(_)
                    | Block::Rule
                    | Block::Boundary(_) => {}
                }
            }

            /// Visits the lines of text that this block holds itself, not those of blocks inside it.
            pub fn $own_inlines(&$($mutable)? self, visit: &mut impl FnMut(&$($mutable)? Vec<Inline>)) {
                match self {
                    Block::Paragraph(content) | Block::Heading { content, .. } => visit(content),
                    Block::Callout(callout) => visit(&$($mutable)? callout.title),
                    Block::Details(details) => visit(&$($mutable)? details.summary),
                    Block::Definitions(list) => list.$iter().for_each(|entry| visit(&$($mutable)? entry.term)),
                    Block::Table(table) => visit(&$($mutable)? table.caption),
                    _ => {}
                }
            }
        }
    };
}

walkers!(walk_blocks, walk_inlines, for_each_inner, for_each_line, iter);
walkers!(walk_blocks_mut, walk_inlines_mut, for_each_inner_mut, for_each_line_mut, iter_mut, mut);

/// Each of these covers the body, then the footnotes.
impl Document {
    pub fn for_each_block(&self, mut visit: impl FnMut(&Block)) {
        for blocks in std::iter::once(&self.blocks).chain(&self.footnotes) {
            walk_blocks(blocks, &mut visit);
        }
    }

    pub fn for_each_block_mut(&mut self, mut visit: impl FnMut(&mut Block)) {
        for blocks in std::iter::once(&mut self.blocks).chain(&mut self.footnotes) {
            walk_blocks_mut(blocks, &mut visit);
        }
    }

    pub fn for_each_inline(&self, mut visit: impl FnMut(&Inline)) {
        self.for_each_block(|block| {
            block.for_each_line(&mut |line| walk_inlines(line, &mut visit))
        });
    }

    pub fn for_each_inline_mut(&mut self, mut visit: impl FnMut(&mut Inline)) {
        self.for_each_block_mut(|block| {
            block.for_each_line_mut(&mut |line| walk_inlines_mut(line, &mut visit))
        });
    }

    /// Removes the inlines that `keep` rejects, at any depth.
    pub fn retain_inlines(&mut self, mut keep: impl FnMut(&Inline) -> bool) {
        self.for_each_block_mut(|block| {
            block.for_each_line_mut(&mut |line| {
                line.retain(&mut keep);
                walk_inlines_mut(line, &mut |inline| match inline {
                    Inline::Styled(_, content) => content.retain(&mut keep),
                    Inline::Link(link) => link.content.retain(&mut keep),
                    _ => {}
                });
            });
        });
    }

    /// Lets `keep` change each link, and leaves only the words of those that it rejects.
    pub fn retain_links(&mut self, mut keep: impl FnMut(&mut Link) -> bool) {
        self.for_each_block_mut(|block| {
            block.for_each_line_mut(&mut |line| retain_links(line, &mut keep));
        });
    }
}

fn retain_links(line: &mut Vec<Inline>, keep: &mut impl FnMut(&mut Link) -> bool) {
    let mut rejected = Vec::new();
    for (index, inline) in line.iter_mut().enumerate() {
        match inline {
            Inline::Styled(_, content) => retain_links(content, keep),
            Inline::Link(link) => {
                retain_links(&mut link.content, keep);
                rejected.extend((!keep(link)).then_some(index));
            }
            _ => {}
        }
    }
    if rejected.is_empty() {
        return;
    }
    for (index, inline) in std::mem::take(line).into_iter().enumerate() {
        match inline {
            Inline::Link(link) if rejected.binary_search(&index).is_ok() => {
                line.extend(link.content)
            }
            other => line.push(other),
        }
    }
}

/// How many levels of blocks and inlines `blocks` nest at the most.
pub fn depth(blocks: &[Block]) -> usize {
    let own = |block: &Block| {
        let mut deepest = 0;
        block.for_each_inner(|inner| deepest = deepest.max(depth(inner)));
        block.for_each_line(&mut |line| deepest = deepest.max(line_depth(line)));
        deepest + 1
    };
    blocks.iter().map(own).fold(0, usize::max)
}

fn line_depth(inlines: &[Inline]) -> usize {
    let own = |inline: &Inline| match inline {
        Inline::Styled(_, content) => line_depth(content) + 1,
        Inline::Link(link) => line_depth(&link.content) + 1,
        _ => 0,
    };
    inlines.iter().map(own).fold(0, usize::max)
}
