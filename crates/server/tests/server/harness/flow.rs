//! An assistant's side of OAuth, step by step.

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde_json::json;
use sha2::{Digest as _, Sha256};
use url::Url;

use super::{Answer, Client, Request, Rights};

/// Nothing is ever sent to it: the tests read the redirect and stop.
pub const CALLBACK: &str = "https://assistant.example.com/callback";
pub const VERIFIER: &str = "a-verifier-of-the-forty-three-characters-that-pkce-asks-for";

pub fn challenge() -> String {
    URL_SAFE_NO_PAD.encode(Sha256::digest(VERIFIER))
}

pub struct Flow {
    pub client_id: String,
    pub redirect: String,
    pub assistant: Client,
}

impl Flow {
    pub async fn register(assistant: &Client, redirect: &str) -> Self {
        let metadata = json!({ "client_name": "Test assistant", "redirect_uris": [redirect] });
        let answer = assistant.post("/api/oauth/register").json(metadata).await.expect(201).json();
        let client_id = answer["client_id"].as_str().unwrap().to_owned();
        Self { client_id, redirect: redirect.to_owned(), assistant: assistant.clone() }
    }

    /// Opens the authorization request. `changes` replace or add parameters; an empty value removes one.
    pub fn open(&self, browser: &Client, changes: &[(&str, &str)]) -> Request {
        let challenge = challenge();
        let mut query = vec![
            ("response_type", "code"),
            ("client_id", self.client_id.as_str()),
            ("redirect_uri", &self.redirect),
            ("code_challenge", &challenge),
            ("code_challenge_method", "S256"),
            ("state", "the state"),
        ];
        query.retain(|(name, _)| changes.iter().all(|(changed, _)| changed != name));
        query.extend(changes.iter().filter(|(_, value)| !value.is_empty()));
        browser.get("/api/oauth/authorize").query(&query)
    }

    pub async fn code(&self, browser: &Client, rights: Rights) -> String {
        let page = self.open(browser, &[]).await;
        returned(&connect(browser, &page, rights).await, "code").unwrap()
    }

    pub fn exchange(&self, code: &str) -> Request {
        self.exchange_with(code, VERIFIER)
    }

    pub fn exchange_with(&self, code: &str, verifier: &str) -> Request {
        self.assistant.post("/api/oauth/token").form(&[
            ("grant_type", "authorization_code"),
            ("client_id", &self.client_id),
            ("redirect_uri", &self.redirect),
            ("code", code),
            ("code_verifier", verifier),
        ])
    }
}

/// The secret in a consent page's form.
pub fn form_secret(page: &Answer) -> String {
    page.expect(200).between(r#"name="form" value=""#, "\"")
}

/// Presses Connect on a consent page.
pub fn connect(browser: &Client, page: &Answer, rights: Rights) -> Request {
    let secret = form_secret(page);
    let mut fields = vec![("form", secret.as_str()), ("decision", "connect")];
    fields.extend((rights == Rights::Read).then_some(("read_only", "on")));
    browser.post("/api/oauth/authorize").form(&fields)
}

/// A parameter of the redirect back to the assistant.
#[track_caller]
pub fn returned(answer: &Answer, name: &str) -> Option<String> {
    let url = Url::parse(answer.expect(303).header("location")).unwrap();
    url.query_pairs().find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tokens {
    pub access: String,
    pub refresh: String,
    pub scope: String,
}

impl From<&Answer> for Tokens {
    #[track_caller]
    fn from(answer: &Answer) -> Self {
        let body = answer.expect(200).json();
        let field = |name: &str| body[name].as_str().unwrap().to_owned();
        Self {
            access: field("access_token"),
            refresh: field("refresh_token"),
            scope: field("scope"),
        }
    }
}

impl Tokens {
    pub fn refresh(&self, assistant: &Client) -> Request {
        let fields = [("grant_type", "refresh_token"), ("refresh_token", &self.refresh)];
        assistant.post("/api/oauth/token").form(&fields)
    }
}
