//! A document's earlier texts.

use serde::Deserialize;
use serde_json::{Value, json};
use tp_access::Caller;
use tp_library::{Paging, Revision};
use tp_tree::Receipt;

use super::describe::{date, introduce};
use super::reading::{Reading, Text};
use super::reply::{Failure, Reply};
use super::tool::{Call, Tool, joined, parameter};
use super::{fields, rows};

const VERSIONS_SHOWN: usize = 30;

#[derive(Deserialize)]
pub struct Versions {
    id: String,
    revision: Option<String>,
    #[serde(flatten)]
    reading: Reading,
}

impl Tool for Versions {
    type Who = Caller;
    const NAME: &str = "tp_document_versions";
    const TITLE: &str = "Show a document's history";
    const DESCRIPTION: &str = "Lists a document's earlier revisions, and the documents it replaces or is replaced \
        by. With `revision`, reads that text as tp_get_document does.";
    const REQUIRED: &[&str] = &["id"];
    const ANSWERS: &[&[&str]] =
        &[fields::MESSAGE, fields::DOCUMENT, fields::READING, &["revisions"]];

    fn parameters() -> Value {
        let own =
            json!({ "id": { "type": "string" }, "revision": parameter("string", "Its number.") });
        joined(own, Reading::parameters())
    }

    async fn run(self, call: &Call, caller: Caller) -> Result<Reply, Failure> {
        let (library, caller, id) = (&call.library, &caller, self.id.as_str());
        let document = library.document(caller, id).await?;
        let mut reply = introduce(call, caller, "", &document).await?;
        if let Some(asked) = self.revision.filter(|asked| !asked.is_empty()) {
            if asked.parse() == Ok(document.revision) {
                return Err("That is the current revision, which tp_get_document reads.".into());
            }
            let old = library.revision(caller, id, &asked).await?;
            let (text, revision) = (old.markdown, old.revision.number);
            let text = Text { text, receipt: Receipt::default(), revision, is_markdown: true };
            return self
                .reading
                .answer(reply.say(format!("This is revision {revision}.")), text)
                .await;
        }
        let versions = library.versions(caller, id, &Paging::first(VERSIONS_SHOWN)).await?;
        if versions.items.len() > 1 {
            let ids: Vec<_> = versions.items.iter().map(|version| version.id.as_str()).collect();
            let more = if versions.next.is_some() { ", and more" } else { "" };
            reply = reply.say(format!("Its versions, oldest first: {}{more}.", ids.join(", ")));
        }
        let load = |paging| async move { library.revisions(caller, id, &paging).await };
        let row = |Revision { number, name, size, written_at, .. }: &Revision| {
            let date = date(*written_at);
            let line = format!("Revision {number}: \"{name}\", {size} bytes, {date}");
            (line, json!({ "revision": number, "name": name, "bytes": size, "date": date }))
        };
        let paging = Paging { limit: Some(50), cursor: self.reading.cursor };
        rows::add(reply.say("Earlier revisions, newest first:"), "revisions", paging, load, row)
            .await
    }
}
