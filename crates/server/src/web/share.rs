//! The dialog that says who may read a document or a folder.

use askama::Template;
use axum::Form;
use axum::extract::{Path, State};
use serde::Deserialize;
use tp_library::{
    Approval, Error, Intent, Mode, Share, ShareChange, Subject, SubjectKind, Time, Wish, title_of,
};

use super::{Page, Result, SignedIn, done};
use crate::App;

#[derive(Template)]
#[template(path = "share.html")]
struct SharePage {
    page: Page,
    address: String,
    name: String,
    share: Share,
    /// The shared folder above it, which exposes it whatever its own mode is.
    exposed_by: Option<String>,
    approvals: Vec<Approval>,
}

impl SharePage {
    fn modes(&self) -> [(&'static str, bool); 3] {
        [("private", Mode::Private), ("link", Mode::Link), ("people", Mode::People)]
            .map(|(name, mode)| (name, mode == self.share.state.mode))
    }
}

fn address_of(subject: &Subject) -> String {
    let kind = if subject.kind == SubjectKind::Folder { "folder" } else { "document" };
    format!("/share/{kind}/{}", subject.id)
}

fn concerns(wish: &Wish, id: &str) -> bool {
    match wish {
        Wish::Share { subject, .. } => subject.id == id,
        Wish::File { documents, folder, .. } => {
            folder.id == id || documents.iter().any(|document| document.id == id)
        }
        Wish::MoveFolder { folder, parent, .. } => folder.id == id || parent.id == id,
        Wish::Restore { .. } | Wish::Fetch { .. } => false,
    }
}

pub async fn show(
    State(app): State<App>,
    SignedIn { page, owner }: SignedIn,
    Path((kind, id)): Path<(SubjectKind, String)>,
) -> Result {
    let (name, above) = match kind {
        SubjectKind::Document => {
            let document = app.library.document(&owner, &id).await?;
            (title_of(&document.name).to_owned(), document.folder_id)
        }
        SubjectKind::Folder => {
            let folder = app.library.folder(&owner, &id).await?;
            (folder.name, folder.parent_id)
        }
    };
    let exposed_by = match above {
        Some(folder_id) => app.library.shared_through(&owner, &folder_id).await?,
        None => None,
    };
    let mut approvals = app.library.pending_approvals(&owner).await?;
    approvals.retain(|approval| concerns(&approval.wish, &id));
    let subject = Subject { kind, id };
    let (share, address) = (app.library.sharing(&owner, &subject).await?, address_of(&subject));
    Ok(Page::render(&SharePage { page, address, name, share, exposed_by, approvals }))
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Fields {
    mode: Mode,
    emails: String,
    /// A number of days, `never`, or empty to keep what is set.
    days: String,
    password: String,
    remove_password: Option<String>,
}

impl Fields {
    /// The form also sends the fields that its mode hides, and those change nothing.
    fn change(self) -> Result<ShareChange> {
        let mut change = ShareChange::to(self.mode);
        change.expires_at = match self.days.as_str() {
            _ if self.mode == Mode::Private => None,
            "" => None,
            "never" => Some(None),
            days => {
                let days: u16 = days.parse().map_err(|_| Error::invalid("Choose an expiry."))?;
                Some(Some(Time::now().plus(tp_access::days(days.into()))))
            }
        };
        match self.mode {
            Mode::People => change.emails = Some(addresses(&self.emails)),
            Mode::Link if !self.password.is_empty() => change.password = Some(Some(self.password)),
            Mode::Link if self.remove_password.is_some() => change.password = Some(None),
            Mode::Link | Mode::Private => {}
        }
        Ok(change)
    }
}

/// Takes a list as mail programs copy it, with or without `Name <address>`.
fn addresses(typed: &str) -> Vec<String> {
    let entries = typed.split([';', '\n']).flat_map(|line| line.split_inclusive('>'));
    let bare = entries.flat_map(|entry| {
        let (before, inside) = entry.split_once('<').unwrap_or(("", entry));
        let words = |text| str::split(text, |c: char| c.is_whitespace() || ",>".contains(c));
        words(before).filter(|word| word.contains('@')).chain(words(inside))
    });
    bare.filter(|word| !word.is_empty()).map(String::from).collect()
}

pub async fn change(
    State(app): State<App>,
    SignedIn { owner, .. }: SignedIn,
    Path((kind, id)): Path<(SubjectKind, String)>,
    Form(fields): Form<Fields>,
) -> Result {
    let subject = Subject { kind, id };
    app.library.share(&owner, &subject, fields.change()?, &Intent::default()).await?;
    Ok(done(&address_of(&subject), "saved"))
}
