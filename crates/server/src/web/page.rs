//! What every page knows about its reader, and how a template becomes an answer.

use std::fmt::Display;

use askama::Template;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderValue, Method, header};
use axum::response::{Html, IntoResponse, Response};
use fluent_bundle::FluentArgs;
use tp_access::Owner;

use super::language::Language;
use super::sign_in_first;
use crate::{App, Origin, Refusal, credentials};

/// Every template has one as its field `page`, which `layout.html` reads.
#[derive(Clone)]
pub struct Page {
    pub language: Language,
    pub origin: Origin,
    /// Who is signed in. Keys and connector tokens never count on a page.
    pub owner: Option<Owner>,
}

impl Page {
    pub fn t(&self, key: &str) -> String {
        self.language.message(key, None).unwrap_or_else(|| key.to_owned())
    }

    /// A message with one variable.
    pub fn t_with(&self, key: &str, name: &str, value: impl Display) -> String {
        let arguments = FluentArgs::from_iter([(name, value.to_string())]);
        self.language.message(key, Some(&arguments)).unwrap_or_else(|| key.to_owned())
    }

    /// The locale's `refusal-CODE` message, or else the refusal's own sentence.
    pub fn explain(&self, refusal: &Refusal) -> String {
        let translated = self.language.message(&format!("refusal-{}", refusal.code), None);
        translated.unwrap_or_else(|| refusal.message.clone())
    }

    /// Takes milliseconds since 1970.
    pub fn time(&self, time: &i64) -> String {
        let time = jiff::Timestamp::from_millisecond(*time).unwrap_or_default();
        time.strftime(&self.t("time-format")).to_string()
    }
}

impl FromRequestParts<App> for Page {
    type Rejection = Refusal;

    /// Refuses a form from another site, whether or not anyone is signed in.
    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Refusal> {
        let origin = Origin::from_request_parts(parts, app).await?;
        credentials::check_same_origin(parts, &origin)?;
        let caller = credentials::signed_in(parts, app).await?;
        caller.iter().try_for_each(|caller| app.rate_limit.admit(caller))?;
        let owner = caller.map(|caller| caller.owner()).transpose()?;
        Ok(Self { language: Language::preferred(&parts.headers), origin, owner })
    }
}

/// For pages that need a sign-in. A visitor is led to it, and back afterwards.
pub struct SignedIn {
    pub page: Page,
    pub owner: Owner,
}

impl FromRequestParts<App> for SignedIn {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Response> {
        let page =
            Page::from_request_parts(parts, app).await.map_err(IntoResponse::into_response)?;
        match page.owner.clone() {
            Some(owner) => Ok(Self { page, owner }),
            None => Err(sign_in_first((parts.method == Method::GET).then_some(&parts.uri))),
        }
    }
}

const POLICY: &str = "default-src 'none'; style-src 'self'; img-src 'self'; manifest-src 'self'; \
                      base-uri 'none'; frame-ancestors 'none'; form-action 'self'";

/// The pages' Content Security Policy, with one more place that their forms may lead to.
pub fn policy(form_target: Option<&str>) -> HeaderValue {
    let widened =
        form_target.and_then(|target| HeaderValue::try_from(format!("{POLICY} {target}")).ok());
    widened.unwrap_or(HeaderValue::from_static(POLICY))
}

impl Page {
    pub fn render(template: &impl Template) -> Response {
        match template.render() {
            Ok(html) => {
                ([(header::CONTENT_SECURITY_POLICY, policy(None))], Html(html)).into_response()
            }
            Err(cause) => Refusal::internal(cause).into_response(),
        }
    }
}
