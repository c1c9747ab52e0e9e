//! The library's list, and searching it.

use askama::Template;
use axum::extract::{Query, State};
use serde::Deserialize;
use tp_convert::InputFormat;
use tp_library::{Approval, Document, Filter, Hit, Mode, Paging, Scope, Sort, kind_of};

use super::{Place, ROWS, given};
use crate::App;
use crate::web::{Page, Result, SignedIn};

#[derive(Template)]
#[template(path = "library/list.html")]
struct ListPage {
    page: Page,
    place: Place,
    asked: Asked,
    /// Outside a search they have no snippet.
    hits: Vec<Hit>,
    next: Option<String>,
    approvals: Vec<Approval>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Asked {
    folder: String,
    q: String,
    kind: String,
    sort: Sort,
    cursor: Option<String>,
    /// The time of a deletion that can be undone.
    undo: Option<i64>,
}

impl Asked {
    fn is_narrowed(&self) -> bool {
        !self.q.trim().is_empty() || !self.kind.is_empty()
    }

    /// The last word may be half typed.
    fn search(&self) -> String {
        let last = self.q.rsplit(char::is_whitespace).next().unwrap_or_default();
        let is_open = last.ends_with(char::is_alphanumeric) && !last.starts_with('-');
        format!("{}{}", self.q, if is_open { "*" } else { "" })
    }
}

impl ListPage {
    fn sorts(&self) -> [(&'static str, bool); 6] {
        [
            ("newest", Sort::Newest),
            ("updated", Sort::Updated),
            ("oldest", Sort::Oldest),
            ("name", Sort::Name),
            ("size", Sort::Size),
            ("position", Sort::Position),
        ]
        .map(|(name, sort)| (name, sort == self.asked.sort))
    }

    fn kinds(&self) -> Vec<String> {
        let mut kinds: Vec<_> = InputFormat::ALL.iter().copied().map(kind_of).collect();
        kinds.dedup();
        kinds
    }

    fn following(&self, cursor: &str) -> String {
        let Asked { folder, q, kind, .. } = &self.asked;
        let sort = self.sorts().into_iter().find(|(_, chosen)| *chosen).unwrap_or_default().0;
        let query = url::form_urlencoded::Serializer::new(String::new())
            .extend_pairs([("folder", folder), ("q", q), ("kind", kind)])
            .extend_pairs([("sort", sort), ("cursor", cursor)])
            .finish();
        format!("/library?{query}")
    }

    /// The top lists every document, so it names each one's folder.
    fn folder_of(&self, document: &Document) -> &str {
        self.place.name_of(document.folder_id.as_deref().filter(|id| *id != self.place.id()))
    }

    fn is_shared(&self, document: &Document) -> bool {
        document.share.mode != Mode::Private
    }
}

fn unmatched(document: Document) -> Hit {
    Hit { document, snippet: Vec::new(), section: None, anchor: None, place: None, offset: 0 }
}

pub async fn show(
    State(app): State<App>,
    SignedIn { page, owner }: SignedIn,
    Query(asked): Query<Asked>,
) -> Result {
    let scope = match given(asked.folder.clone()) {
        None => Scope::Everywhere,
        Some(id) if asked.is_narrowed() => Scope::Below(id),
        Some(id) => Scope::In(id),
    };
    let filter = Filter { scope, kind: given(asked.kind.clone()) };
    let paging = Paging { limit: Some(ROWS), cursor: asked.cursor.clone() };
    let (hits, next) = if asked.q.trim().is_empty() {
        let found = app.library.list(&owner, &filter, asked.sort, &paging).await?;
        (found.items.into_iter().map(unmatched).collect(), found.next)
    } else {
        let found = app.library.search(&owner, &asked.search(), &filter, &paging).await?;
        (found.items, found.next)
    };
    let place = Place::load(&app, &owner, Some(&asked.folder)).await?;
    let approvals = app.library.pending_approvals(&owner).await?;
    Ok(Page::render(&ListPage { page, place, asked, hits, next, approvals }))
}
