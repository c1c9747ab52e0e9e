//! A document's earlier texts, each compared with the current one.

use askama::Template;
use axum::Form;
use axum::extract::{Path, Query, State};
use serde::Deserialize;
use tp_library::{Document, Hunk, Intent, Paging, PieceKind, Revision, document_link};

use crate::App;
use crate::web::{Page, Result, SignedIn, done};

#[derive(Template)]
#[template(path = "document/history.html")]
struct HistoryPage {
    page: Page,
    document: Document,
    revisions: Vec<Revision>,
    cursor: String,
    next: Option<String>,
    /// The number of the revision that is compared.
    chosen: i64,
    hunks: Vec<Hunk>,
}

impl Page {
    /// The element that marks a piece of a comparison.
    pub fn tag_of(&self, piece: &tp_library::Piece) -> &'static str {
        match piece.kind {
            PieceKind::Same => "span",
            PieceKind::Removed => "del",
            PieceKind::Added => "ins",
        }
    }
}

#[derive(Deserialize)]
pub struct Choice {
    revision: Option<i64>,
    cursor: Option<String>,
}

pub async fn show(
    State(app): State<App>,
    SignedIn { page, owner }: SignedIn,
    Path(id): Path<String>,
    Query(Choice { revision, cursor }): Query<Choice>,
) -> Result {
    let document = app.library.document(&owner, &id).await?;
    let paging = Paging { limit: Some(50), cursor };
    let found = app.library.revisions(&owner, &id, &paging).await?;
    let chosen = revision.or(found.items.first().map(|newest| newest.number));
    let hunks = match chosen {
        Some(number) => app.library.compare(&owner, &id, &number.to_string(), None).await?.hunks,
        None => Vec::new(),
    };
    Ok(Page::render(&HistoryPage {
        page,
        document,
        revisions: found.items,
        cursor: paging.cursor.unwrap_or_default(),
        next: found.next,
        chosen: chosen.unwrap_or_default(),
        hunks,
    }))
}

#[derive(Deserialize)]
pub struct Fields {
    revision: String,
    /// The revision that it was compared with.
    current: i64,
}

pub async fn restore(
    State(app): State<App>,
    SignedIn { owner, .. }: SignedIn,
    Path(id): Path<String>,
    Form(Fields { revision, current }): Form<Fields>,
) -> Result {
    app.library.restore_revision(&owner, &id, &revision, Some(current), &Intent::default()).await?;
    Ok(done(&document_link(&id), "revision-restored"))
}
