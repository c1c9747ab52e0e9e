//! Lists and searches documents, and says how much the account holds.

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use tp_library::{Document, Filter, Fragment, Hit, Paging, Scope, Sort, Usage};
use utoipa::{IntoParams, ToSchema};

use super::extract::Params;
use super::{Result, Routes};
use crate::{App, Authenticated};

pub fn routes() -> Routes {
    routes![list_documents, get_usage]
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Choice {
    /// Words, `"a phrase"`, `prefix*`, `-excluded` and `or`. The best match comes first.
    q: Option<String>,
    /// A folder's id, or `none` for documents in no folder.
    folder: Option<String>,
    /// With `false`, leave out the folders below `folder`.
    subfolders: Option<bool>,
    /// Only documents of this kind, such as `word-to-markdown`.
    kind: Option<String>,
    /// The order without `q`.
    #[param(inline)]
    sort: Option<Sort>,
}

#[derive(Serialize, ToSchema)]
struct DocumentList {
    documents: Vec<Listed>,
    /// The `cursor` of the following page, if there is one.
    next: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct Listed {
    #[serde(flatten)]
    document: Document,
    /// Only with `q`.
    #[serde(rename = "match", skip_serializing_if = "Option::is_none")]
    found: Option<Match>,
}

#[derive(Serialize, ToSchema)]
struct Match {
    /// Plain text around the words that were found.
    snippet: String,
    /// The snippet in pieces, for highlighting.
    fragments: Vec<Fragment>,
    /// The heading that it stands under.
    section: Option<String>,
    /// That heading's name in `#anchor` links.
    anchor: Option<String>,
    /// Such as "page 14".
    place: Option<String>,
}

impl From<Hit> for Listed {
    fn from(hit: Hit) -> Self {
        let snippet = hit.snippet_text();
        let Hit { document, snippet: fragments, section, anchor, place, .. } = hit;
        Self { document, found: Some(Match { snippet, fragments, section, anchor, place }) }
    }
}

/// List or search documents
///
/// A page holds 5,000 documents. A smaller `limit` is quicker, above all with `q`.
#[utoipa::path(get, path = "/documents", tag = "Documents", params(Choice, Paging), responses((status = 200, body = DocumentList)))]
async fn list_documents(
    State(app): State<App>,
    Authenticated(caller): Authenticated,
    Params(choice): Params<Choice>,
    Params(paging): Params<Paging>,
) -> Result<Json<DocumentList>> {
    let scope = match choice.folder.filter(|id| !id.is_empty()) {
        None => Scope::Everywhere,
        Some(id) if id == "none" => Scope::Unfiled,
        Some(id) if choice.subfolders == Some(false) => Scope::In(id),
        Some(id) => Scope::Below(id),
    };
    let (filter, paging) = (Filter { scope, kind: choice.kind }, paging.or_most());
    if let Some(typed) = choice.q.filter(|typed| !typed.trim().is_empty()) {
        let page = app.library.search(&caller, &typed, &filter, &paging).await?;
        return Ok(Json(DocumentList {
            documents: page.items.into_iter().map(Listed::from).collect(),
            next: page.next,
        }));
    }
    let page = app.library.list(&caller, &filter, choice.sort.unwrap_or_default(), &paging).await?;
    let documents =
        page.items.into_iter().map(|document| Listed { document, found: None }).collect();
    Ok(Json(DocumentList { documents, next: page.next }))
}

#[derive(Serialize, ToSchema)]
struct AccountUsage {
    #[serde(flatten)]
    usage: Usage,
    email: String,
}

/// See how much the account holds
#[utoipa::path(get, path = "/usage", tag = "Account", responses((status = 200, body = AccountUsage)))]
async fn get_usage(
    State(app): State<App>,
    Authenticated(caller): Authenticated,
) -> Result<Json<AccountUsage>> {
    Ok(Json(AccountUsage {
        usage: app.library.usage(&caller).await?,
        email: caller.email().into(),
    }))
}
