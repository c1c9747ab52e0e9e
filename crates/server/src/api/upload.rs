//! A file sent as the whole body, or as a part of a form.

use std::collections::BTreeMap;

use axum::extract::{DefaultBodyLimit, FromRequest, Multipart, Request};
use axum::http::{StatusCode, header};
use futures_util::TryStreamExt as _;
use serde::de::DeserializeOwned;
use tp_imports::MAX_EXPORT_BYTES;
use utoipa::ToSchema;

use super::extract::Params;
use super::spool::{Received, receive};
use super::{Result, invalid};
use crate::Refusal;

pub const MAX_UPLOAD_BYTES: usize = 100 << 20;
const MAX_PARTS: usize = 5000;

/// A file's bytes.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
#[expect(dead_code, reason = "it only describes a body")]
pub struct Binary(Vec<u8>);

/// Any query parameter can also be a field of the form.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes a body")]
pub struct UploadForm {
    #[schema(value_type = String, format = Binary)]
    file: Vec<u8>,
    /// Pictures that the file names but does not hold. Each one's file name is the path that the text uses.
    #[schema(value_type = Option<Vec<Binary>>, nullable = false)]
    picture: Vec<Vec<u8>>,
}

#[derive(Default)]
pub struct Upload {
    pub bytes: Vec<u8>,
    /// In place of `bytes`, and only from [`UploadOrExport`].
    pub export: Option<std::fs::File>,
    /// In lower case and without parameters.
    pub media_type: String,
    pub is_form: bool,
    pub file_name: Option<String>,
    pub pictures: Vec<(String, Vec<u8>)>,
    /// The query's, and the form's other fields.
    parameters: BTreeMap<String, String>,
}

impl Upload {
    pub fn params<T: DeserializeOwned>(&self) -> Result<T> {
        Params::parse(&serde_urlencoded::to_string(&self.parameters).map_err(Refusal::internal)?)
    }

    fn keep(&mut self, received: Received) {
        match received {
            Received::Bytes(bytes) => self.bytes = bytes,
            Received::Export(file) => self.export = Some(file),
        }
    }

    async fn read_form(&mut self, mut form: Multipart, takes_exports: bool) -> Result<()> {
        let (mut has_file, mut parts, mut room) = (false, 0, MAX_UPLOAD_BYTES);
        while let Some(part) =
            form.next_field().await.map_err(|cause| body_refusal(cause.status()))?
        {
            parts += 1;
            if parts > MAX_PARTS {
                return Err(invalid(format!("A form may have {MAX_PARTS} parts.")));
            }
            let (field, file_name) =
                (part.name().unwrap_or_default().to_owned(), part.file_name().map(String::from));
            let media_type = essence(part.content_type().unwrap_or_default());
            let is_file = field != "picture" && (field == "file" || file_name.is_some());
            let chunks = part.map_err(|cause| body_refusal(cause.status()));
            match receive(chunks, &mut room, takes_exports && is_file).await? {
                Received::Bytes(bytes) if field == "picture" => {
                    self.pictures.push((file_name.unwrap_or_default(), bytes));
                }
                Received::Bytes(bytes) if !is_file => {
                    self.parameters.entry(field).or_insert(String::from_utf8_lossy(&bytes).into());
                }
                _ if has_file => {
                    return Err(invalid(
                        "Send one file at a time. Its pictures go in parts named \"picture\".",
                    ));
                }
                file => {
                    let last_part = file_name
                        .and_then(|path| path.rsplit(['/', '\\']).next().map(String::from));
                    (self.media_type, self.file_name, has_file) = (media_type, last_part, true);
                    self.keep(file);
                }
            }
        }
        Ok(())
    }
}

impl<S: Send + Sync> FromRequest<S> for Upload {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        Self::read(request, false).await
    }
}

/// An upload that may also be a whole export, which is larger and goes to disk.
pub struct UploadOrExport(pub Upload);

impl<S: Send + Sync> FromRequest<S> for UploadOrExport {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        Upload::read(request, true).await.map(Self)
    }
}

impl Upload {
    async fn read(mut request: Request, takes_exports: bool) -> Result<Self> {
        let most = if takes_exports { MAX_EXPORT_BYTES as usize } else { MAX_UPLOAD_BYTES };
        DefaultBodyLimit::max(most).apply(&mut request);
        let headers = request.headers();
        let sent =
            |name| headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
        if sent(header::CONTENT_LENGTH).parse().is_ok_and(|length: u64| length > most as u64) {
            return Err(body_refusal(StatusCode::PAYLOAD_TOO_LARGE));
        }
        let media_type = essence(sent(header::CONTENT_TYPE));
        let parameters = Params::parse(request.uri().query().unwrap_or_default())?;
        let mut upload = Self {
            is_form: media_type == "multipart/form-data",
            media_type,
            parameters,
            ..Self::default()
        };
        if upload.is_form {
            let form = Multipart::from_request(request, &()).await;
            upload
                .read_form(form.map_err(|cause| body_refusal(cause.status()))?, takes_exports)
                .await?;
        } else {
            let chunks = request.into_body().into_data_stream();
            let chunks = chunks.map_err(|_| body_refusal(StatusCode::BAD_REQUEST));
            let mut room = MAX_UPLOAD_BYTES;
            upload.keep(receive(chunks, &mut room, takes_exports).await?);
        }
        Ok(upload)
    }
}

fn essence(content_type: &str) -> String {
    content_type.split(';').next().unwrap_or_default().trim().to_ascii_lowercase()
}

pub fn body_refusal(status: StatusCode) -> Refusal {
    if status == StatusCode::PAYLOAD_TOO_LARGE {
        return tp_library::Error::TooLarge(format!(
            "An upload may have {} MB, and an export to import {} GB.",
            MAX_UPLOAD_BYTES >> 20,
            MAX_EXPORT_BYTES >> 30
        ))
        .into();
    }
    invalid("The body is cut short, or is not the form that its content type says.")
}
