//! The colours of Word files and PDFs. `html/document.css` has the same, with their dark twins.

use tp_tree::CalloutKind;

use crate::highlight::Kind;

pub const INK: &str = "1C2128";
pub const QUIET: &str = "5A6472";
pub const LINE: &str = "CFD6DE";
pub const FILL: &str = "F3F5F8";
pub const BLUE: &str = "0B5CC4";
pub const GREEN: &str = "17703A";
const PURPLE: &str = "6F42C1";
const AMBER: &str = "8F5C00";
const RED: &str = "BD2637";

pub fn token(kind: Kind) -> &'static str {
    match kind {
        Kind::Comment => QUIET,
        Kind::String | Kind::Inserted => GREEN,
        Kind::Constant => BLUE,
        Kind::Keyword | Kind::Deleted => RED,
        Kind::Function => PURPLE,
        Kind::Type => AMBER,
    }
}

/// The colours of a callout's bar and ground.
pub fn callout(kind: CalloutKind) -> (&'static str, &'static str) {
    match kind {
        CalloutKind::Note => (BLUE, "EEF4FB"),
        CalloutKind::Tip => (GREEN, "EFF6F1"),
        CalloutKind::Important => (PURPLE, "F5F2FB"),
        CalloutKind::Warning => (AMBER, "FBF6E9"),
        CalloutKind::Caution => (RED, "FBF0F1"),
        CalloutKind::SpeakerNotes => (QUIET, FILL),
    }
}
