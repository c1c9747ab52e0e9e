//! The gate: a request's cookie, API key or connector token becomes a [`Caller`].

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum_extra::extract::CookieJar;
use axum_extra::extract::cookie::{Cookie, SameSite};
use tp_access::Caller;

use crate::{App, Origin, Refusal};

const SIGN_IN_COOKIE: &str = "tp_sign_in";

/// A caller with any credential, within its rate limit. A bad bearer token never falls back to the cookie.
pub struct Authenticated(pub Caller);

impl FromRequestParts<App> for Authenticated {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Refusal> {
        let origin = Origin::from_request_parts(parts, app).await?;
        let caller = match bearer(&parts.headers) {
            Some(token) => app.access.caller_by_bearer(token, origin.as_str()).await?,
            None => signed_in(parts, app).await?,
        };
        let caller = caller.ok_or_else(|| {
            let message = "Send a valid API key as \"Authorization: Bearer KEY\", or sign in.";
            Refusal::new(StatusCode::UNAUTHORIZED, "unauthorized", message)
                .with_header(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))
        })?;
        app.admit(&parts.extensions, &caller)?;
        Ok(Self(caller))
    }
}

/// The caller behind the request's cookie, if it has a live one. Another site's form cannot use it.
pub async fn signed_in(parts: &mut Parts, app: &App) -> Result<Option<Caller>, Refusal> {
    let origin = Origin::from_request_parts(parts, app).await?;
    let cookies = CookieJar::from_headers(&parts.headers);
    let Some(cookie) = cookies.get(&cookie_name(&origin, SIGN_IN_COOKIE)) else { return Ok(None) };
    check_same_origin(parts, &origin)?;
    Ok(app.access.caller_by_cookie(cookie.value(), origin.as_str()).await?)
}

/// The bearer token. Other schemes, such as a proxy's own Basic, are not meant for us.
pub(crate) fn bearer(headers: &HeaderMap) -> Option<&str> {
    let value = headers.get(header::AUTHORIZATION)?.to_str().unwrap_or("Bearer");
    let (scheme, token) = value.split_once(' ').unwrap_or((value, ""));
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}

/// Refuses a change that a browser sends from any page but ours.
pub fn check_same_origin(parts: &Parts, origin: &Origin) -> Result<(), Refusal> {
    let sent = |name| parts.headers.get(name).map(HeaderValue::as_bytes);
    let ours = match (sent("sec-fetch-site"), sent("origin")) {
        // Some privacy settings blank the origin of our own forms. The other header then vouches for them.
        (Some(b"same-origin"), Some(b"null")) => true,
        (Some(b"same-origin") | None, sender) => {
            sender.is_none_or(|sender| sender == origin.as_str().as_bytes())
        }
        (Some(_), _) => false,
    };
    if ours || parts.method.is_safe() {
        return Ok(());
    }
    Err(Refusal::new(
        StatusCode::FORBIDDEN,
        "cross_site",
        "This request came from another site, so nothing was changed.",
    ))
}

pub(crate) fn cookie_name(origin: &Origin, name: &str) -> String {
    if origin.is_https() { format!("__Host-{name}") } else { name.to_owned() }
}

pub(crate) fn sign_in_cookie(
    origin: &Origin,
    value: &str,
    seconds: u64,
) -> [(header::HeaderName, String); 1] {
    set_cookie(origin, SIGN_IN_COOKIE, value, seconds)
}

/// A `Set-Cookie` header. It is `Lax` because `Strict` drops the cookie on the way in from an assistant's site.
pub(crate) fn set_cookie(
    origin: &Origin,
    name: &str,
    value: &str,
    seconds: u64,
) -> [(header::HeaderName, String); 1] {
    let cookie = Cookie::build((cookie_name(origin, name), value))
        .path("/")
        .http_only(true)
        .secure(origin.is_https())
        .same_site(SameSite::Lax);
    [(header::SET_COOKIE, format!("{cookie}; Max-Age={seconds}"))]
}
