//! Converts without storing.

use std::collections::BTreeMap;

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use tp_library::Rendered;
use tp_tree::Receipt;
use utoipa::{IntoParams, ToSchema};

use super::formats::{Layout, Reading};
use super::upload::{Binary, Upload, UploadForm};
use super::{Result, Routes, rendered_response};
use crate::{App, Authenticated};

pub fn routes() -> Routes {
    routes![convert]
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Target {
    /// `md`, `html`, `docx`, `pdf`, `epub`, `confluence`, `jira`, `adf`, `slack`, `slack-blocks` or `txt`. Without
    /// it, Markdown becomes HTML and everything else Markdown.
    to: Option<String>,
    /// Answer with JSON that holds the result and its receipt. `Accept: application/json` does the same.
    receipt: Option<bool>,
}

#[derive(Serialize, ToSchema)]
struct Conversion {
    name: String,
    from: &'static str,
    to: &'static str,
    media_type: &'static str,
    /// The result, if it is text.
    text: Option<String>,
    /// The result, if it is not.
    base64: Option<String>,
    /// The pictures that the result names but does not hold, in base64.
    pictures: BTreeMap<String, String>,
    #[schema(value_type = tp_library::schemas::Receipt)]
    receipt: Receipt,
}

impl From<Rendered> for Conversion {
    fn from(Rendered { name, converted }: Rendered) -> Self {
        let to = converted.to;
        Self {
            name,
            from: converted.from.name(),
            to: to.name(),
            media_type: to.media_type(),
            text: (!to.is_binary()).then(|| converted.text().into_owned()),
            base64: to.is_binary().then(|| BASE64_STANDARD.encode(&converted.bytes)),
            pictures: converted
                .assets
                .into_iter()
                .map(|(path, asset)| (path, BASE64_STANDARD.encode(asset.bytes)))
                .collect(),
            receipt: converted.receipt,
        }
    }
}

/// Convert a file
///
/// Stores nothing, so a read-only key can do it. The header `Textport-Notes` counts the receipt's notes.
#[utoipa::path(post, path = "/convert", tag = "Convert", params(Target, Reading, Layout),
    request_body(content((Binary = "application/octet-stream"), (UploadForm = "multipart/form-data"))),
    responses((status = 200, description = "The result itself, or JSON on request", content((Binary = "*/*"), (Conversion = "application/json")))))]
async fn convert(
    State(app): State<App>,
    Authenticated(caller): Authenticated,
    headers: HeaderMap,
    upload: Upload,
) -> Result<Response> {
    let Target { to, receipt } = upload.params()?;
    let output = upload.params::<Layout>()?.output(to.as_deref())?;
    let input = upload.params::<Reading>()?.input(upload, None)?;
    let rendered = app.library.convert(&caller, input, output).await?;
    let asks_for_json =
        headers.get(header::ACCEPT).is_some_and(|accept| accept == "application/json")
            && rendered.converted.to.media_type() != "application/json";
    Ok(match receipt.unwrap_or(asks_for_json) {
        true => Json(Conversion::from(rendered)).into_response(),
        false => rendered_response(rendered),
    })
}
