//! Choices that more than one format heeds. A writer's own options live beside it.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ReadOptions {
    /// Include hidden text, rows, columns, sheets and slides.
    pub hidden: bool,
    /// Show tracked changes and comments, where the default is the text as if all were accepted.
    pub review: bool,
    /// Read only a web page's article.
    pub article: bool,
    /// Leave pictures' bytes unread. Their nodes keep the alternative text and get an empty target.
    pub omit_pictures: bool,
    /// Nothing will stop the conversion, so scanned pages may take as long as they need.
    pub no_deadline: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Paper {
    #[default]
    A4,
    Letter,
}
