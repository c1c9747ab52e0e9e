//! Requests to one server's `/api/v1`.

use std::time::Duration;

use anyhow::{Context as _, bail};
use reqwest::{Client, Method, RequestBuilder, Response, StatusCode, header, redirect};
use serde_json::Value;
use url::Url;

const MOST_TRIES: u32 = 5;
const LONGEST_PAUSE: u64 = 90;
const PAGE: usize = 200;

pub struct Api {
    client: Client,
    host: Url,
    key: String,
}

impl Api {
    pub fn new(host: Url, key: String) -> anyhow::Result<Self> {
        // A redirect would carry the key or a document to another address.
        let mut client = tp_fetch::client_builder()
            .redirect(redirect::Policy::none())
            .connect_timeout(Duration::from_secs(15));
        if host.scheme() == "http" {
            // Reading the system's certificates takes longer than a request to this machine.
            client = client.tls_certs_only([]);
        }
        Ok(Self { client: client.build()?, host, key })
    }

    /// Each of `path` is one segment, whatever characters it holds.
    pub fn request(&self, method: Method, path: &[&str]) -> RequestBuilder {
        let mut url = self.host.clone();
        if let Ok(mut segments) = url.path_segments_mut() {
            // The URL parser drops these, which would turn a call on one thing into a call on all.
            let kept =
                path.iter().map(|&one| if matches!(one, "" | "." | "..") { "-" } else { one });
            segments.clear().extend(["api", "v1"]).extend(kept);
        }
        self.client.request(method, url).bearer_auth(&self.key)
    }

    pub fn get(&self, path: &[&str]) -> RequestBuilder {
        self.request(Method::GET, path)
    }

    /// Waits and tries again while the server is busy, which is why it takes a way to make the request.
    pub async fn send_made(
        &self,
        make: impl Fn() -> anyhow::Result<RequestBuilder>,
    ) -> anyhow::Result<Response> {
        let response = self.answer(make).await?;
        self.accepted(response).await
    }

    /// `None` if there is no such thing.
    pub async fn find(&self, path: &[&str]) -> anyhow::Result<Option<Response>> {
        match self.answer(|| Ok(self.get(path))).await? {
            missing if missing.status() == StatusCode::NOT_FOUND => Ok(None),
            response => self.accepted(response).await.map(Some),
        }
    }

    async fn accepted(&self, response: Response) -> anyhow::Result<Response> {
        if response.status().is_success() {
            Ok(response)
        } else {
            bail!(self.refusal(response).await)
        }
    }

    async fn answer(
        &self,
        make: impl Fn() -> anyhow::Result<RequestBuilder>,
    ) -> anyhow::Result<Response> {
        let mut tries = 1;
        loop {
            let response = make()?.send().await.map_err(|cause| {
                let cause = anyhow::Error::from(cause.without_url());
                anyhow::anyhow!("cannot reach {}: {}", self.origin(), cause.root_cause())
            })?;
            let may_retry = !response.status().is_success() && tries < MOST_TRIES;
            let Some(pause) = pause(&response).filter(|_| may_retry) else { return Ok(response) };
            tokio::time::sleep(pause).await;
            tries += 1;
        }
    }

    pub async fn send(&self, request: RequestBuilder) -> anyhow::Result<Response> {
        self.send_made(|| request.try_clone().context("the request cannot be made; check the key"))
            .await
    }

    pub async fn json(&self, request: RequestBuilder) -> anyhow::Result<Value> {
        self.read(self.send(request).await?).await
    }

    pub async fn read(&self, response: Response) -> anyhow::Result<Value> {
        let answer = response.json().await;
        answer
            .with_context(|| format!("{} does not answer as a Textport server does", self.origin()))
    }

    /// The list called `field`, page after page, up to `most` entries.
    pub async fn all(
        &self,
        request: RequestBuilder,
        field: &str,
        most: Option<usize>,
    ) -> anyhow::Result<Vec<Value>> {
        let (most, mut entries, mut cursor) = (most.unwrap_or(usize::MAX), Vec::new(), None);
        while entries.len() < most {
            let limit = PAGE.min(most - entries.len()).to_string();
            let page = request.try_clone().context("the request cannot be made; check the key")?;
            let query = [("limit", Some(limit)), ("cursor", cursor)];
            let mut page = self.json(page.query(&query)).await?;
            if let Value::Array(more) = page[field].take() {
                entries.extend(more);
            }
            cursor = page["next"].as_str().map(String::from);
            if cursor.is_none() {
                break;
            }
        }
        Ok(entries)
    }

    pub fn origin(&self) -> String {
        self.host.origin().ascii_serialization()
    }

    async fn refusal(&self, response: Response) -> String {
        let status = response.status();
        let sentence = if let Some(target) = response.headers().get(header::LOCATION) {
            format!("the server has moved to {target:?}; give its address with --host")
        } else if status == StatusCode::UNAUTHORIZED {
            format!("{} does not accept this key; run `tp login`", self.origin())
        } else {
            let body: Value = response.json().await.unwrap_or_default();
            body["error"].as_str().unwrap_or("the server refused").to_owned()
        };
        format!("{sentence} (HTTP {})", status.as_u16())
    }
}

fn pause(response: &Response) -> Option<Duration> {
    let seconds = response.headers().get(header::RETRY_AFTER)?.to_str().ok()?.parse().ok()?;
    (seconds <= LONGEST_PAUSE).then(|| Duration::from_secs(seconds))
}
