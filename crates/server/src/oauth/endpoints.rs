//! The endpoints that a client calls by itself: registration, tokens and revocation.

use std::collections::BTreeMap;

use axum::Json;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use tp_access::oauth::{OAuthError, Parameters};

use crate::{App, ClientAddress, Origin, Refusal};

pub struct Failure(OAuthError);

impl From<OAuthError> for Failure {
    fn from(error: OAuthError) -> Self {
        Self(error)
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let refusal = refusal(self.0);
        let code = if refusal.status == StatusCode::BAD_REQUEST {
            refusal.code
        } else {
            "temporarily_unavailable"
        };
        refusal.with_body(Json(json!({ "error": code, "error_description": refusal.message })))
    }
}

pub(super) fn refusal(error: OAuthError) -> Refusal {
    match error {
        OAuthError::Unavailable(cause) => cause.into(),
        error => Refusal::new(StatusCode::BAD_REQUEST, error.code(), error.to_string()),
    }
}

/// The standard asks for a form. Some clients send the same fields as JSON.
fn parameters(body: &[u8]) -> Parameters {
    serde_json::from_slice::<BTreeMap<String, String>>(body)
        .map_or_else(|_| Parameters::from_form(body), Parameters::from_iter)
}

pub async fn register(
    State(app): State<App>,
    ClientAddress(from): ClientAddress,
    body: Bytes,
) -> Result<(StatusCode, Json<Value>), Failure> {
    let client = app.access.register_client(&body, from).await?;
    let registered = json!({
        "client_id": client.id,
        "client_id_issued_at": jiff::Timestamp::now().as_second(),
        "client_name": client.name,
        "redirect_uris": client.redirect_uris,
        "token_endpoint_auth_method": "none",
        "grant_types": ["authorization_code", "refresh_token"],
        "response_types": ["code"],
    });
    Ok((StatusCode::CREATED, Json(registered)))
}

pub async fn token(
    State(app): State<App>,
    origin: Origin,
    body: Bytes,
) -> Result<Json<Value>, Failure> {
    let tokens = app.access.issue_tokens(&parameters(&body), origin.as_str()).await?;
    Ok(Json(json!({
        "access_token": tokens.access.as_str(),
        "token_type": "Bearer",
        "expires_in": tokens.expires_in().as_secs(),
        "refresh_token": tokens.refresh.as_str(),
        "scope": tokens.scope(),
    })))
}

pub async fn revoke(State(app): State<App>, origin: Origin, body: Bytes) -> Result<(), Failure> {
    Ok(app.access.revoke(&parameters(&body), origin.as_str()).await?)
}
