//! Watches the steps that an assistant takes before anyone signs in.

use axum::extract::Request;
use axum::http::{Method, StatusCode, header};
use axum::response::Response;
use tp_access::oauth::{Approach, RESOURCE_PATH};

use crate::App;
use crate::oauth::{AUTHORIZE, REGISTER, SERVER_METADATA, TOKEN};

const WATCHED: [&str; 5] = [RESOURCE_PATH, SERVER_METADATA, REGISTER, AUTHORIZE, TOKEN];

/// A request to one of the addresses that an assistant tries.
pub struct Attempt {
    method: Method,
    path: &'static str,
}

impl Attempt {
    pub fn of(request: &Request) -> Option<Self> {
        let path = request.uri().path().trim_end_matches('/');
        let path = WATCHED.into_iter().find(|watched| *watched == path)?;
        let method = request.method().clone();
        (!request.headers().contains_key(super::MARK)).then_some(Self { method, path })
    }

    pub fn step(&self, response: &Response) -> Option<Approach> {
        let location = response.headers().get(header::LOCATION);
        let to_sign_in = location.is_some_and(|to| to.as_bytes().starts_with(b"/sign-in"));
        // An error on its way back to the client is a redirect, or a page that moves on by itself.
        let goes_back = location.is_some() || response.headers().contains_key(header::REFRESH);
        Some(match (&self.method, self.path, response.status()) {
            (&Method::OPTIONS, ..) | (.., StatusCode::NOT_FOUND) => return None,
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
}

pub async fn note_approach(app: &App, step: Approach) {
    if let Err(cause) = app.access.note_approach(step).await {
        tracing::warn!(%cause, "could not record an attempt to connect");
    }
}
