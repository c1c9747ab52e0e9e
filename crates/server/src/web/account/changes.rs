//! What assistants did, and undoing it.

use askama::Template;
use axum::Form;
use axum::extract::{Query, State};
use serde::Deserialize;
use tp_library::{Action, Change, Paging};

use crate::App;
use crate::web::{Page, Result, SignedIn, done};

#[derive(Template)]
#[template(path = "account/changes.html")]
struct ChangesPage {
    page: Page,
    /// A connection's credential, or empty for all.
    by: String,
    changes: Vec<Change>,
    next: Option<String>,
}

impl ChangesPage {
    fn verb(&self, change: &Change) -> String {
        self.page.t(match change.action {
            Action::Saved => "change-saved",
            Action::Updated => "change-updated",
            Action::Moved => "change-moved",
            Action::Deleted => "change-deleted",
            Action::Restored => "change-restored",
            Action::Shared => "change-shared",
            Action::CreatedFolder => "change-created-folder",
            Action::UpdatedFolder => "change-updated-folder",
            Action::DeletedFolder => "change-deleted-folder",
        })
    }

    /// Unless the change, or undoing it, may have put the document in the trash.
    fn document_of<'a>(&self, change: &'a Change) -> Option<&'a str> {
        let stays = change.undone_at.is_none() && change.action != Action::Deleted;
        change.document_id.as_deref().filter(|_| stays)
    }

    fn can_undo_all(&self) -> bool {
        !self.by.is_empty() && self.changes.iter().any(|change| change.undone_at.is_none())
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Fields {
    by: String,
    cursor: Option<String>,
    /// Without one, all that `by` did is undone.
    change: Option<String>,
    back: String,
}

pub async fn show(
    State(app): State<App>,
    SignedIn { page, owner }: SignedIn,
    Query(Fields { by, cursor, .. }): Query<Fields>,
) -> Result {
    let credential = Some(by.as_str()).filter(|by| !by.is_empty());
    let found = app.library.changes(&owner, credential, &Paging { limit: None, cursor }).await?;
    Ok(Page::render(&ChangesPage { page, by, changes: found.items, next: found.next }))
}

pub async fn undo(
    State(app): State<App>,
    SignedIn { owner, .. }: SignedIn,
    Form(fields): Form<Fields>,
) -> Result {
    let kept = match &fields.change {
        Some(id) => app.library.undo(&owner, id).await.map(|()| 0)?,
        None => app.library.undo_all(&owner, &fields.by).await?.1,
    };
    Ok(done(&fields.back, &format!("undone&count={kept}")))
}
