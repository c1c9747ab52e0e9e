//! The requests that an assistant makes, in its order. None of them changes anything on the server.

use std::time::Duration;

use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header};
use serde_json::{Value, json};
use tp_access::oauth::{RESOURCE_PATH, resource};
use tp_fetch::{Fetched, Fetcher, Limits};
use url::Url;

use super::echo::{self, Echo};
use super::{Finding, MARK, Step, reach};
use crate::mcp::ICONS;
use crate::oauth::{RESOURCE_METADATA, SERVER_METADATA, TOKEN};

const LIMITS: Limits = Limits { bytes: 2 << 20, time: Duration::from_secs(10), redirects: 0 };

/// A finding for each step, up to the first that cannot be passed.
pub async fn examine(fetcher: &Fetcher, address: &str) -> Vec<Finding> {
    let mut findings = Vec::new();
    if let Err(last) = walk(fetcher, address, &mut findings).await {
        findings.push(last);
    }
    findings
}

async fn walk(fetcher: &Fetcher, typed: &str, findings: &mut Vec<Finding>) -> Result<(), Finding> {
    let url = reach::parse(typed)?;
    findings.push(reach::address(&url).await?);
    let site = Site { fetcher, origin: url.origin().ascii_serialization(), url };
    let echo = site.send(Method::GET, echo::PATH, None, Vec::new()).await;
    if matches!(echo, Ok(_) | Err(tp_fetch::Error::Tls { .. })) {
        findings.push(reach::port(&site.url));
    }
    let echo = echo.map_err(|error| reach::failure(&site.url, error))?;
    findings.push(reach::tls(&site.url));
    findings.push(site.proxy(&echo)?);
    findings.push(site.challenge().await?);
    findings.push(site.discovery().await?);
    findings.push(site.icons().await);
    Ok(())
}

/// Every request goes to this one origin, whatever its answers name.
struct Site<'a> {
    fetcher: &'a Fetcher,
    url: Url,
    origin: String,
}

impl Site<'_> {
    fn proxy(&self, answer: &Fetched) -> Result<Finding, Finding> {
        let step = Step::Proxy;
        if answer.status == StatusCode::MISDIRECTED_REQUEST {
            return Err(step.failed("unknown-host").about(&self.origin));
        }
        let echo: Echo = serde_json::from_slice(&answer.bytes)
            .map_err(|_| intercepted(step, answer, "not-textport"))?;
        if echo.origin != self.origin {
            let same_host =
                Url::parse(&echo.origin).is_ok_and(|seen| seen.host() == self.url.host());
            let code = if same_host { "other-scheme-or-port" } else { "host-rewritten" };
            return Err(step.failed(code).about(echo.origin));
        }
        Ok(match (echo.forwarded, echo.proxy_trusted) {
            (true, true) => step.passed("trusted-proxy"),
            (true, false) => step.warning("untrusted-proxy"),
            // Textport speaks no TLS itself, so there is a proxy.
            _ if self.url.scheme() == "https" => step.warning("not-forwarded"),
            _ => step.passed("direct"),
        })
    }

    async fn challenge(&self) -> Result<Finding, Finding> {
        let step = Step::Challenge;
        let answer = self.post(step, RESOURCE_PATH, None).await?;
        if answer.status != StatusCode::UNAUTHORIZED {
            return Err(intercepted(step, &answer, "no-401"));
        }
        let metadata = format!("resource_metadata=\"{}{RESOURCE_METADATA}", self.origin);
        if !text(&answer, header::WWW_AUTHENTICATE).contains(&metadata) {
            return Err(intercepted(step, &answer, "challenge-lost"));
        }
        // Only a token that arrives is called invalid.
        let answer = self.post(step, RESOURCE_PATH, Some("Bearer doctor")).await?;
        if !text(&answer, header::WWW_AUTHENTICATE).contains("invalid_token") {
            return Err(intercepted(step, &answer, "token-lost"));
        }
        Ok(step.passed("challenge"))
    }

    async fn discovery(&self) -> Result<Finding, Finding> {
        let step = Step::Discovery;
        let documents = [
            (format!("{RESOURCE_METADATA}{RESOURCE_PATH}"), "resource", resource(&self.origin)),
            (SERVER_METADATA.to_owned(), "issuer", self.origin.clone()),
        ];
        for (path, field, expected) in documents {
            let answer = self.send(Method::GET, &path, None, Vec::new()).await;
            let answer = answer.map_err(|error| step.failed("no-answer").about(error))?;
            match json(&answer)[field].as_str() {
                None => return Err(intercepted(step, &answer, "metadata-lost")),
                Some(named) if named != expected => {
                    return Err(step.failed("metadata-differs").about(named));
                }
                Some(_) => {}
            }
        }
        let answer = self.post(step, TOKEN, None).await?;
        if json(&answer)["error"] != "invalid_request" {
            return Err(intercepted(step, &answer, "oauth-lost"));
        }
        Ok(step.passed("discovery"))
    }

    async fn icons(&self) -> Finding {
        for name in ICONS.map(|(name, ..)| name).into_iter().chain(["favicon.ico"]) {
            let path = format!("/{name}");
            let answer = self.send(Method::GET, &path, None, Vec::new()).await;
            if !answer.is_ok_and(|icon| {
                icon.status == StatusCode::OK && icon.media_type().starts_with("image/")
            }) {
                return Step::Icons.warning("icon-lost").about(path);
            }
        }
        Step::Icons.passed("icons")
    }

    async fn post(
        &self,
        step: Step,
        path: &str,
        token: Option<&'static str>,
    ) -> Result<Fetched, Finding> {
        let body = json!({ "jsonrpc": "2.0", "id": 1, "method": "initialize" }).to_string();
        let answer = self.send(Method::POST, path, token, body.into_bytes()).await;
        answer.map_err(|error| step.failed("no-answer").about(error))
    }

    async fn send(
        &self,
        method: Method,
        path: &str,
        token: Option<&'static str>,
        body: Vec<u8>,
    ) -> tp_fetch::Result<Fetched> {
        let url = self.url.join(path).map_err(|_| tp_fetch::Error::Address)?;
        let headers = [
            (HeaderName::from_static(MARK), Some("1")),
            (header::CONTENT_TYPE, (!body.is_empty()).then_some("application/json")),
            (header::AUTHORIZATION, token),
        ];
        let headers: HeaderMap = headers
            .into_iter()
            .filter_map(|(name, value)| Some((name, HeaderValue::from_static(value?))))
            .collect();
        self.fetcher.exchange(method, &url, headers, body, LIMITS).await
    }
}

/// Names what answered in Textport's place, if that can be told.
fn intercepted(step: Step, answer: &Fetched, otherwise: &'static str) -> Finding {
    let asks_for_password =
        text(answer, header::WWW_AUTHENTICATE).to_lowercase().starts_with("basic");
    let code = match answer.status.as_u16() {
        300..=399 => {
            let location = text(answer, header::LOCATION);
            return step.failed("redirected").about(location.split('?').next().unwrap_or_default());
        }
        401 if asks_for_password => "proxy-password",
        403 | 429 => "blocked",
        502..=504 => "gateway",
        _ => otherwise,
    };
    step.failed(code).about(format!("{} → {}", answer.url.path(), answer.status.as_u16()))
}

fn text(answer: &Fetched, name: HeaderName) -> &str {
    answer.headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

fn json(answer: &Fetched) -> Value {
    serde_json::from_slice(&answer.bytes).unwrap_or_default()
}
