//! The root of the tree.

use serde::{Deserialize, Serialize};

use crate::{Assets, Block};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    pub meta: Meta,
    pub blocks: Vec<Block>,
    /// The bodies of footnotes and endnotes. `Inline::FootnoteRef` holds an index into this list.
    pub footnotes: Vec<Vec<Block>>,
    pub assets: Assets,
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
