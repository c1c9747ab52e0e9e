//! The house template for Word output.

use askama::Template;
use axum::extract::State;
use tp_library::WordTemplate;
use tp_tree::Receipt;

use crate::App;
use crate::api::Upload;
use crate::web::{Page, Result, SignedIn, done};

#[derive(Template)]
#[template(path = "account/word_template.html")]
struct TemplatePage {
    page: Page,
    template: Option<WordTemplate>,
    /// What of a new template is not used.
    receipt: Receipt,
}

pub async fn show(State(app): State<App>, SignedIn { page, owner }: SignedIn) -> Result {
    let template = app.library.word_template(&owner).await?;
    Ok(Page::render(&TemplatePage { page, template, receipt: Receipt::default() }))
}

pub async fn set(
    State(app): State<App>,
    SignedIn { page, owner }: SignedIn,
    upload: Upload,
) -> Result {
    let name = upload.file_name.unwrap_or_default();
    let (template, receipt) = app.library.set_word_template(&owner, &name, upload.bytes).await?;
    Ok(Page::render(&TemplatePage { page, template: Some(template), receipt }))
}

pub async fn remove(State(app): State<App>, SignedIn { owner, .. }: SignedIn) -> Result {
    app.library.remove_word_template(&owner).await?;
    Ok(done("/account/template", "removed"))
}
