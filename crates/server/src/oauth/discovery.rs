//! How a client finds us: the 401 leads to the resource's metadata, and that to the server's.

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use serde_json::{Value, json};
use tp_access::oauth::{READ_SCOPE, RESOURCE_PATH, WRITE_SCOPE, resource};

use super::{AUTHORIZE, REGISTER, REVOKE, TOKEN};
use crate::{App, Origin};

pub const RESOURCE_METADATA: &str = "/.well-known/oauth-protected-resource";
pub const SERVER_METADATA: &str = "/.well-known/oauth-authorization-server";

pub fn routes() -> Router<App> {
    Router::new()
        .route(RESOURCE_METADATA, get(protected_resource))
        .route(&format!("{RESOURCE_METADATA}{RESOURCE_PATH}"), get(protected_resource))
        .route(SERVER_METADATA, get(authorization_server))
}

/// The 401. It asks for both scopes at once, since few clients can come back for more.
pub fn challenge(origin: &Origin, token_was_sent: bool) -> Response {
    // RFC 6750, 3.1: a request without credentials is told no error.
    let error = if token_was_sent { r#"error="invalid_token", "# } else { "" };
    let challenge = format!(
        r#"Bearer {error}resource_metadata="{origin}{RESOURCE_METADATA}{RESOURCE_PATH}", scope="{READ_SCOPE} {WRITE_SCOPE}""#
    );
    let description = "Add this address to an assistant as a connector, and sign in when it asks. \
                       API keys and cookies do not work here.";
    let body = Json(json!({ "error": "invalid_token", "error_description": description }));
    (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, challenge)], body).into_response()
}

/// RFC 9728.
async fn protected_resource(origin: Origin) -> Json<Value> {
    Json(json!({
        "resource": resource(origin.as_str()),
        "authorization_servers": [origin.as_str()],
        "bearer_methods_supported": ["header"],
        "scopes_supported": [READ_SCOPE, WRITE_SCOPE],
    }))
}

/// RFC 8414.
async fn authorization_server(State(app): State<App>, origin: Origin) -> Json<Value> {
    Json(json!({
        "issuer": origin.as_str(),
        "authorization_endpoint": format!("{origin}{AUTHORIZE}"),
        "token_endpoint": format!("{origin}{TOKEN}"),
        "registration_endpoint": format!("{origin}{REGISTER}"),
        "revocation_endpoint": format!("{origin}{REVOKE}"),
        "scopes_supported": [READ_SCOPE, WRITE_SCOPE, "offline_access"],
        "response_types_supported": ["code"],
        "response_modes_supported": ["query"],
        "grant_types_supported": ["authorization_code", "refresh_token"],
        "code_challenge_methods_supported": ["S256"],
        "token_endpoint_auth_methods_supported": ["none"],
        "revocation_endpoint_auth_methods_supported": ["none"],
        "client_id_metadata_document_supported": app.config.client_documents,
        "authorization_response_iss_parameter_supported": true,
    }))
}
