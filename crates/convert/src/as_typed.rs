//! Markdown into Markdown. Writing the tree would drop comments and change the author's style, so the
//! text itself is the result wherever it says the same.

use tp_markup::{data_uris, markdown};
use tp_tree::{Assets, Document, Receipt};

use crate::prepare::Changes;
use crate::{Images, Request};

/// `source` with the targets that `document` has now, unless it takes more than that to say `document`.
pub fn amend(
    source: &str,
    document: &Document,
    changes: &Changes,
    request: &Request,
) -> Option<String> {
    if changes.has_removals {
        return None;
    }
    if changes.targets.is_empty() && document.assets.is_empty() {
        return Some(source.into());
    }
    let amended = tp_scan::replace_targets(source, |target| match changes.targets.get(target) {
        Some(new) => Some(new.to_string()),
        None if request.images == Images::Inline => None,
        None => Some(Assets::default().add(data_uris::payload(target)?).into()),
    });
    // The scan knows less of Markdown than the reader does, which therefore has the last word.
    let said = markdown::read_text(&amended, &request.read, &mut Receipt::default()).ok()?;
    let held = if request.images == Images::Inline { document.assets.len() } else { 0 };
    let is_same = said.assets.len() == held
        && said.blocks == document.blocks
        && said.footnotes == document.footnotes;
    is_same.then(|| amended.into_owned())
}
