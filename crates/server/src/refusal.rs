use std::fmt::Display;
use std::time::Duration;

use axum::Json;
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use tp_access::{Denied, Error};

/// Why a request was not served. It answers as JSON; the web routes turn it into a page.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub status: StatusCode,
    /// Stable, for programs.
    pub code: &'static str,
    /// A sentence for people.
    pub message: String,
    headers: Vec<(HeaderName, HeaderValue)>,
    fields: Vec<(&'static str, Value)>,
}

impl Refusal {
    pub fn new(status: StatusCode, code: &'static str, message: impl Into<String>) -> Self {
        Self { status, code, message: message.into(), headers: Vec::new(), fields: Vec::new() }
    }

    pub fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, "not_found", "There is nothing at this address.")
    }

    /// Logs the cause, which the caller does not get to see.
    pub fn internal(cause: impl Display) -> Self {
        tracing::error!(%cause, "a request failed");
        let message = "Something went wrong on the server. Try again in a moment.";
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", message)
    }

    pub fn disk_full() -> Self {
        let message = "The server's disk is full, so nothing was saved. Tell its administrator.";
        Self::new(StatusCode::INSUFFICIENT_STORAGE, "disk_full", message)
    }

    pub fn with_header(mut self, name: HeaderName, value: HeaderValue) -> Self {
        self.headers.push((name, value));
        self
    }

    /// One more field of the JSON answer.
    pub fn with_field(mut self, name: &'static str, value: Value) -> Self {
        self.fields.push((name, value));
        self
    }

    pub fn retry_after(self, wait: Duration) -> Self {
        self.with_header(header::RETRY_AFTER, wait.as_secs().max(1).into())
    }

    /// The refusal's status and headers around another body.
    pub fn with_body(&self, body: impl IntoResponse) -> Response {
        let mut response = (self.status, body).into_response();
        response.headers_mut().extend(self.headers.iter().cloned());
        response
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let mut body = json!({ "error": self.message, "code": self.code });
        self.fields.iter().for_each(|(name, value)| body[*name] = value.clone());
        let mut response = self.with_body(Json(body));
        response.extensions_mut().insert(self);
        response
    }
}

impl From<Denied> for Refusal {
    fn from(denied: Denied) -> Self {
        match denied {
            Denied::ReadOnly => Self::new(StatusCode::FORBIDDEN, "read_only", denied.to_string())
                .with_header(
                    header::WWW_AUTHENTICATE,
                    HeaderValue::from_static(
                        r#"Bearer error="insufficient_scope", scope="documents:write""#,
                    ),
                ),
            Denied::NotSignedIn => {
                Self::new(StatusCode::FORBIDDEN, "sign_in_required", denied.to_string())
            }
        }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let (status, code) = match error {
            Error::BadEmail => (StatusCode::BAD_REQUEST, "bad_email"),
            Error::PasswordLength => (StatusCode::BAD_REQUEST, "password_length"),
            Error::SeveralAccounts => (StatusCode::BAD_REQUEST, "several_accounts"),
            Error::WrongPassword => (StatusCode::UNAUTHORIZED, "wrong_password"),
            Error::NotYourPassword => (StatusCode::FORBIDDEN, "not_your_password"),
            Error::NotAdmin => (StatusCode::FORBIDDEN, "not_admin"),
            Error::NeedsAnotherAdmin => (StatusCode::CONFLICT, "needs_another_admin"),
            Error::Disabled(_) => (StatusCode::FORBIDDEN, "disabled"),
            Error::TooManyKeys => (StatusCode::FORBIDDEN, "too_many_keys"),
            Error::NoSuchAccount(_) => (StatusCode::NOT_FOUND, "no_such_account"),
            Error::EmailTaken => (StatusCode::CONFLICT, "email_taken"),
            Error::DeadLink => (StatusCode::GONE, "dead_link"),
            Error::Throttled { retry_after } => {
                return Self::new(StatusCode::TOO_MANY_REQUESTS, "throttled", error.to_string())
                    .retry_after(retry_after);
            }
            Error::Store(cause) => return cause.into(),
        };
        Self::new(status, code, error.to_string())
    }
}

impl From<tp_store::Error> for Refusal {
    fn from(cause: tp_store::Error) -> Self {
        tracing::error!(%cause, "the database failed");
        if cause.is_disk_full() {
            return Self::disk_full();
        }
        let message = "The database did not answer. Try again in a moment.";
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "database", message)
            .retry_after(Duration::from_secs(5))
    }
}
