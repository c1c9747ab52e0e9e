//! Links between stored documents. They hold an id, and each reader gets an address that works for them.

use std::collections::BTreeMap;

use uuid::Uuid;

use crate::text::targets;

const PREFIX: &str = "/documents/";

/// The target that links to a document. It is also the path of the document's page in the web app.
pub fn document_link(id: &str) -> String {
    format!("{PREFIX}{id}")
}

/// The id in a target that [`document_link`] made, with or without a `#fragment`.
pub fn linked_document(target: &str) -> Option<&str> {
    let id = target.strip_prefix(PREFIX)?.split('#').next()?;
    Uuid::try_parse(id).is_ok().then_some(id)
}

/// Each link to a stored document, without its fragment, and that document's id.
pub(crate) fn links_in(markdown: &str) -> BTreeMap<String, String> {
    let ids = targets(markdown).into_iter().filter_map(|range| linked_document(&markdown[range]));
    ids.map(|id| (document_link(id), id.to_owned())).collect()
}

/// Leads the links to a document's own attachments to where those are served: `base`, then the target.
pub(crate) fn attachment_links(markdown: &str, base: &str) -> Vec<(String, Option<String>)> {
    let all = targets(markdown).into_iter().map(|range| &markdown[range]);
    let own = all.filter(|target| target.split('/').next() == Some(tp_tree::Assets::FOLDER));
    own.map(|target| (target.into(), Some(format!("{base}/{target}")))).collect()
}
