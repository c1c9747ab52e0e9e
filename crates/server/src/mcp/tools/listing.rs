//! What the account holds.

use serde::Deserialize;
use serde_json::{Value, json};
use tp_access::Caller;
use tp_library::{Error, Filter, Paging, Scope, Sort};

use super::documents::describe;
use super::reply::{Failure, Reply};
use super::tool::Tool;
use crate::App;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct List {
    #[serde(default)]
    query: String,
    #[serde(default)]
    folder: String,
    limit: Option<usize>,
    cursor: Option<String>,
}

impl Tool for List {
    type Who = Caller;
    const NAME: &str = "tp_list_documents";
    const TITLE: &str = "List or search documents";
    const DESCRIPTION: &str = "Lists the saved documents, newest first. With `query`, searches their names and text, best match first.";

    fn parameters() -> Value {
        json!({
            "query": { "type": "string" },
            "folder": { "type": "string", "description": "An id or a path. Includes the folders inside it." },
            "limit": { "type": "integer", "minimum": 1, "maximum": 200, "default": 50 },
            "cursor": { "type": "string", "description": "From the previous answer, for the next page." },
        })
    }

    async fn run(self, app: &App, caller: Caller) -> Result<Reply, Failure> {
        let mut filter = Filter::default();
        if !self.folder.is_empty() {
            let folders = app.library.folder_tree(&caller).await?;
            filter.scope = Scope::Below(
                folders.find(&self.folder)?.ok_or(Error::NotFound("folder"))?.id.clone(),
            );
        }
        let paging = Paging { limit: self.limit.or(Some(50)), cursor: self.cursor };
        let (mut lines, next): (Vec<_>, _) = if self.query.trim().is_empty() {
            let page = app.library.list(&caller, &filter, Sort::Newest, &paging).await?;
            (
                page.items.iter().map(|document| format!("- {}", describe(document))).collect(),
                page.next,
            )
        } else {
            let page = app.library.search(&caller, &self.query, &filter, &paging).await?;
            let hits = page
                .items
                .iter()
                .map(|hit| format!("- {}\n  {}", describe(&hit.document), hit.snippet_text()));
            (hits.collect(), page.next)
        };
        lines.extend(
            next.map(|cursor| format!("There are more. Call again with cursor \"{cursor}\".")),
        );
        Ok(Reply::text(if lines.is_empty() {
            "No documents were found.".into()
        } else {
            lines.join("\n")
        }))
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

    fn parameters() -> Value {
        json!({})
    }

    async fn run(self, app: &App, caller: Caller) -> Result<Reply, Failure> {
        let usage = app.library.usage(&caller).await?;
        let (email, limits) = (caller.email(), usage.limits);
        let (documents, bytes) = (usage.documents, usage.bytes);
        Ok(Reply::text(format!(
            "{email} holds {documents} of {} documents and {bytes} of {} bytes.",
            limits.documents, limits.bytes
        )))
    }
}
