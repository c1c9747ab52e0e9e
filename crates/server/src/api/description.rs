//! The OpenAPI description: what each route declares, and what all have in common.

use std::sync::{Arc, LazyLock};

use axum::routing::get;
use axum::{Json, Router};
use serde_json::{Value, json};
use utoipa::OpenApi;
use utoipa_axum::router::OpenApiRouter;

use super::errors::Problem;
use super::operation::{Describe, ROOT};
use super::reference;
use crate::App;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Textport API",
        description = "Convert any document to Markdown and back, keep the results, search them and share them."
    ),
    paths(super::documents::download_document),
    components(schemas(Problem)),
    security(("key" = []), ("sign_in" = [])),
    tags(
        (name = "Convert"), (name = "Documents"), (name = "History"), (name = "Folders"), (name = "Sharing"),
        (name = "Trash"), (name = "Account"),
        (name = "Webhooks", description = "These take a browser's sign-in, and no key or token."),
    )
)]
struct Api;

pub fn routes(operations: Vec<Describe>) -> Router<App> {
    let description = Arc::new(LazyLock::new(move || completed(declared(&operations))));
    let for_page = description.clone();
    Router::new()
        .route("/api/v1/openapi.json", get(async move || Json(Value::clone(&description))))
        .route("/api/v1/docs", get(async move || reference::page(&for_page)))
}

fn declared(operations: &[Describe]) -> Value {
    let all = operations.iter().fold(OpenApiRouter::new(), |all, describe| all.routes(describe()));
    json!(OpenApiRouter::with_openapi(Api::openapi()).nest(ROOT, all).into_openapi())
}

fn completed(mut api: Value) -> Value {
    api["components"]["securitySchemes"] = json!({
        "key": { "type": "http", "scheme": "bearer", "description": "An API key, or an assistant's access token." },
        "sign_in": { "type": "apiKey", "in": "cookie", "name": "tp_sign_in", "description": "A browser's sign-in." },
    });
    for (path, methods) in api["paths"].as_object_mut().into_iter().flatten() {
        for operation in
            methods.as_object_mut().into_iter().flat_map(|methods| methods.values_mut())
        {
            add_path_parameters(path, operation);
            add_refusals(operation);
        }
    }
    api
}

fn add_path_parameters(path: &str, operation: &mut Value) {
    let declared = operation["parameters"].as_array().cloned().unwrap_or_default();
    let names = path.split('{').filter_map(|part| Some(part.split_once('}')?.0));
    let missing = names
        .filter(|name| !declared.iter().any(|one| one["name"] == *name && one["in"] == "path"));
    let mut parameters: Vec<_> = missing
        .map(|name| {
            let schema = if name == "id" {
                json!({ "type": "string", "format": "uuid" })
            } else {
                json!({ "type": "string" })
            };
            json!({ "name": name, "in": "path", "required": true, "schema": schema })
        })
        .collect();
    parameters.extend(declared);
    operation["parameters"] = parameters.into();
}

fn add_refusals(operation: &mut Value) {
    let content =
        json!({ "application/json": { "schema": { "$ref": "#/components/schemas/Problem" } } });
    for (status, description) in
        [("4XX", "Refused. Nothing has changed."), ("5XX", "The server failed.")]
    {
        operation["responses"][status] = json!({ "description": description, "content": content });
    }
}
