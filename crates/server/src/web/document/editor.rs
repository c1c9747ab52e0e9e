//! Editing beside a preview. A save that collides with another loses neither text.

use askama::Template;
use axum::Form;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};
use serde::Deserialize;
use tp_library::{
    Asker, Content, Edit, Error, Hunk, Intent, NewDocument, compare, document_link, title_of,
};

use crate::web::download::Prose;
use crate::web::library::given;
use crate::web::{Page, Result, SignedIn, done};
use crate::{App, Refusal};

#[derive(Template)]
#[template(path = "document/edit.html")]
struct EditPage {
    page: Page,
    draft: Draft,
    /// Set after a collision: from the other's text to this draft.
    collision: Option<Vec<Hunk>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Draft {
    /// Empty for a new document.
    id: String,
    folder: String,
    title: String,
    markdown: String,
    revision: i64,
}

impl Draft {
    /// Browsers send every line break of a form as CRLF.
    fn text(&self) -> String {
        self.markdown.replace("\r\n", "\n")
    }

    fn name(&self, page: &Page) -> String {
        match self.title.trim() {
            "" => format!("{}.md", page.t("untitled")),
            title => format!("{}.md", title_of(title)),
        }
    }
}

impl EditPage {
    fn address(&self) -> String {
        match self.draft.id.as_str() {
            "" => "/documents/new".into(),
            id => format!("{}/edit", document_link(id)),
        }
    }

    fn way_out(&self) -> String {
        match self.draft.id.as_str() {
            "" => "/library".into(),
            id => document_link(id),
        }
    }

    /// Where the browser keeps what is typed until it is saved.
    fn storage_key(&self) -> String {
        let account = self.page.owner.as_ref().map_or("", |owner| owner.account_id());
        format!("draft {account} {}", self.draft.id)
    }
}

pub async fn start(SignedIn { page, .. }: SignedIn, Query(asked): Query<Draft>) -> Response {
    let draft = Draft { folder: asked.folder, ..Draft::default() };
    Page::render(&EditPage { page, draft, collision: None })
}

pub async fn open(
    State(app): State<App>,
    SignedIn { page, owner }: SignedIn,
    Path(id): Path<String>,
) -> Result {
    let full = app.library.read(&owner, &id).await?;
    let draft = Draft {
        id,
        folder: full.document.folder_id.unwrap_or_default(),
        title: title_of(&full.document.name).into(),
        markdown: full.markdown,
        revision: full.document.revision,
    };
    Ok(Page::render(&EditPage { page, draft, collision: None }))
}

pub async fn preview(
    State(app): State<App>,
    SignedIn { owner, .. }: SignedIn,
    Form(draft): Form<Draft>,
) -> Result {
    let mut output = Prose::output(Some(&draft.id));
    output.write.contents = false;
    let content = Content::text(draft.text());
    let shown = app.library.render_unsaved(Asker::Account(&owner), "", content, output).await?;
    Ok(Html(Prose::from(&shown.converted).html).into_response())
}

/// Also saves a draft as a copy, which takes its document's pictures along.
pub async fn create(
    State(app): State<App>,
    SignedIn { page, owner }: SignedIn,
    Form(draft): Form<Draft>,
) -> Result {
    let mut content = Content::from_markdown(&draft.text(), Vec::new());
    if !draft.id.is_empty() {
        let pictures = app.library.pictures_in(&owner, &draft.id, &content.markdown).await?;
        content.pictures.extend(pictures);
    }
    let folder = given(draft.folder.clone()).into();
    let document = NewDocument { folder, ..NewDocument::new(draft.name(&page), content) };
    let saved = app.library.save(&owner, document, None, &Intent::default()).await?;
    Ok(done(&document_link(&saved.document.id), "saved"))
}

pub async fn save(
    State(app): State<App>,
    SignedIn { page, owner }: SignedIn,
    Path(id): Path<String>,
    Form(draft): Form<Draft>,
) -> Result {
    let (text, old) = (draft.text(), app.library.document(&owner, &id).await?);
    let edit = Edit {
        content: Some(Content::from_markdown(&text, Vec::new())),
        name: (draft.title != title_of(&old.name)).then(|| draft.name(&page)),
        revision: Some(draft.revision),
    };
    match app.library.update(&owner, &id, edit, &Intent::default()).await {
        Ok(_) => return Ok(done(&document_link(&id), "saved")),
        Err(Error::Stale { .. }) => {}
        Err(error) => return Err(error.into()),
    }
    let theirs = app.library.read(&owner, &id).await?;
    let draft = Draft { id, revision: theirs.document.revision, ..draft };
    let comparing = tokio::task::spawn_blocking(move || compare(&theirs.markdown, &text).hunks);
    let collision = Some(comparing.await.map_err(Refusal::internal)?);
    Ok((StatusCode::CONFLICT, Page::render(&EditPage { page, draft, collision })).into_response())
}
