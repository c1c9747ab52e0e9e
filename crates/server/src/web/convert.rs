//! The start page. The browser keeps the files and sends them with each step, so nothing is stored until Save.

use std::time::Duration;

use askama::Template;
use axum::RequestExt as _;
use axum::Router;
use axum::extract::multipart::MultipartError;
use axum::extract::{DefaultBodyLimit, FromRequest, Multipart, Query, Request, State};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use serde::Deserialize;
use tp_access::{Allowance, network_of};
use tp_convert::InputFormat;
use tp_library::{
    Asker, Error, Ingested, Input, Intent, NewDocument, Source, document_link, title_of,
};
use tp_tree::{ReadOptions, Receipt};

use super::download::{self, Prose, Target};
use super::library::{Place, given};
use super::{Page, Result, SignedIn, done, sign_in_first};
use crate::api::{MAX_UPLOAD_BYTES, body_refusal};
use crate::{App, ClientAddress, Refusal};

const MOST_FILES: usize = 100;
const FOR_VISITORS: Allowance = Allowance { attempts: 60, window: Duration::from_mins(10) };

pub fn routes() -> Router<App> {
    Router::new()
        .route("/", get(show).post(preview))
        .route("/convert/download", post(take))
        .route("/convert/save", post(save))
        .layer(DefaultBodyLimit::max(MAX_UPLOAD_BYTES))
}

#[derive(Template)]
#[template(path = "convert.html")]
struct ConvertPage {
    page: Page,
    /// Where Save can file it. A visitor has none, and a preview keeps the form that asked for it.
    place: Option<Place>,
    result: Option<Preview>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Filing {
    folder: String,
}

struct Preview {
    title: String,
    kind: String,
    markdown: String,
    receipt: Receipt,
    prose: Prose,
}

/// The form of someone who may convert, already read into one document.
struct Submitted {
    page: Page,
    lane: String,
    ingested: Ingested,
}

fn asker<'a>(page: &'a Page, lane: &'a str) -> Asker<'a> {
    page.owner.as_ref().map_or(Asker::Visitor(lane), |owner| Asker::Account(owner))
}

impl FromRequest<App> for Submitted {
    type Rejection = Response;

    async fn from_request(mut request: Request, app: &App) -> std::result::Result<Self, Response> {
        let page: Page =
            request.extract_parts_with_state(app).await.map_err(IntoResponse::into_response)?;
        let ClientAddress(client) =
            request.extract_parts_with_state(app).await.map_err(IntoResponse::into_response)?;
        if page.owner.is_none() && !app.config.open_converter {
            return Err(sign_in_first(None));
        }
        let lane = format!("visitor {}", network_of(client));
        let read = async {
            if page.owner.is_none() {
                app.access.throttle(&lane, FOR_VISITORS).await?;
            }
            let form = Multipart::from_request(request, app).await;
            let inputs = inputs(form.map_err(|cause| body_refusal(cause.status()))?).await?;
            Ok::<_, Refusal>(app.library.ingest_together(asker(&page, &lane), inputs).await?)
        };
        let ingested = read.await.map_err(IntoResponse::into_response)?;
        Ok(Self { page, lane, ingested })
    }
}

/// The files in their order, or else the text.
async fn inputs(mut form: Multipart) -> Result<Vec<Input>> {
    let broken = |cause: MultipartError| body_refusal(cause.status());
    let (mut inputs, mut text, mut read) = (Vec::new(), Vec::new(), ReadOptions::default());
    while let Some(part) = form.next_field().await.map_err(broken)? {
        let field = part.name().unwrap_or_default().to_owned();
        let name = part.file_name().unwrap_or_default().to_owned();
        let bytes = part.bytes().await.map_err(broken)?;
        match field.as_str() {
            "file" if !name.is_empty() => inputs.push(Input::bytes(name, bytes)),
            "text" => text = bytes.into(),
            "hidden" => read.hidden = true,
            "review" => read.review = true,
            "article" => read.article = true,
            _ => {}
        }
        if inputs.len() > MOST_FILES {
            return Err(Error::invalid(format!("{MOST_FILES} files can be merged at once.")).into());
        }
    }
    if inputs.is_empty() {
        inputs.push(typed(&String::from_utf8_lossy(&text)));
    }
    Ok(inputs.into_iter().map(|input| Input { read, ..input }).collect())
}

fn typed(text: &str) -> Input {
    let word = text.trim();
    let is_address = !word.contains(char::is_whitespace)
        && url::Url::parse(word).is_ok_and(|url| ["http", "https"].contains(&url.scheme()));
    if is_address {
        return Input::new("", Source::Address(word.into()));
    }
    let input = Input::bytes("", text.replace("\r\n", "\n"));
    match tp_convert::detect(text.as_bytes(), "", None) {
        Ok(InputFormat::Markdown | InputFormat::Text) => {
            let line = word.lines().find(|line| line.contains(char::is_alphanumeric));
            let title = tp_library::text::plain(line.unwrap_or("Text"));
            let title: String = title.trim().chars().take(80).collect();
            Input { name: format!("{title}.md"), ..input }
        }
        _ => input,
    }
}

async fn show(State(app): State<App>, page: Page, Query(filing): Query<Filing>) -> Result {
    let place = match &page.owner {
        Some(owner) => Some(Place::load(&app, owner, Some(&filing.folder)).await?),
        None if app.config.open_converter => None,
        None => return Ok(sign_in_first(None)),
    };
    Ok(Page::render(&ConvertPage { page, place, result: None }))
}

async fn preview(State(app): State<App>, Submitted { page, lane, ingested }: Submitted) -> Result {
    let Ingested { name, mut content, .. } = ingested;
    let (kind, markdown) = (content.kind.clone(), content.markdown.clone());
    let receipt = std::mem::take(&mut content.receipt);
    let shown = app
        .library
        .render_unsaved(asker(&page, &lane), &name, content, Prose::output(None))
        .await?;
    let (title, prose) = (title_of(&name).into(), Prose::from(&shown.converted));
    let result = Some(Preview { title, kind, markdown, receipt, prose });
    Ok(Page::render(&ConvertPage { page, place: None, result }))
}

async fn take(
    State(app): State<App>,
    Query(target): Query<Target>,
    Submitted { page, lane, ingested }: Submitted,
) -> Result {
    let (Ingested { name, content, .. }, output) = (ingested, target.output()?);
    Ok(download::file(
        app.library.render_unsaved(asker(&page, &lane), &name, content, output).await?,
    ))
}

async fn save(
    State(app): State<App>,
    signed_in: SignedIn,
    Query(filing): Query<Filing>,
    submitted: Submitted,
) -> Result {
    let document = NewDocument { folder: given(filing.folder).into(), ..submitted.ingested.into() };
    let saved = app.library.save(&signed_in.owner, document, None, &Intent::default()).await?;
    Ok(done(&document_link(&saved.document.id), "saved"))
}
