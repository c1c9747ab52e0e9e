//! The links that an assistant gives out: `/u/` takes a file and `/d/` gives one. The link is the credential.

use askama::Template;
use axum::extract::{FromRequest as _, Path, Request, State};
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse as _, Response};
use axum::routing::{get, put};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::json;
use tower_http::cors::{Any, CorsLayer};
use tp_library::{Error, Input, LINK_MINUTES, OpenUpload, UploadState};

use crate::api::{UploadOrExport, attachment};
use crate::web::{Page, as_pages};
use crate::{App, Origin, Refusal};

pub(crate) fn routes() -> Router<App> {
    // The picker card sends from the chat's own origin.
    let cors = CorsLayer::new().allow_origin(Any).allow_methods([Method::PUT]).allow_headers(Any);
    let pages = Router::new()
        .route("/d/{token}", get(download))
        .route("/u/{token}", get(show_drop_zone).post(take_form));
    as_pages(pages).merge(Router::new().route("/u/{token}", put(take_body)).layer(cors))
}

fn ended(cause: Error) -> Refusal {
    let message = format!(
        "This link has ended. It lasts {LINK_MINUTES} minutes, and takes one upload. Ask the assistant for a new one."
    );
    match cause {
        Error::Expired | Error::NotFound("document") => {
            Refusal::new(StatusCode::GONE, "transfer_ended", message)
        }
        cause => cause.into(),
    }
}

async fn download(
    State(app): State<App>,
    origin: Origin,
    Path(token): Path<String>,
) -> Result<Response, Refusal> {
    Ok(attachment(app.library.download(&token, origin.as_str()).await.map_err(ended)?))
}

#[derive(Template)]
#[template(path = "upload.html")]
struct DropZone {
    page: Page,
    assistant: String,
    /// Whose library the file goes to, since anyone can be sent such a link.
    account: String,
    name: String,
    error: Option<String>,
    is_done: bool,
    approvals: Vec<String>,
}

impl DropZone {
    fn new(page: Page, upload: &OpenUpload) -> Self {
        Self {
            page,
            assistant: upload.writer.credential_name().into(),
            account: upload.writer.email().into(),
            name: upload.request.name.clone(),
            error: None,
            is_done: false,
            approvals: Vec::new(),
        }
    }
}

async fn show_drop_zone(
    State(app): State<App>,
    page: Page,
    Path(token): Path<String>,
) -> Result<Response, Refusal> {
    let upload = app.library.open_upload(&token, page.origin.as_str()).await.map_err(ended)?;
    Ok(Page::render(&DropZone::new(page, &upload)))
}

async fn take_form(
    State(app): State<App>,
    page: Page,
    Path(token): Path<String>,
    request: Request,
) -> Result<Response, Refusal> {
    let upload = app.library.open_upload(&token, page.origin.as_str()).await.map_err(ended)?;
    let zone = DropZone::new(page, &upload);
    Ok(match take(&app, upload, request).await {
        Ok(approvals) => Page::render(&DropZone { is_done: true, approvals, ..zone }),
        Err(refusal) => {
            let error = Some(zone.page.explain(&refusal));
            refusal.with_body(Page::render(&DropZone { error, ..zone }))
        }
    })
}

async fn take_body(
    State(app): State<App>,
    origin: Origin,
    Path(token): Path<String>,
    request: Request,
) -> Result<Response, Refusal> {
    let upload = app.library.open_upload(&token, origin.as_str()).await.map_err(ended)?;
    let id = upload.id.clone();
    let approvals = take(&app, upload, request).await?;
    Ok((StatusCode::CREATED, Json(json!({ "id": id, "approvals": approvals }))).into_response())
}

/// Reads the body only now that the link is known to be good. Returns the pages of what awaits approval.
async fn take(app: &App, upload: OpenUpload, request: Request) -> Result<Vec<String>, Refusal> {
    #[derive(Deserialize)]
    struct Named {
        name: Option<String>,
    }

    app.admit(request.extensions(), &upload.writer)?;
    let UploadOrExport(sent) = UploadOrExport::from_request(request, app).await?;
    let name = sent.params::<Named>()?.name.or(sent.file_name).unwrap_or_default();
    let input = Input { pictures: sent.pictures, ..Input::bytes(name, sent.bytes) };
    Ok(match app.library.finish_upload(upload, input, sent.export).await.map_err(ended)? {
        UploadState::Saved { approvals } => approvals,
        _ => Vec::new(),
    })
}
