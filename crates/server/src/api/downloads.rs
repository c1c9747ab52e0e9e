//! The headers that users' bytes are served with. `nosniff` and a sandboxing policy are every answer's default.

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures_util::TryStreamExt as _;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use tp_library::{Archive, File, Rendered};

pub fn attachment(file: File) -> Response {
    download(&file.name, file.media_type, file.bytes.into())
}

fn download(name: &str, media_type: String, body: Body) -> Response {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');
    let name = name.replace(['/', '\\'], "-");
    let plain = name.replace(|c: char| !c.is_ascii_alphanumeric() && !" .-_()".contains(c), "_");
    let disposition = format!(
        "attachment; filename=\"{plain}\"; filename*=UTF-8''{}",
        utf8_percent_encode(&name, ESCAPED)
    );
    ([(header::CONTENT_TYPE, media_type), (header::CONTENT_DISPOSITION, disposition)], body)
        .into_response()
}

pub fn rendered_response(Rendered { name, converted }: Rendered) -> Response {
    let notes = [("textport-notes", converted.receipt.notes.len().to_string())];
    (
        notes,
        attachment(File {
            name,
            media_type: converted.to.media_type().into(),
            bytes: converted.bytes,
        }),
    )
        .into_response()
}

pub fn picture_response(file: File) -> Response {
    if !file.media_type.starts_with("image/") {
        return attachment(file);
    }
    // A drawing needs its own styles, and must still run no script when it is opened by itself.
    let policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox".to_owned();
    (
        [(header::CONTENT_TYPE, file.media_type), (header::CONTENT_SECURITY_POLICY, policy)],
        file.bytes,
    )
        .into_response()
}

pub fn archive_response(archive: Archive) -> Response {
    // An error breaks the connection, so a download that is cut short never looks whole.
    let bytes =
        archive.bytes.inspect_err(|cause| tracing::warn!(%cause, "an export was cut short"));
    download(&archive.name, "application/zip".into(), Body::from_stream(bytes))
}
