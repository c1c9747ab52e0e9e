//! Tells the doctor what became of its request on the way through a proxy.

use std::net::SocketAddr;

use axum::Json;
use axum::extract::{ConnectInfo, State};
use axum::http::HeaderMap;
use serde::{Deserialize, Serialize};

use crate::{App, Origin};

pub const PATH: &str = "/api/doctor";

/// Anyone may ask, so it names none of the operator's own addresses.
#[derive(Deserialize, Serialize)]
pub struct Echo {
    pub origin: String,
    pub forwarded: bool,
    pub proxy_trusted: bool,
}

pub async fn answer(
    State(app): State<App>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    origin: Origin,
    headers: HeaderMap,
) -> Json<Echo> {
    let peer = peer.ip().to_canonical();
    let (forwarded, proxy_trusted) =
        (headers.contains_key("x-forwarded-for"), app.config.trusts(peer));
    if forwarded && !proxy_trusted {
        tracing::info!(%peer, "the doctor came through a proxy that --trusted-proxy does not name");
    }
    Json(Echo { origin: origin.to_string(), forwarded, proxy_trusted })
}
