//! The language and the theme. They are the browser's until the reader chooses, which needs no account.

use axum::Form;
use axum::http::{HeaderMap, header};
use axum::response::{AppendHeaders, IntoResponse, Redirect, Response};
use axum_extra::extract::CookieJar;
use serde::Deserialize;

use super::{Language, Page, own_path};

const LANGUAGE: &str = "tp_language";
const THEME: &str = "tp_theme";
const YEAR_SECONDS: u32 = 365 * 24 * 3600;

fn theme_named(name: &str) -> Option<&'static str> {
    ["auto", "light", "dark"].into_iter().find(|theme| *theme == name)
}

pub fn read(headers: &HeaderMap) -> (Language, &'static str) {
    let cookies = CookieJar::from_headers(headers);
    let chosen = |name| cookies.get(name).map_or("", |cookie| cookie.value());
    let language = Language::from_tag(chosen(LANGUAGE));
    (
        language.unwrap_or_else(|| Language::preferred(headers)),
        theme_named(chosen(THEME)).unwrap_or("auto"),
    )
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Fields {
    language: String,
    theme: String,
    next: String,
}

pub async fn choose(page: Page, Form(fields): Form<Fields>) -> Response {
    let secure = if page.origin.is_https() { "; Secure" } else { "" };
    let choices = [
        (LANGUAGE, Language::from_tag(&fields.language).map(Language::tag)),
        (THEME, theme_named(&fields.theme)),
    ];
    let cookies = choices.into_iter().filter_map(|(name, value)| {
        let rules = format!("Path=/; Max-Age={YEAR_SECONDS}; HttpOnly; SameSite=Lax{secure}");
        Some((header::SET_COOKIE, format!("{name}={}; {rules}", value?)))
    });
    (AppendHeaders(cookies), Redirect::to(own_path(&fields.next))).into_response()
}
