//! Returning the browser to the client.
//!
//! Chromium holds every hop of a form's redirect against the consent page's `form-action`, and clients' callbacks
//! often redirect onward. So a browser ends the form on a page of ours, which then moves on by itself.

use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Redirect, Response};
use tp_access::oauth::WayBack;

use crate::web::{Message, Page};

pub fn send(page: &Page, request: &HeaderMap, way_back: &WayBack) -> Response {
    let no_referrer = [(header::REFERRER_POLICY, "no-referrer")];
    if request.get("sec-fetch-mode").is_none_or(|mode| mode != "navigate") {
        return (no_referrer, Redirect::to(&way_back.address)).into_response();
    }
    let message =
        link(Message::new(page, "way-back-title", page.t("way-back-text")), page, way_back);
    let refresh = [(header::REFRESH, format!("0;url={}", way_back.address))];
    (no_referrer, refresh, Page::render(&message)).into_response()
}

/// Phones open an app's scheme only on a tap.
pub fn link(message: Message, page: &Page, way_back: &WayBack) -> Message {
    message.with_link(
        &way_back.address,
        page.t_with("way-back-link", "receiver", way_back.to.receiver()),
    )
}
