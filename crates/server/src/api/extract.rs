//! The parts of a request, each refused in the API's own form.

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::header;
use axum::http::request::Parts;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use tp_access::{Owner, Writer};
use tp_library::{Intent, Time};
use utoipa::IntoParams;

use super::upload::body_refusal;
use super::{Result, invalid};
use crate::{App, Authenticated, Refusal};

/// A caller who may change documents, and what they say about the change.
pub struct Writing(pub Writer, pub Intent);

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Confirm {
    /// An assistant's word that the user wants this. API keys never need it.
    confirm: Option<bool>,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Header)]
#[expect(dead_code, reason = "it only describes the header")]
pub struct Retry {
    /// Any unique text. For a day, repeating the request with it gives the first answer and changes nothing.
    #[param(rename = "Idempotency-Key", nullable = false)]
    key: Option<String>,
}

impl FromRequestParts<App> for Writing {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let writer = Authenticated::from_request_parts(parts, app).await?.0.writer()?;
        let Params(Confirm { confirm }) = Params::from_request_parts(parts, app).await?;
        let key = parts.headers.get("idempotency-key").filter(|key| !key.is_empty());
        let idempotency_key = key.map(|key| key.as_bytes().escape_ascii().to_string());
        Ok(Self(writer, Intent { confirm: confirm == Some(true), idempotency_key }))
    }
}

/// A caller who signed in with a browser.
pub struct Owning(pub Owner);

impl FromRequestParts<App> for Owning {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        Ok(Self(Authenticated::from_request_parts(parts, app).await?.0.owner()?))
    }
}

/// The revision that a change was made from.
#[derive(IntoParams)]
#[into_params(parameter_in = Header)]
pub struct IfMatch {
    /// The `ETag` that was read. If the document has changed since, the answer is 412.
    #[param(rename = "If-Match", value_type = Option<String>, nullable = false)]
    pub revision: Option<i64>,
}

impl<S: Sync> FromRequestParts<S> for IfMatch {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let tag =
            parts.headers.get(header::IF_MATCH).map(|tag| tag.to_str().unwrap_or_default().trim());
        // A compressing proxy makes tags weak. One that we never gave out matches no revision.
        let number =
            |tag: &str| tag.trim_start_matches("W/").trim_matches('"').parse().unwrap_or(0);
        Ok(Self { revision: tag.filter(|tag| *tag != "*").map(number) })
    }
}

pub fn etag(revision: i64) -> [(header::HeaderName, String); 1] {
    [(header::ETAG, format!("\"{revision}\""))]
}

/// The query string.
pub struct Params<T>(pub T);

impl<T: DeserializeOwned> Params<T> {
    pub fn parse(query: &str) -> Result<T> {
        serde_urlencoded::from_str(query)
            .map_err(|cause| invalid(format!("A parameter is wrong: {cause}.")))
    }
}

impl<S: Sync, T: DeserializeOwned> FromRequestParts<S> for Params<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        Self::parse(parts.uri.query().unwrap_or_default()).map(Self)
    }
}

pub struct Path<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned + Send> FromRequestParts<S> for Path<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let path = axum::extract::Path::from_request_parts(parts, state).await;
        path.map(|path| Self(path.0)).map_err(|_| Refusal::not_found())
    }
}

/// A JSON body, whatever its content type says: `curl -d` labels it as a form.
pub struct Body<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self> {
        let bytes = Bytes::from_request(request, state)
            .await
            .map_err(|cause| body_refusal(cause.status()))?;
        parse_json(&bytes).map(Self)
    }
}

pub fn parse_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    // serde would also fill a struct from an array.
    if !bytes.trim_ascii_start().starts_with(b"{") {
        return Err(invalid("The body must be a JSON object."));
    }
    serde_json::from_slice(bytes)
        .map_err(|cause| invalid(format!("The body is not the JSON that this takes: {cause}.")))
}

/// With `#[serde(default)]`, tells a field that is null from one that is absent.
pub fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    field: D,
) -> std::result::Result<Option<T>, D::Error> {
    T::deserialize(field).map(Some)
}

/// An ISO 8601 time with its offset, or a date, which means its end in UTC.
pub fn parse_time(typed: &str) -> Result<Time> {
    let typed = typed.trim();
    let end_of_day = || format!("{typed}T23:59:59Z").parse().ok();
    let time = typed.parse::<jiff::Timestamp>().ok().or_else(end_of_day);
    let time =
        time.ok_or_else(|| invalid("A time must look like 2030-01-31 or 2030-01-31T12:00:00Z."))?;
    Ok(Time::from_millis(time.as_millisecond()))
}
