//! One stored document: reading, editing and its history.

mod editor;
mod history;

use askama::Template;
use axum::Router;
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::routing::{get, post};
use tp_library::{
    Asker, Content, Document, Edit, Error, FullDocument, Intent, Mode, document_link, title_of,
};
use tp_tree::Receipt;

use super::download::{self, Prose, Target};
use super::library::Place;
use super::{Page, Result, SignedIn, done};
use crate::App;

/// A form can spell a byte with three.
const MAX_FORM_BYTES: usize = 3 * tp_library::MAX_TEXT_BYTES;

pub fn routes() -> Router<App> {
    Router::new()
        .route("/documents/new", get(editor::start).post(editor::create))
        .route("/documents/preview", post(editor::preview))
        .route("/documents/{id}/edit", get(editor::open).post(editor::save))
        .layer(DefaultBodyLimit::max(MAX_FORM_BYTES))
        .route("/documents/{id}", get(read))
        .route("/documents/{id}/download", get(take))
        .route("/documents/{id}/pictures", post(fetch_pictures))
        .route("/documents/{id}/history", get(history::show).post(history::restore))
}

#[derive(Template)]
#[template(path = "document/read.html")]
struct ReadPage {
    page: Page,
    place: Place,
    document: Document,
    receipt: Receipt,
    remote_pictures: usize,
    /// Or why it cannot be shown, which must not keep its owner from editing or deleting it.
    prose: std::result::Result<Prose, String>,
}

impl ReadPage {
    fn is_shared(&self) -> bool {
        self.document.share.mode != Mode::Private
    }
}

impl Page {
    pub fn title<'a>(&self, name: &'a str) -> &'a str {
        title_of(name)
    }
}

async fn read(
    State(app): State<App>,
    SignedIn { page, owner }: SignedIn,
    Path(id): Path<String>,
) -> Result {
    let FullDocument { document, markdown, receipt } = app.library.read(&owner, &id).await?;
    let (content, output) = (Content::text(markdown), Prose::output(Some(&document.id)));
    let remote_pictures = content.remote_pictures();
    let shown = app.library.render_unsaved(Asker::Account(&owner), &document.name, content, output);
    let prose = match shown.await {
        Ok(rendered) => Ok(Prose::from(&rendered.converted)),
        Err(error) => Err(page.explain(&error.into())),
    };
    let place = Place::load(&app, &owner, document.folder_id.as_deref()).await?;
    Ok(Page::render(&ReadPage { page, place, document, receipt, remote_pictures, prose }))
}

/// The server fetches them into the document, so no reader's browser ever contacts their sites.
async fn fetch_pictures(
    State(app): State<App>,
    SignedIn { page, owner }: SignedIn,
    Path(id): Path<String>,
) -> Result {
    let FullDocument { document, markdown, .. } = app.library.read(&owner, &id).await?;
    let mut content = Content::text(markdown);
    let wanted = content.remote_pictures();
    app.library.fetch_pictures(&owner, &mut content).await?;
    let left = content.remote_pictures();
    if left == wanted {
        return Err(Error::invalid(page.t("pictures-unreachable")).into());
    }
    let edit = Edit { content: Some(content), name: None, revision: Some(document.revision) };
    app.library.update(&owner, &id, edit, &Intent::default()).await?;
    Ok(done(&document_link(&id), &format!("pictures&count={left}")))
}

async fn take(
    State(app): State<App>,
    SignedIn { owner, .. }: SignedIn,
    Path(id): Path<String>,
    Query(target): Query<Target>,
) -> Result {
    Ok(download::file(app.library.render(&owner, &id, target.output()?).await?))
}
