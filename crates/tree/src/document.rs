//! The root of the tree.

use serde::{Deserialize, Serialize};

use crate::{Assets, Block, Inline};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    pub meta: Meta,
    pub blocks: Vec<Block>,
    /// The bodies of footnotes and endnotes. `Inline::FootnoteRef` holds an index into this list.
    pub footnotes: Vec<Vec<Block>>,
    pub assets: Assets,
}

impl Document {
    /// Takes over the footnotes and pictures of `part`, and returns its blocks for the caller to place.
    pub fn absorb(&mut self, mut part: Self) -> Vec<Block> {
        part.shift_footnote_marks(self.footnotes.len());
        self.footnotes.append(&mut part.footnotes);
        self.assets.extend(part.assets);
        part.blocks
    }

    /// For a document whose footnotes are about to follow `count` others.
    pub fn shift_footnote_marks(&mut self, count: usize) {
        self.for_each_inline_mut(|inline| {
            if let Inline::FootnoteRef(index) = inline {
                *index += count;
            }
        });
    }
}

impl From<Vec<Block>> for Document {
    fn from(blocks: Vec<Block>) -> Self {
        Self { blocks, ..Self::default() }
    }
}

/// What a document says about itself. Markdown holds it as front matter.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Meta {
    pub title: Option<String>,
    pub author: Option<String>,
    /// As the source gives it; ISO 8601 where the source has a typed date.
    pub date: Option<String>,
    /// A BCP 47 tag.
    pub language: Option<String>,
    /// Other front matter in order: each key with its value as YAML source.
    pub properties: Vec<(String, String)>,
}
