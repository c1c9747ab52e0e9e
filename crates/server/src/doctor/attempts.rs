//! Watches the steps that an assistant takes before anyone signs in.

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{Method, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::Response;
use tp_access::oauth::{Approach, RESOURCE_PATH};

use crate::App;
use crate::oauth::{AUTHORIZE, REGISTER, SERVER_METADATA, TOKEN};

const WATCHED: [&str; 5] = [RESOURCE_PATH, SERVER_METADATA, REGISTER, AUTHORIZE, TOKEN];

pub fn watched(app: &App, routes: Router<App>) -> Router<App> {
    routes.route_layer(middleware::from_fn_with_state(app.clone(), note_approach))
}

async fn note_approach(State(app): State<App>, request: Request, next: Next) -> Response {
    let path = request.uri().path().trim_end_matches('/');
    let watched = WATCHED.into_iter().find(|watched| *watched == path);
    let Some(path) = watched.filter(|_| !request.headers().contains_key(super::MARK)) else {
        return next.run(request).await;
    };
    let method = request.method().clone();
    let response = next.run(request).await;
    if let Some(step) = step(&method, path, &response)
        && let Err(cause) = app.access.note_approach(step).await
    {
        tracing::warn!(%cause, "could not record an attempt to connect");
    }
    response
}

fn step(method: &Method, path: &str, response: &Response) -> Option<Approach> {
    let location = response.headers().get(header::LOCATION);
    let to_sign_in = location.is_some_and(|to| to.as_bytes().starts_with(b"/sign-in"));
    // An error on its way back to the client is a redirect, or a page that moves on by itself.
    let goes_back = location.is_some() || response.headers().contains_key(header::REFRESH);
    Some(match (method, path, response.status()) {
        (&Method::OPTIONS, ..) => return None,
        (_, RESOURCE_PATH, StatusCode::UNAUTHORIZED) => Approach::Challenged,
        (_, SERVER_METADATA, StatusCode::OK) => Approach::Discovered,
        (_, REGISTER, StatusCode::CREATED) => Approach::Registered,
        (_, REGISTER, StatusCode::BAD_REQUEST) => Approach::Refused,
        (&Method::GET, AUTHORIZE, _) if to_sign_in => Approach::SentToSignIn,
        (&Method::GET, AUTHORIZE, StatusCode::OK) if !goes_back => Approach::Known,
        (&Method::GET, AUTHORIZE, _) => Approach::Refused,
        (&Method::POST, TOKEN, _) => Approach::Known,
        _ => return None,
    })
}
