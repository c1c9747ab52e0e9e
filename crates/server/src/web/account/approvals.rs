//! The page on which the owner decides what an assistant may not.

use askama::Template;
use axum::Form;
use axum::extract::{Path, State};
use axum::response::{IntoResponse, Redirect};
use serde::Deserialize;
use tp_library::{Approval, ApprovalState, Decision, Wish};

use crate::App;
use crate::web::{Page, Result, SignedIn};

#[derive(Template)]
#[template(path = "account/approval.html")]
struct ApprovalPage {
    page: Page,
    approval: Approval,
}

impl ApprovalPage {
    /// Labels' keys and their values. Names stand apart from our sentences, since an assistant chose them.
    fn facts(&self) -> Vec<(&'static str, String)> {
        let (mut facts, readers) = match &self.approval.wish {
            Wish::Fetch { host, address } => {
                return vec![("wish-host", host.clone()), ("wish-address", address.clone())];
            }
            Wish::Share { name, readers, .. } => (vec![("wish-what", name.clone())], readers),
            Wish::File { documents, folder, readers } => {
                let names: Vec<_> = documents.iter().map(|one| one.name.as_str()).collect();
                (vec![("wish-what", names.join("\n")), ("folder", folder.name.clone())], readers)
            }
            Wish::MoveFolder { folder, parent, readers } => {
                (vec![("wish-what", folder.name.clone()), ("folder", parent.name.clone())], readers)
            }
            Wish::Restore { document, readers } => {
                (vec![("wish-what", document.name.clone())], readers)
            }
        };
        facts.push(("wish-readers", readers.join("\n")));
        facts
    }

    fn is_fetch(&self) -> bool {
        matches!(self.approval.wish, Wish::Fetch { .. })
    }

    fn verdict(&self) -> Option<String> {
        Some(self.page.t(match self.approval.state {
            ApprovalState::Pending => return None,
            ApprovalState::Declined => "approval-declined",
            ApprovalState::Approved if self.is_fetch() => "approval-try-again",
            ApprovalState::Approved | ApprovalState::Used => "approval-approved",
        }))
    }
}

impl Page {
    /// "Claude asks to …"
    pub fn request_of(&self, approval: &Approval) -> String {
        let key = match approval.wish {
            Wish::Share { .. } => "wish-share",
            Wish::File { .. } | Wish::MoveFolder { .. } => "wish-file",
            Wish::Restore { .. } => "wish-restore",
            Wish::Fetch { .. } => "wish-fetch",
        };
        self.t_with(key, "assistant", &approval.assistant)
    }
}

pub async fn show(
    State(app): State<App>,
    SignedIn { page, owner }: SignedIn,
    Path(id): Path<String>,
) -> Result {
    Ok(Page::render(&ApprovalPage { page, approval: app.library.approval(&owner, &id).await? }))
}

#[derive(Deserialize)]
pub struct Fields {
    decision: Decision,
}

pub async fn decide(
    State(app): State<App>,
    SignedIn { owner, .. }: SignedIn,
    Path(id): Path<String>,
    Form(fields): Form<Fields>,
) -> Result {
    let approval = app.library.decide(&owner, &id, fields.decision).await?;
    Ok(Redirect::to(&format!("/approvals/{}", approval.id)).into_response())
}
