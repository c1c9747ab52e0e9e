//! `search` and `fetch`, in the shape that ChatGPT's deep research and company knowledge require.
//!
//! `fetch` takes only an id, so a place in a long document travels in it: `ID@CURSOR`.

use serde::Deserialize;
use serde_json::{Value, json};
use tp_access::Caller;
use tp_library::{Filter, Hit, Paging, title_of};

use super::describe::page_url;
use super::reading::{Reading, Text, cursor_at};
use super::reply::{Failure, ROOM, Reply};
use super::tool::{Call, Tool};

const RESULTS: usize = 10;

#[derive(Deserialize)]
pub struct Search {
    query: String,
}

impl Tool for Search {
    type Who = Caller;
    const NAME: &str = "search";
    const TITLE: &str = "Search the library";
    const DESCRIPTION: &str = "Searches the user's Textport documents by keywords, for research. Read a result with fetch.";
    const REQUIRED: &[&str] = &["query"];
    const ANSWERS: &[&[&str]] = &[&["results"]];

    fn parameters() -> Value {
        json!({ "query": { "type": "string" } })
    }

    async fn run(self, call: &Call, caller: Caller) -> Result<Reply, Failure> {
        let (filter, paging) = (Filter::default(), Paging::first(RESULTS));
        let mut hits = call.library.search(&caller, &self.query, &filter, &paging).await?.items;
        if hits.is_empty() {
            // Research asks in sentences, and no document has every word of one.
            let any = self.query.split_whitespace().collect::<Vec<_>>().join(" or ");
            hits = call.library.search(&caller, &any, &filter, &paging).await?.items;
        }
        let result = |hit: &Hit| {
            let document = &hit.document;
            let id = match document.size as usize > ROOM {
                true => {
                    format!("{}@{}", document.id, cursor_at(document.revision, hit.offset as usize))
                }
                false => document.id.clone(),
            };
            let (title, url) = (title_of(&document.name), page_url(&caller, &document.id));
            json!({ "id": id, "title": title, "url": url, "text": hit.snippet_text() })
        };
        Ok(Reply::json(json!({ "results": hits.iter().map(result).collect::<Vec<_>>() })))
    }
}

#[derive(Deserialize)]
pub struct Fetch {
    id: String,
}

impl Tool for Fetch {
    type Who = Caller;
    const NAME: &str = "fetch";
    const TITLE: &str = "Fetch a search result";
    const DESCRIPTION: &str =
        "Reads a result of search. A long document goes on at metadata.next_id.";
    const REQUIRED: &[&str] = &["id"];
    const ANSWERS: &[&[&str]] = &[&["id", "title", "text", "url", "metadata"]];

    fn parameters() -> Value {
        json!({ "id": { "type": "string" } })
    }

    async fn run(self, call: &Call, caller: Caller) -> Result<Reply, Failure> {
        let (id, cursor) = self.id.split_once('@').unwrap_or((&self.id, ""));
        let full = call.library.read(&caller, id).await?;
        let revision = full.document.revision;
        let cursor = if cursor.is_empty() { cursor_at(revision, 0) } else { cursor.into() };
        let reply = Reply::default().with_receipt(&full.receipt);
        let text = Text { text: full.markdown, receipt: full.receipt, revision, is_markdown: true };
        let read = Reading::from_cursor(Some(cursor)).answer(reply, text).await?;
        let (message, text, cursor) = read.into_parts();
        let mut metadata = json!({ "revision": revision, "message": message });
        if let Some(Value::String(cursor)) = cursor {
            metadata["next_id"] = format!("{id}@{cursor}").into();
        }
        let (title, url) = (title_of(&full.document.name), page_url(&caller, id));
        Ok(Reply::json(
            json!({ "id": self.id, "title": title, "text": text, "url": url, "metadata": metadata }),
        ))
    }
}
