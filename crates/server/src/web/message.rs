//! A page that only says something, and refusals shown as one.

use askama::Template;
use axum::Router;
use axum::extract::Request;
use axum::http::header;
use axum::http::request::Parts;
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};

use super::Page;
use crate::{App, Origin, Refusal};

#[derive(Template)]
#[template(path = "message.html")]
pub struct Message {
    page: Page,
    title: String,
    text: String,
    link: Option<(String, String)>,
}

impl Message {
    /// `title` is a message's key. `text` is shown as it is.
    pub fn new(page: &Page, title: &str, text: String) -> Self {
        Self { page: page.clone(), title: page.t(title), text, link: None }
    }

    pub fn with_link(self, address: &str, label: String) -> Self {
        Self { link: Some((address.to_owned(), label)), ..self }
    }
}

/// Makes these routes show a [`Refusal`] as a page.
pub fn as_pages(routes: Router<App>) -> Router<App> {
    routes.route_layer(middleware::from_fn(show_refusal))
}

async fn show_refusal(origin: Origin, request: Request, next: Next) -> Response {
    let (parts, body) = request.into_parts();
    let page = Page::for_visitor(&parts, origin);
    let response = next.run(Request::from_parts(parts, body)).await;
    let Some(refusal) = response.extensions().get::<Refusal>() else { return response };
    refusal_page(&page, refusal)
}

/// A browser gets a page, and a program JSON.
pub async fn not_found(origin: Origin, parts: Parts) -> Response {
    let accepted = parts.headers.get(header::ACCEPT);
    if accepted.is_some_and(|types| types.as_bytes().starts_with(b"text/html")) {
        refusal_page(&Page::for_visitor(&parts, origin), &Refusal::not_found())
    } else {
        Refusal::not_found().into_response()
    }
}

fn refusal_page(page: &Page, refusal: &Refusal) -> Response {
    let message = Message::new(page, "refused-title", page.explain(refusal))
        .with_link("/", page.t("to-start"));
    refusal.with_body(Page::render(&message))
}
