//! What the account holds.

use serde::Deserialize;
use serde_json::{Value, json};
use tp_access::Caller;
use tp_library::parts::clip;
use tp_library::{Document, Error, Filter, FolderTree, Hit, Mode, Paging, Scope, Sort};

use super::describe::date;
use super::reading::cursor_at;
use super::reply::{Failure, Reply};
use super::tool::{Call, Tool, cursor_parameter, parameter};
use super::{fields, rows};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct List {
    query: String,
    folder: String,
    limit: Option<usize>,
    cursor: Option<String>,
}

impl Tool for List {
    type Who = Caller;
    const NAME: &str = "tp_list_documents";
    const TITLE: &str = "List or search documents";
    const DESCRIPTION: &str = "Lists the saved documents, newest first. With `query`, searches their names and text \
        and gives the best first, each with a snippet and its section.";
    const ANSWERS: &[&[&str]] = &[fields::MESSAGE, &["documents", "cursor"]];

    fn parameters() -> Value {
        json!({
            "query": parameter("string", "Words, \"phrases\", prefixes* and -exclusions."),
            "folder": parameter("string", "An id or a path. Includes the folders inside it."),
            "limit": { "type": "integer", "minimum": 1, "maximum": 200 },
            "cursor": cursor_parameter(),
        })
    }

    async fn run(self, call: &Call, caller: Caller) -> Result<Reply, Failure> {
        let tree = &call.library.folder_tree(&caller).await?;
        let mut filter = Filter::default();
        if !self.folder.trim().is_empty() {
            let folder = tree.find(&self.folder)?.ok_or(Error::NotFound("folder"))?;
            filter.scope = Scope::Below(folder.id.clone());
        }
        let (library, caller, filter, query) = (&call.library, &caller, &filter, self.query.trim());
        let paging =
            |usual| Paging { limit: self.limit.or(Some(usual)), cursor: self.cursor.clone() };
        if query.is_empty() {
            let load =
                |paging| async move { library.list(caller, filter, Sort::Newest, &paging).await };
            let reply = Reply::default().say("Documents, newest first:");
            return rows::add(reply, "documents", paging(50), load, |one| row(tree, one)).await;
        }
        let load = |paging| async move { library.search(caller, query, filter, &paging).await };
        let reply = Reply::default()
            .say("Matches, best first. With its cursor, tp_get_document reads on from a snippet.");
        rows::add(reply, "documents", paging(20), load, |hit| hit_row(tree, hit)).await
    }
}

fn row(tree: &FolderTree, document: &Document) -> (String, Value) {
    let Document { id, name, words, share, .. } = document;
    let date = date(document.updated_at.unwrap_or(document.created_at));
    let folder = document.folder_id.as_deref().map(|id| rows::folder_path(tree, id));
    let place = folder.as_ref().map(|folder| format!(", in {folder}")).unwrap_or_default();
    let line = format!("\"{name}\" (id {id}, {words} words, {date}{place}{})", shared(share.mode));
    let value = json!({
        "id": id, "name": name, "words": words, "date": date, "folder": folder, "share_mode": share.mode,
    });
    (line, value)
}

fn hit_row(tree: &FolderTree, hit: &Hit) -> (String, Value) {
    let (line, mut value) = row(tree, &hit.document);
    let section = hit.section.as_ref().map(|title| format!("section \"{}\"", clip(title, 100)));
    let place = section.into_iter().chain(hit.place.clone()).collect::<Vec<_>>().join(", ");
    let (snippet, cursor) =
        (hit.snippet_text(), cursor_at(hit.document.revision, hit.offset as usize));
    let joint = if place.is_empty() { "" } else { "; " };
    let line = format!("{line}\n  [{place}{joint}cursor \"{cursor}\"] {snippet}");
    (value["snippet"], value["where"], value["cursor"]) =
        (snippet.into(), place.into(), cursor.into());
    (line, value)
}

/// Continues a list of facts.
pub fn shared(mode: Mode) -> &'static str {
    match mode {
        Mode::Private => "",
        Mode::Link => ", shared by link",
        Mode::People => ", shared with named people",
    }
}

#[derive(Deserialize)]
pub struct Usage {}

impl Tool for Usage {
    type Who = Caller;
    const NAME: &str = "tp_usage";
    const TITLE: &str = "Show account usage";
    const DESCRIPTION: &str =
        "Says which account is connected, how much it holds and how much it may hold.";
    const ANSWERS: &[&[&str]] = &[fields::MESSAGE, &["count", "max_count", "bytes", "max_bytes"]];

    fn parameters() -> Value {
        json!({})
    }

    async fn run(self, call: &Call, caller: Caller) -> Result<Reply, Failure> {
        let tp_library::Usage { documents, bytes, limits, .. } =
            call.library.usage(&caller).await?;
        let (email, max_count, max_bytes) = (caller.email(), limits.documents, limits.bytes);
        let line = format!(
            "{email} holds {documents} of {max_count} documents and {bytes} of {max_bytes} bytes."
        );
        let reply =
            Reply::default().say(line).with("count", documents).with("max_count", max_count);
        Ok(reply.with("bytes", bytes).with("max_bytes", max_bytes))
    }
}
