//! "MCP connector": the address to paste, the assistants that are connected, and what they may reach.

use askama::Template;
use axum::Form;
use axum::extract::{Path, State};
use serde::Deserialize;
use tp_access::oauth::{Connection, resource};
use tp_library::Approval;

use crate::doctor::Panel;
use crate::web::{Page, Result, SignedIn, done};
use crate::{App, Refusal};

const ADDRESS: &str = "/account/connector";

#[derive(Template)]
#[template(path = "account/connector.html")]
struct ConnectorPage {
    page: Page,
    address: String,
    live: Vec<Connection>,
    ended: Vec<Connection>,
    approvals: Vec<Approval>,
    hosts: Vec<String>,
    doctor: Panel,
}

impl ConnectorPage {
    /// Each assistant's name, the key of its steps, and what there is to copy.
    fn assistants(&self) -> [(&'static str, &'static str, String); 6] {
        let address = &self.address;
        let command = format!("claude mcp add --transport http textport {address}");
        let cursor = format!(r#"{{"mcpServers": {{"textport": {{"url": "{address}"}}}}}}"#);
        let code =
            format!(r#"{{"servers": {{"textport": {{"type": "http", "url": "{address}"}}}}}}"#);
        [
            ("Claude", "steps-claude", String::new()),
            ("ChatGPT", "steps-chatgpt", String::new()),
            ("Claude Code", "steps-claude-code", command),
            ("Cursor", "steps-cursor", cursor),
            ("VS Code", "steps-vs-code", code),
            ("tp mcp", "steps-stdio", "tp mcp".into()),
        ]
    }
}

pub async fn show(State(app): State<App>, SignedIn { page, owner }: SignedIn) -> Result {
    let connections = app.access.connections(&owner).await?;
    let (live, ended) = connections.into_iter().partition(|connection| connection.ended.is_none());
    Ok(Page::render(&ConnectorPage {
        page,
        address: resource(owner.origin()),
        live,
        ended,
        approvals: app.library.pending_approvals(&owner).await?,
        doctor: Panel::read(&app, &owner).await?,
        hosts: app.library.allowed_hosts(&owner).await?,
    }))
}

pub async fn disconnect(
    State(app): State<App>,
    signed_in: SignedIn,
    Path(id): Path<String>,
) -> Result {
    let found = app.access.disconnect(&signed_in.owner, &id).await?;
    found.then(|| done(ADDRESS, "disconnected")).ok_or_else(Refusal::not_found)
}

#[derive(Deserialize)]
pub struct Fields {
    host: String,
}

pub async fn forget_host(
    State(app): State<App>,
    signed_in: SignedIn,
    Form(fields): Form<Fields>,
) -> Result {
    app.library.forget_host(&signed_in.owner, &fields.host).await?;
    Ok(done(ADDRESS, "removed"))
}
