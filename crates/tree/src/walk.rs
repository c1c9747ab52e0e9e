//! Visits every node, parents before children, in reading order.
//!
//! A cell held as `CellContent::Text` has no nodes and is passed over.

use crate::{Block, CellContent, Document, Inline};

/// Writes the shared and the mutable walkers from one text.
macro_rules! walkers {
    ($blocks:ident, $inlines:ident, $own_inlines:ident, $iter:ident $(, $mutable:tt)?) => {
        /// Visits `blocks` and all the blocks inside them.
        pub fn $blocks(blocks: &$($mutable)? [Block], visit: &mut impl FnMut(&$($mutable)? Block)) {
            for block in blocks {
                visit(block);
                match block {
                    Block::Quote(blocks) => $blocks(blocks, visit),
                    Block::Callout(callout) => $blocks(&$($mutable)? callout.blocks, visit),
                    Block::Details(details) => $blocks(&$($mutable)? details.blocks, visit),
                    Block::List(list) => list.items.$iter().for_each(|item| $blocks(&$($mutable)? item.blocks, visit)),
                    Block::Definitions(list) => list.$iter().for_each(|entry| $blocks(&$($mutable)? entry.blocks, visit)),
                    Block::Table(table) => {
                        for cell in table.rows.$iter().flatten() {
                            if let CellContent::Blocks(blocks) = &$($mutable)? cell.content {
                                $blocks(blocks, visit);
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

walkers!(walk_blocks, walk_inlines, for_each_line, iter);
walkers!(walk_blocks_mut, walk_inlines_mut, for_each_line_mut, iter_mut, mut);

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
}

/// How many levels of blocks and inlines `blocks` nest at the most.
pub fn depth(blocks: &[Block]) -> usize {
    let own = |block: &Block| {
        let mut deepest = match block {
            Block::Quote(blocks) => depth(blocks),
            Block::Callout(callout) => depth(&callout.blocks),
            Block::Details(details) => depth(&details.blocks),
            Block::List(list) => {
                list.items.iter().map(|item| depth(&item.blocks)).fold(0, usize::max)
            }
            Block::Definitions(list) => {
                list.iter().map(|entry| depth(&entry.blocks)).fold(0, usize::max)
            }
            Block::Table(table) => {
                table.rows.iter().flatten().fold(0, |deepest, cell| match &cell.content {
                    CellContent::Blocks(blocks) => deepest.max(depth(blocks)),
                    CellContent::Text(_) => deepest,
                })
            }
            _ => 0,
        };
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
