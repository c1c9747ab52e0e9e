//! What every page knows about its reader, and how a template becomes an answer.

use askama::Template;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderValue, Method, header};
use axum::response::{Html, IntoResponse, Response};
use serde::Deserialize;
use tp_access::Owner;

use super::language::Language;
use super::{assets, preferences, sign_in_first};
use crate::{App, Origin, Refusal, credentials};

/// Every template has one as its field `page`, which `base.html` reads.
#[derive(Clone)]
pub struct Page {
    pub language: Language,
    /// `light`, `dark`, or `auto` to follow the system.
    pub theme: &'static str,
    pub origin: Origin,
    /// Who is signed in. Keys and connector tokens never count on a page.
    pub owner: Option<Owner>,
    path: String,
    /// Where a form leads back to.
    here: String,
    outcome: Outcome,
}

/// What the redirect after a form says in its query.
#[derive(Clone, Default, Deserialize)]
struct Outcome {
    done: Option<String>,
    #[serde(default)]
    count: u64,
}

impl Page {
    pub(crate) fn for_visitor(parts: &Parts, origin: Origin) -> Self {
        let (language, theme) = preferences::read(&parts.headers);
        let (path, query) = (parts.uri.path(), parts.uri.query().unwrap_or_default());
        let lasting = query.split('&').take_while(|pair| !pair.starts_with("done="));
        let here = match (parts.method == Method::GET, lasting.collect::<Vec<_>>().join("&")) {
            (false, _) => "/".into(),
            (true, query) if query.is_empty() => path.into(),
            (true, query) => format!("{path}?{query}"),
        };
        let outcome = serde_urlencoded::from_str(query).unwrap_or_default();
        Self { language, theme, origin, owner: None, path: path.into(), here, outcome }
    }

    pub fn here(&self) -> &str {
        &self.here
    }

    pub fn assets(&self) -> &'static str {
        &assets::FOLDER
    }

    pub fn languages(&self) -> [Language; 2] {
        Language::ALL
    }

    pub fn has_theme(&self, name: &str) -> bool {
        self.theme == name
    }

    pub fn is_admin(&self) -> bool {
        self.owner.as_ref().is_some_and(|owner| owner.is_admin())
    }

    /// The `aria-current` of a link to the pages that `paths` names. Spaces part them, and `*` is any ending.
    pub fn current(&self, paths: &str) -> &'static str {
        let matches = |path: &str| match path.strip_suffix('*') {
            Some(start) => self.path.starts_with(start),
            None => self.path == path,
        };
        if paths.split(' ').any(matches) { "page" } else { "false" }
    }

    /// What the last form did. Only our own messages can be named, so a link cannot put words on a page.
    pub fn outcome(&self) -> Option<String> {
        let key = format!("done-{}", self.outcome.done.as_ref()?);
        Some(self.count(&key, self.outcome.count)).filter(|text| *text != key)
    }
}

impl FromRequestParts<App> for Page {
    type Rejection = Refusal;

    /// Refuses a form from another site, whether or not anyone is signed in.
    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Refusal> {
        let origin = Origin::from_request_parts(parts, app).await?;
        credentials::check_same_origin(parts, &origin)?;
        let caller = credentials::signed_in(parts, app).await?;
        if let Some(caller) = &caller {
            app.admit(&parts.extensions, caller)?;
        }
        let owner = caller.map(|caller| caller.owner()).transpose()?;
        Ok(Self { owner, ..Self::for_visitor(parts, origin) })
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

/// Equations are laid out with `style` attributes.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    style-src-attr 'unsafe-inline'; img-src 'self' data:; connect-src 'self'; manifest-src 'self'; \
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
