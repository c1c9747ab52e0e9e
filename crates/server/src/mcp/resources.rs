//! Documents as resources, which a user attaches to a chat.

use rmcp::ErrorData;
use rmcp::model::{Resource, ResourceContents, ResourceTemplate};
use serde_json::json;
use tp_access::Caller;
use tp_library::{Error, Filter, Page, Paging, Sort, title_of};

use super::cards::Card;
use crate::{App, Refusal};

const PREFIX: &str = "textport://documents/";
const MARKDOWN: &str = "text/markdown";
const PAGE_LENGTH: usize = 100;

pub fn template() -> ResourceTemplate {
    ResourceTemplate::new(format!("{PREFIX}{{id}}"), "document")
        .with_title("A document in the library")
        .with_mime_type(MARKDOWN)
}

/// The cards, and then the documents, the last changed first.
pub async fn list(
    app: &App,
    caller: &Caller,
    cursor: Option<String>,
) -> Result<Page<Resource>, ErrorData> {
    let mut items =
        if cursor.is_none() { Card::ALL.map(Card::resource).into() } else { Vec::new() };
    let paging = Paging { limit: Some(PAGE_LENGTH), cursor };
    let page = app.library.list(caller, &Filter::default(), Sort::Updated, &paging).await;
    let page = page.map_err(refused)?;
    items.extend(page.items.iter().map(|document| {
        Resource::new(format!("{PREFIX}{}", document.id), &document.name)
            .with_title(title_of(&document.name))
            .with_mime_type(MARKDOWN)
            .with_size(document.size as u64)
    }));
    Ok(Page { items, next: page.next })
}

/// The whole text: the client decides how much of it a model sees.
pub async fn read(app: &App, caller: &Caller, uri: &str) -> Result<ResourceContents, ErrorData> {
    match app.library.read(caller, uri.strip_prefix(PREFIX).unwrap_or_default()).await {
        Ok(full) => Ok(ResourceContents::text(full.markdown, uri).with_mime_type(MARKDOWN)),
        Err(Error::NotFound(_)) => Err(ErrorData::resource_not_found(
            "There is no such resource.",
            Some(json!({ "uri": uri })),
        )),
        Err(cause) => Err(refused(cause)),
    }
}

fn refused(cause: Error) -> ErrorData {
    let refusal = Refusal::from(cause);
    match refusal.status.is_client_error() {
        true => ErrorData::invalid_params(refusal.message, None),
        false => ErrorData::internal_error(refusal.message, None),
    }
}
