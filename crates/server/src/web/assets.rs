//! The files inside the binary. `brand/render` makes the icons.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use axum::Router;
use axum::http::header;
use axum::routing::get;
use tower_http::compression::CompressionLayer;

use crate::App;

type Asset = (&'static str, &'static str, &'static [u8]);

macro_rules! asset {
    ($name:expr, $media_type:literal) => {
        ($name, $media_type, include_bytes!(concat!("../../assets/", $name)))
    };
}

macro_rules! code {
    (styles: $($style:literal),+; scripts: $($script:literal),+) => {
        &[
            (
                "style.css",
                "text/css; charset=utf-8",
                concat!($(include_str!(concat!("../../assets/styles/", $style, ".css"))),+).as_bytes(),
            ),
            ("document.css", "text/css; charset=utf-8", tp_convert::STYLESHEET.as_bytes()),
            $(asset!(concat!("scripts/", $script, ".js"), "text/javascript; charset=utf-8")),+
        ]
    };
}

/// Others link to these, so their addresses never change.
const FIXED: &[Asset] = &[
    asset!("favicon.svg", "image/svg+xml"),
    asset!("favicon.ico", "image/x-icon"),
    asset!("icon-192.png", "image/png"),
    asset!("icon-512.png", "image/png"),
    asset!("apple-touch-icon.png", "image/png"),
    asset!("manifest.json", "application/manifest+json"),
];

const CODE: &[Asset] = code! {
    styles: "base", "controls", "icons", "lists", "reading", "screens", "shell";
    scripts: "app", "convert", "dom", "editor", "feedback", "files", "forms", "library", "reading", "requests"
};

/// Where the styles and scripts are. It changes with them, so browsers may keep them for good.
pub static FOLDER: LazyLock<String> = LazyLock::new(|| {
    let mut hasher = DefaultHasher::new();
    CODE.hash(&mut hasher);
    format!("/assets/{:x}", hasher.finish())
});

pub fn routes() -> Router<App> {
    let fixed = FIXED.iter().map(|asset| ("", "public, max-age=3600", asset));
    // Any version is served, because during an upgrade a page and its styles may come from different nodes.
    let code = CODE.iter().flat_map(|asset| {
        [
            (FOLDER.as_str(), "public, max-age=31536000, immutable", asset),
            ("/assets/{version}", "no-store", asset),
        ]
    });
    let routes = fixed.chain(code).fold(Router::new(), |routes, (folder, caching, asset)| {
        let &(name, media_type, bytes) = asset;
        let headers = [
            (header::CONTENT_TYPE, media_type),
            (header::CACHE_CONTROL, caching),
            // Assistants show the icons on their own pages.
            (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
        ];
        let answer = move || std::future::ready((headers.clone(), bytes));
        routes.route(&format!("{folder}/{name}"), get(answer))
    });
    routes.route_layer(CompressionLayer::new())
}
