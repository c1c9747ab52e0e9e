//! The account's Word template.

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use tp_library::WordTemplate;
use tp_tree::Receipt;
use utoipa::{IntoParams, ToSchema};

use super::extract::Writing;
use super::upload::{Binary, Upload, UploadForm};
use super::{DONE, Done, Result, Routes};
use crate::{App, Authenticated};

pub fn routes() -> Routes {
    routes![get_template, set_template, remove_template]
}

#[derive(Serialize, ToSchema)]
struct TemplateState {
    template: Option<WordTemplate>,
}

/// See the Word template
#[utoipa::path(get, path = "/word-template", tag = "Account", responses((status = 200, body = TemplateState)))]
async fn get_template(
    State(app): State<App>,
    Authenticated(caller): Authenticated,
) -> Result<Json<TemplateState>> {
    Ok(Json(TemplateState { template: app.library.word_template(&caller).await? }))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct FileName {
    name: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct NewTemplate {
    template: WordTemplate,
    /// What of the file is not used.
    #[schema(value_type = tp_library::schemas::Receipt)]
    receipt: Receipt,
}

/// Set the Word template
///
/// The account's Word output takes this file's styles, page set-up, header and footer.
#[utoipa::path(put, path = "/word-template", tag = "Account", params(FileName),
    request_body(content((Binary = "application/octet-stream"), (UploadForm = "multipart/form-data"))),
    responses((status = 200, body = NewTemplate)))]
async fn set_template(
    State(app): State<App>,
    Writing(writer, _): Writing,
    upload: Upload,
) -> Result<Json<NewTemplate>> {
    let name = upload.params::<FileName>()?.name.or(upload.file_name).unwrap_or_default();
    let (template, receipt) = app.library.set_word_template(&writer, &name, upload.bytes).await?;
    Ok(Json(NewTemplate { template, receipt }))
}

/// Remove the Word template
#[utoipa::path(delete, path = "/word-template", tag = "Account", responses((status = 200, body = Done)))]
async fn remove_template(
    State(app): State<App>,
    Writing(writer, _): Writing,
) -> Result<Json<Done>> {
    app.library.remove_word_template(&writer).await?;
    Ok(DONE)
}
