//! Writers for HTML, Word, EPUB, Confluence, Jira, Slack and plain text.
//!
//! The public modules that are no format hold what the PDF writer in `tp-typeset` shares with them.

pub mod address;
pub mod adf;
mod archive;
pub mod columns;
pub mod confluence;
pub mod docx;
pub mod epub;
pub mod highlight;
pub mod html;
pub mod jira;
pub mod losses;
pub mod meta;
pub mod outline;
pub mod palette;
pub mod pictures;
mod reduce;
pub mod script;
pub mod slack;
pub mod txt;
pub mod xml;
