//! Results on their way out: as a file, or as the content of one of our pages.

use axum::http::HeaderValue;
use axum::response::Response;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use tp_convert::OutputFormat;
use tp_library::{Error, Output, Rendered};

use super::Result;
use crate::api::rendered_response;

#[derive(Deserialize)]
pub struct Target {
    to: String,
    /// HTML for the clipboard has no page around it.
    #[serde(default)]
    fragment: bool,
}

impl Target {
    pub fn output(&self) -> Result<Output> {
        let format = OutputFormat::from_name(&self.to).ok_or(Error::NotFound("format"))?;
        let mut output = Output::to(format);
        output.write.fragment = self.fragment;
        Ok(output)
    }
}

/// A download, with the gravest notes on its writing in a header for the page to show.
pub fn file(rendered: Rendered) -> Response {
    const MOST_CHARACTERS: usize = 400;
    let notes: Vec<_> = rendered.converted.receipt.notes.iter().map(ToString::to_string).collect();
    let notes: String = notes.join("; ").chars().take(MOST_CHARACTERS).collect();
    let mut response = rendered_response(rendered);
    let encoded = utf8_percent_encode(&notes, NON_ALPHANUMERIC).to_string();
    if let Ok(value) = HeaderValue::try_from(encoded) {
        response.headers_mut().insert("textport-receipt", value);
    }
    response
}

/// Our own writer's HTML, which escapes the document's text.
#[derive(Clone)]
pub struct Prose {
    pub html: String,
    /// Empty where it is unknown.
    pub language: String,
}

impl Prose {
    /// The pictures of the stored document `id` are loaded by address.
    pub fn output(id: Option<&str>) -> Output {
        Self::output_with_pictures_at(id.map(|id| format!("/api/v1/documents/{id}/")))
    }

    pub fn output_with_pictures_at(picture_base: Option<String>) -> Output {
        let mut output = Output::to(OutputFormat::Html);
        (output.write.fragment, output.write.hosted, output.write.contents) = (true, true, true);
        output.write.picture_base = picture_base;
        output
    }

    pub fn has_title(&self) -> bool {
        self.html.starts_with("<h1")
    }
}

impl From<&tp_convert::Converted> for Prose {
    fn from(converted: &tp_convert::Converted) -> Self {
        let html = converted.text().into_owned();
        Self { html, language: converted.meta.language.as_deref().unwrap_or_default().into() }
    }
}
