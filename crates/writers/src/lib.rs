//! Writers for HTML, Word, EPUB, Confluence, Jira, Slack and plain text.

mod address;
pub mod adf;
mod archive;
pub mod confluence;
pub mod docx;
pub mod epub;
mod highlight;
pub mod html;
pub mod jira;
mod losses;
mod outline;
mod pictures;
mod script;
pub mod slack;
pub mod txt;
pub mod xml;
