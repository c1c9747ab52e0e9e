//! Writers for HTML, Word, EPUB, Confluence, Jira, Slack and plain text.

pub mod adf;
pub mod confluence;
pub mod docx;
pub mod epub;
pub mod html;
pub mod jira;
pub mod slack;
pub mod txt;
