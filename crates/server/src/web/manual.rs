//! The manual: the pages of `docs/`, rendered by our own converter.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use askama::Template;
use axum::extract::{Path, State};
use axum::response::Response;
use tp_convert::{InputFormat, Request};
use tp_library::text::plain;

use super::download::Prose;
use super::{Page, Result};
use crate::{App, Refusal};

/// A path below `docs/`, and the file's bytes.
pub type ManualFile = (&'static str, &'static [u8]);

/// Anyone may read the manual, so each page costs a worker only once.
static RENDERED: Mutex<BTreeMap<&str, Prose>> = Mutex::new(BTreeMap::new());

struct Chapter {
    path: &'static str,
    title: String,
    /// The first sentence.
    summary: String,
}

#[derive(Template)]
#[template(path = "manual.html")]
struct ManualPage {
    page: Page,
    chapters: Vec<Chapter>,
    /// The index has none.
    shown: Option<(String, Prose)>,
}

impl Chapter {
    fn of(&(path, bytes): &ManualFile) -> Option<Self> {
        let text = str::from_utf8(bytes).ok().filter(|_| path.ends_with(".md"))?;
        let title =
            text.lines().find_map(|line| line.strip_prefix("# ").or(line.strip_prefix("title: ")));
        let title = title.unwrap_or(path);
        let opening = text.split("\n\n").find(|block| {
            block.strip_prefix('`').unwrap_or(block).starts_with(char::is_alphabetic)
        });
        let opening = plain(&opening.unwrap_or_default().replace('\n', " "));
        let summary = opening.split_inclusive(". ").next().unwrap_or_default().trim().into();
        Some(Self { path, title: plain(title).trim().into(), summary })
    }
}

pub async fn index(State(app): State<App>, page: Page) -> Response {
    let chapters = app.config.manual.iter().filter_map(Chapter::of).collect();
    Page::render(&ManualPage { page, chapters, shown: None })
}

pub async fn show(State(app): State<App>, page: Page, Path(path): Path<String>) -> Result {
    let file = app.config.manual.iter().find(|(known, _)| *known == path);
    let found = file.and_then(|file| Some((file, Chapter::of(file)?)));
    let (file, chapter) = found.ok_or_else(Refusal::not_found)?;
    let shown = Some((chapter.title, rendered(&app, file).await?));
    Ok(Page::render(&ManualPage { page, chapters: Vec::new(), shown }))
}

async fn rendered(app: &App, &(path, bytes): &ManualFile) -> Result<Prose> {
    let cache = || RENDERED.lock().unwrap_or_else(PoisonError::into_inner);
    let known = cache().get(path).cloned();
    if let Some(prose) = known {
        return Ok(prose);
    }
    let up = "../".repeat(path.matches('/').count());
    let pictures = app.config.manual.iter().filter(|(other, _)| !other.ends_with(".md"));
    let request = Request {
        from: Some(InputFormat::Markdown),
        write: Prose::output(None).write,
        assets: pictures
            .map(|(other, bytes)| (format!("{up}{other}"), bytes.to_vec().into()))
            .collect(),
        ..Request::default()
    };
    let converted = app.converter.convert("manual", bytes.to_vec(), request).await;
    let prose = Prose::from(&converted.map_err(tp_library::Error::from)?);
    cache().insert(path, prose.clone());
    Ok(prose)
}
