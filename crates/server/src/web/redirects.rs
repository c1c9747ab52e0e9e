//! Sends the browser on, and only ever to this site.

use axum::http::Uri;
use axum::response::{IntoResponse, Redirect, Response};

/// Leads to `address`, which then shows the message `done-OUTCOME`. More of the query may follow the name.
pub fn done(address: &str, outcome: &str) -> Response {
    let address = own_path(address);
    let joint = if address.contains('?') { '&' } else { '?' };
    Redirect::to(&format!("{address}{joint}done={outcome}")).into_response()
}

/// Sends a visitor to sign in, and afterwards to `next`.
pub fn sign_in_first(next: Option<&Uri>) -> Response {
    let query = next
        .and_then(Uri::path_and_query)
        .and_then(|next| serde_urlencoded::to_string([("next", next.as_str())]).ok());
    Redirect::to(&query.map_or("/sign-in".into(), |query| format!("/sign-in?{query}")))
        .into_response()
}

/// `next` comes from a link that anyone can make, so only a path on this site is followed.
pub fn own_path(next: &str) -> &str {
    let plain = next.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    if plain && next.starts_with('/') && !next.starts_with("//") { next } else { "/" }
}
