//! "MCP connector": the address to paste, and the assistants that are connected.

use askama::Template;
use axum::extract::{Path, State};
use axum::response::{Redirect, Response};
use tp_access::oauth::{Connection, resource};

use super::{Page, SignedIn};
use crate::{App, Refusal};

#[derive(Template)]
#[template(path = "connector.html")]
struct ConnectorPage {
    page: Page,
    address: String,
    live: Vec<Connection>,
    ended: Vec<Connection>,
}

pub async fn show(
    State(app): State<App>,
    SignedIn { page, owner }: SignedIn,
) -> Result<Response, Refusal> {
    let connections = app.access.connections(&owner).await?;
    let (live, ended) = connections.into_iter().partition(|connection| connection.ended.is_none());
    Ok(Page::render(&ConnectorPage { page, address: resource(owner.origin()), live, ended }))
}

pub async fn disconnect(
    State(app): State<App>,
    SignedIn { owner, .. }: SignedIn,
    Path(id): Path<String>,
) -> Result<Redirect, Refusal> {
    let found = app.access.disconnect(&owner, &id).await?;
    found.then(|| Redirect::to("/account/connector")).ok_or_else(Refusal::not_found)
}
