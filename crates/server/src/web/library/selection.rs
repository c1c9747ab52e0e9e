//! Moving, downloading and deleting the ticked documents.

use std::collections::BTreeMap;

use askama::Template;
use axum::Form;
use axum::extract::State;
use serde::Deserialize;
use tp_library::{Document, Error, Intent, Time};

use super::{Place, given};
use crate::App;
use crate::api::archive_response;
use crate::web::{Page, Result, SignedIn, done};

/// A form that repeats `id`.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct Selection(Vec<(String, String)>);

impl Selection {
    fn all(&self, name: &str) -> impl Iterator<Item = String> {
        self.0.iter().filter(move |(key, _)| key == name).map(|(_, value)| value.clone())
    }

    fn ids(&self, page: &Page) -> Result<Vec<String>> {
        let ids: Vec<_> = self.all("id").collect();
        if ids.is_empty() { Err(Error::invalid(page.t("select-first")).into()) } else { Ok(ids) }
    }

    fn back(&self) -> String {
        self.all("back").next().unwrap_or_else(|| "/library".into())
    }
}

#[derive(Template)]
#[template(path = "library/move.html")]
struct MovePage {
    page: Page,
    place: Place,
    documents: Vec<Document>,
    back: String,
}

/// Asks for the folder if the form names none.
pub async fn move_to_folder(
    State(app): State<App>,
    SignedIn { page, owner }: SignedIn,
    Form(selection): Form<Selection>,
) -> Result {
    let (ids, back, to) = (selection.ids(&page)?, selection.back(), selection.all("to").next());
    let Some(to) = to else {
        let place = Place::load(&app, &owner, None).await?;
        let documents = app.library.documents(&owner, &ids).await?;
        return Ok(Page::render(&MovePage { page, place, documents, back }));
    };
    let to = given(to).into();
    let moved = app.library.move_documents(&owner, &ids, &to, &Intent::default()).await?.moved;
    Ok(done(&back, &format!("moved&count={moved}")))
}

/// The form repeats `id` and `from` in step.
pub async fn move_back(
    State(app): State<App>,
    SignedIn { owner, .. }: SignedIn,
    Form(selection): Form<Selection>,
) -> Result {
    let mut folders = BTreeMap::<_, Vec<_>>::new();
    for (id, from) in selection.all("id").zip(selection.all("from")) {
        folders.entry(from).or_default().push(id);
    }
    for (folder, ids) in folders {
        app.library.move_documents(&owner, &ids, &given(folder).into(), &Intent::default()).await?;
    }
    Ok(done(&selection.back(), "moved-back"))
}

pub async fn download(
    State(app): State<App>,
    SignedIn { page, owner }: SignedIn,
    Form(selection): Form<Selection>,
) -> Result {
    Ok(archive_response(app.library.export_documents(&owner, &selection.ids(&page)?).await?))
}

pub async fn delete(
    State(app): State<App>,
    SignedIn { page, owner }: SignedIn,
    Form(selection): Form<Selection>,
) -> Result {
    let deleted =
        app.library.delete_many(&owner, &selection.ids(&page)?, &Intent::default()).await?;
    let outcome = format!("deleted&count={}&undo={}", deleted.documents.len(), deleted.at.millis());
    Ok(done(&selection.back(), &outcome))
}

#[derive(Deserialize)]
pub struct Deletion {
    at: i64,
    back: String,
}

pub async fn undelete(
    State(app): State<App>,
    SignedIn { owner, .. }: SignedIn,
    Form(Deletion { at, back }): Form<Deletion>,
) -> Result {
    let count = app.library.undo_deletion(&owner, Time::from_millis(at)).await?;
    Ok(done(&back, &format!("restored&count={count}")))
}
