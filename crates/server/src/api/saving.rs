//! Saves and updates documents.

use axum::Json;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use tp_access::Writer;
use tp_convert::InputFormat;
use tp_library::{
    Batch, Content, Destination, Edit, Intent, Mode, NewDocument, Plan, Saved, ShareChange,
    Updated, format_of_kind,
};
use tp_tree::Receipt;
use utoipa::{IntoParams, ToSchema};

use super::extract::{Body, Confirm, IfMatch, Path, Retry, Writing, etag, parse_json, parse_time};
use super::formats::Reading;
use super::imports::{self, Imported};
use super::upload::{Binary, MAX_UPLOAD_BYTES, Upload, UploadForm, UploadOrExport};
use super::{Result, Routes, invalid, spool};
use crate::{App, Refusal};

const MAX_BATCH: usize = 500;

pub fn routes() -> Routes {
    routes![save_document, update_document, save_documents]
}

/// Markdown and its name. An update may leave either out.
#[derive(Deserialize, ToSchema)]
struct Text {
    name: Option<String>,
    markdown: Option<String>,
}

/// The name and the content that an upload gives, in whichever form it came. An update does not take a file's own
/// name or title.
async fn received(
    app: &App,
    (writer, intent): (&Writer, &Intent),
    mut upload: Upload,
    plan: Plan<'_>,
) -> Result<(Option<String>, Option<Content>)> {
    let mut reading: Reading = upload.params()?;
    let label =
        reading.kind.clone().filter(|kind| format_of_kind(kind) == Some(InputFormat::Markdown));
    let export_kind = reading.kind.clone().filter(|_| reading.names_export());
    let by_name = reading.name.as_deref().and_then(InputFormat::from_file_name);
    let is_json_file = reading.from.is_some()
        || (reading.kind.is_some() && label.is_none())
        || matches!(by_name, Some(InputFormat::Json | InputFormat::Notebook));
    if upload.media_type == "application/json"
        && !upload.is_form
        && !is_json_file
        && !upload.bytes.is_empty()
    {
        let Text { name, markdown } = parse_json(&upload.bytes)?;
        reading.name = name.or(reading.name);
        let Some(markdown) = markdown else { return Ok((reading.name, None)) };
        (upload.bytes, reading.from) =
            (markdown.into_bytes(), Some(InputFormat::Markdown.name().into()));
    }
    let takes_name = reading.name.is_some() || matches!(plan, Plan::Save { .. });
    let input = reading.input(upload, Some(InputFormat::Markdown))?;
    let mut ingested = app.library.ingest(writer, input, plan, intent).await?;
    if let Some(label) = label.filter(|_| ingested.from == InputFormat::Markdown).or(export_kind) {
        ingested.content.kind = label;
    }
    Ok((Some(ingested.name).filter(|_| takes_name), Some(ingested.content)))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Placing {
    /// The id of the folder to put it in.
    folder: Option<String>,
    /// A path such as `Reports/2030`, in place of `folder`. Missing folders are made.
    folder_path: Option<String>,
    /// The id of the document of which this is a newer version.
    replaces: Option<String>,
    #[param(inline)]
    share: Option<Mode>,
    /// When the share ends.
    expires_at: Option<String>,
}

#[derive(ToSchema, Serialize)]
#[serde(untagged)]
#[expect(dead_code, reason = "it only describes an answer")]
enum CreatedOrImported {
    Created(Box<Created>),
    Imported(Box<Imported>),
}

#[derive(Serialize, ToSchema)]
struct Created {
    #[serde(flatten)]
    saved: Saved,
    #[schema(value_type = tp_library::schemas::Receipt)]
    receipt: Receipt,
}

/// Save a document
///
/// Takes a file in any format, as the body or in a form, and keeps it as Markdown with its pictures and the original.
/// A JSON body is `{name, markdown}`, unless `name` or `from` says that it is a JSON file.
///
/// An export of Notion, Confluence, Obsidian or Evernote, or any zip of documents, becomes a folder of documents.
/// A large one answers 202, and `Location` shows its progress.
#[utoipa::path(post, path = "/documents", tag = "Documents", params(Reading, Placing, Confirm, Retry),
    request_body(content((Binary = "application/octet-stream"), (UploadForm = "multipart/form-data"), (Text = "application/json"))),
    responses((status = 201, body = CreatedOrImported), (status = 202, body = Imported)))]
async fn save_document(
    State(app): State<App>,
    Writing(writer, intent): Writing,
    UploadOrExport(mut upload): UploadOrExport,
) -> Result<Response> {
    let placing: Placing = upload.params()?;
    let expires_at = placing.expires_at.as_deref().map(parse_time).transpose()?.map(Some);
    let share = (placing.share.is_some() || expires_at.is_some()).then(|| ShareChange {
        mode: placing.share,
        expires_at,
        ..ShareChange::default()
    });
    let folder = placing.folder_path.map_or(
        placing.folder.filter(|id| !id.is_empty() && id != "none").into(),
        Destination::Path,
    );
    if let Some(file) = upload.export.take() {
        if share.is_none() && placing.replaces.is_none() {
            return imports::start(&app, (&writer, &intent), file, upload, folder).await;
        }
        if !upload.params::<Reading>()?.names_export() {
            return Err(invalid(
                "An export becomes many documents, so it takes neither share nor replaces. Share its folder afterwards.",
            ));
        }
        // Only one document can have the link or the place in a chain, so the pages are joined.
        upload.bytes = spool::read_back(file, MAX_UPLOAD_BYTES).await?;
    }
    let plan = Plan::Save { folder: &folder, share: share.as_ref() };
    let (name, content) = received(&app, (&writer, &intent), upload, plan).await?;
    let content = content.ok_or_else(|| {
        invalid("A JSON body needs \"markdown\". To convert a JSON file, add ?from=json.")
    })?;
    let receipt = content.receipt.clone();
    let document = NewDocument {
        folder,
        replaces: placing.replaces,
        ..NewDocument::new(name.unwrap_or_default(), content)
    };
    let saved = app.library.save(&writer, document, share, &intent).await?;
    let location = [(header::LOCATION, format!("/api/v1/documents/{}", saved.document.id))];
    Ok((
        StatusCode::CREATED,
        location,
        etag(saved.document.revision),
        Json(Created { saved, receipt }),
    )
        .into_response())
}

#[derive(Serialize, ToSchema)]
struct Rewritten {
    #[serde(flatten)]
    updated: Updated,
    #[schema(value_type = tp_library::schemas::Receipt)]
    receipt: Receipt,
}

/// Update a document
///
/// Takes the same bodies as saving. The id and the link stay, and the old text becomes a revision. A file in
/// another format than Markdown also becomes the original.
#[utoipa::path(put, path = "/documents/{id}", tag = "Documents", params(Reading, IfMatch, Confirm, Retry),
    request_body(content((Binary = "application/octet-stream"), (UploadForm = "multipart/form-data"), (Text = "application/json"))),
    responses((status = 200, body = Rewritten)))]
async fn update_document(
    State(app): State<App>,
    Writing(writer, intent): Writing,
    Path(id): Path<String>,
    expected: IfMatch,
    upload: Upload,
) -> Result<Response> {
    app.library.document(&writer, &id).await?;
    let (name, content) =
        received(&app, (&writer, &intent), upload, Plan::Update { id: &id }).await?;
    if name.is_none() && content.is_none() {
        return Err(invalid("Give \"markdown\", \"name\" or both."));
    }
    let receipt = content.as_ref().map(|content| content.receipt.clone()).unwrap_or_default();
    let updated = app
        .library
        .update(&writer, &id, Edit { content, name, revision: expected.revision }, &intent)
        .await?;
    Ok((etag(updated.document.revision), Json(Rewritten { updated, receipt })).into_response())
}

#[derive(Deserialize, ToSchema)]
struct NewDocuments {
    #[schema(min_items = 1, max_items = 500)]
    documents: Vec<NewText>,
}

#[derive(Deserialize, ToSchema)]
struct NewText {
    /// A UUID of your choice. If it is taken, the document is skipped.
    #[schema(format = "uuid")]
    id: Option<String>,
    name: String,
    markdown: String,
    /// Only a label.
    kind: Option<String>,
    folder_id: Option<String>,
    position: Option<i64>,
}

impl From<NewText> for NewDocument {
    fn from(text: NewText) -> Self {
        let mut content = Content::from_markdown(&text.markdown, Vec::new());
        let is_label = |kind: &String| {
            (1..=40).contains(&kind.len())
                && kind.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-')
        };
        content.kind = text.kind.filter(is_label).unwrap_or(content.kind);
        Self {
            id: text.id,
            folder: text.folder_id.into(),
            position: text.position,
            ..Self::new(text.name, content)
        }
    }
}

/// Save many Markdown documents
///
/// Either all of them fit in the account, or none is saved.
#[utoipa::path(post, path = "/documents/batch", tag = "Documents", params(Confirm, Retry), request_body = NewDocuments, responses((status = 201, body = Batch)))]
async fn save_documents(
    State(app): State<App>,
    Writing(writer, intent): Writing,
    Body(batch): Body<NewDocuments>,
) -> Result<(StatusCode, Json<Batch>)> {
    if !(1..=MAX_BATCH).contains(&batch.documents.len()) {
        return Err(invalid(format!("A batch holds between 1 and {MAX_BATCH} documents.")));
    }
    let documents = tokio::task::spawn_blocking(|| {
        batch.documents.into_iter().map(NewDocument::from).collect()
    });
    let saved = app
        .library
        .save_many(&writer, documents.await.map_err(Refusal::internal)?, &intent)
        .await?;
    Ok((StatusCode::CREATED, Json(saved)))
}
