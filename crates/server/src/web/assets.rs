//! The files inside the binary. `brand/render` makes the icons.

use axum::Router;
use axum::http::header;
use axum::routing::get;

use crate::App;

macro_rules! asset {
    ($name:literal, $media_type:literal) => {
        (concat!("/", $name), $media_type, include_bytes!(concat!("../../assets/", $name)))
    };
}

const ASSETS: &[(&str, &str, &[u8])] = &[
    asset!("style.css", "text/css; charset=utf-8"),
    asset!("favicon.svg", "image/svg+xml"),
    asset!("favicon.ico", "image/x-icon"),
    asset!("icon-192.png", "image/png"),
    asset!("icon-512.png", "image/png"),
    asset!("apple-touch-icon.png", "image/png"),
];

pub fn routes() -> Router<App> {
    ASSETS.iter().fold(Router::new(), |routes, &(path, media_type, bytes)| {
        let headers = [
            (header::CONTENT_TYPE, media_type),
            (header::CACHE_CONTROL, "public, max-age=3600"),
            // Assistants show the icons on their own pages.
            (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
        ];
        routes.route(path, get(move || std::future::ready((headers.clone(), bytes))))
    })
}
