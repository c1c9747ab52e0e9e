//! An OpenID provider that says whatever a test tells it to. A code is the token that it will be traded for.

use axum::routing::{get, post};
use axum::{Form, Json, Router};
use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Value, json};
use sha2::{Digest as _, Sha256};
use tp_server::Provider;

pub const CLIENT_ID: &str = "textport";
pub const CLIENT_SECRET: &str = "the secret that also signs the tokens";

pub struct MockProvider {
    pub issuer: String,
}

impl MockProvider {
    pub async fn start() -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let issuer = format!("http://{}", listener.local_addr().unwrap());
        let metadata = Json(json!({
            "issuer": issuer,
            "authorization_endpoint": format!("{issuer}/authorize"),
            "token_endpoint": format!("{issuer}/token"),
            "jwks_uri": format!("{issuer}/keys"),
            "response_types_supported": ["code"],
            "subject_types_supported": ["public"],
            "id_token_signing_alg_values_supported": ["HS256"],
            "token_endpoint_auth_methods_supported": ["client_secret_post"],
        }));
        let routes = Router::new()
            .route("/.well-known/openid-configuration", get(async move || metadata))
            .route("/keys", get(async || Json(json!({ "keys": [] }))))
            .route("/token", post(token));
        tokio::spawn(axum::serve(listener, routes).into_future());
        Self { issuer }
    }

    pub fn settings(&self) -> Option<Provider> {
        let (secret, name) = (Some(CLIENT_SECRET.into()), Some("<Staff>".into()));
        Some(Provider::new(&self.issuer, CLIENT_ID.into(), secret, name, super::home()).unwrap())
    }

    pub fn allowed(&self) -> tp_fetch::Options {
        let exception = self.issuer.trim_start_matches("http://").parse().unwrap();
        tp_fetch::Options { exceptions: vec![exception], ..Default::default() }
    }
}

pub fn code(challenge: &str, claims: &Value, key: &str) -> String {
    let [header, claims] =
        [&json!({ "alg": "HS256" }), claims].map(|part| URL_SAFE_NO_PAD.encode(part.to_string()));
    let mac = Hmac::<Sha256>::new_from_slice(key.as_bytes())
        .unwrap()
        .chain_update(format!("{header}.{claims}"));
    format!("{challenge}~{header}.{claims}.{}", URL_SAFE_NO_PAD.encode(mac.finalize().into_bytes()))
}

async fn token(Form(fields): Form<std::collections::HashMap<String, String>>) -> Json<Value> {
    let (challenge, id_token) = fields["code"].split_once('~').unwrap();
    assert_eq!(URL_SAFE_NO_PAD.encode(Sha256::digest(&fields["code_verifier"])), challenge);
    assert_eq!(fields["client_secret"], CLIENT_SECRET);
    Json(json!({ "access_token": "unused", "token_type": "Bearer", "id_token": id_token }))
}
