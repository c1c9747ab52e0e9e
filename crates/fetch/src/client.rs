//! Requests under limits of time and size.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use reqwest::header::{ACCEPT, CONTENT_TYPE, HeaderMap, LOCATION};
use reqwest::{Certificate, Client, ClientBuilder, Method, Response, StatusCode};
use url::Url;

use crate::guard::{PublicResolver, check_literal};
use crate::{Error, Exception, Result};

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub exceptions: Vec<Exception>,
    /// Certificates to trust besides the system's, as PEM.
    pub extra_ca: Vec<u8>,
    /// For the command line, where the user may reach whatever their machine can.
    pub unguarded: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Counted after decompression.
    pub bytes: u64,
    /// For everything, redirects included.
    pub time: Duration,
    pub redirects: u32,
}

impl Limits {
    pub const DOCUMENT: Self =
        Self { bytes: 100 << 20, time: Duration::from_secs(60), redirects: 8 };
}

/// An answer, read to its end.
#[derive(Debug)]
pub struct Fetched {
    /// After any redirects.
    pub url: Url,
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub bytes: Vec<u8>,
}

impl Fetched {
    /// In lower case and without parameters.
    pub fn media_type(&self) -> String {
        self.content_type().split(';').next().unwrap_or_default().trim().to_ascii_lowercase()
    }

    pub fn content_type(&self) -> &str {
        self.headers.get(CONTENT_TYPE).and_then(|value| value.to_str().ok()).unwrap_or_default()
    }
}

/// Clones share their connections.
#[derive(Clone, Debug)]
pub struct Fetcher(Arc<Clients>);

/// Each is built on first use, since loading the system's certificates would slow every start.
#[derive(Debug)]
struct Clients {
    options: Options,
    certificates: Vec<Certificate>,
    public: OnceLock<Client>,
    excepted: OnceLock<Client>,
}

/// The start of every client in this program: reqwest is built with no cryptography of its own.
pub fn client_builder() -> ClientBuilder {
    #[expect(deprecated, reason = "the other provider needs cmake to build")]
    let _installed_before = rustls::crypto::ring::default_provider().install_default();
    Client::builder().user_agent(concat!("Textport/", env!("CARGO_PKG_VERSION")))
}

impl Fetcher {
    pub fn new(options: Options) -> Result<Self> {
        let certificates = Certificate::from_pem_bundle(&options.extra_ca).unwrap_or_default();
        if certificates.is_empty() && !options.extra_ca.is_empty() {
            return Err(Error::SetUp("the extra CA file holds no PEM certificate".into()));
        }
        Ok(Self(Arc::new(Clients {
            options,
            certificates,
            public: OnceLock::new(),
            excepted: OnceLock::new(),
        })))
    }

    pub async fn get(&self, url: &Url, accept: &str, limits: Limits) -> Result<Fetched> {
        self.get_within(url, accept, limits, |_| true).await
    }

    /// As `get`, following only the redirects that `may_follow` accepts.
    pub async fn get_within(
        &self,
        url: &Url,
        accept: &str,
        limits: Limits,
        may_follow: impl Fn(&Url) -> bool,
    ) -> Result<Fetched> {
        let fetch = async {
            let mut url = url.clone();
            for _ in 0..=limits.redirects {
                let request = self.client_for(&url)?.get(url.clone()).header(ACCEPT, accept);
                let response = request.send().await.map_err(|error| explain(&url, &error))?;
                match redirect_target(&response) {
                    None => {
                        check_status(&response)?;
                        return read_body(response, limits.bytes).await;
                    }
                    Some(_) if limits.redirects == 0 => return Err(Error::Redirect),
                    Some(next) if may_follow(&next) => url = next,
                    Some(next) => {
                        return Err(Error::RedirectRefused(
                            next.join("/").map_err(|_| Error::Address)?,
                        ));
                    }
                }
            }
            Err(Error::TooManyRedirects(limits.redirects))
        };
        tokio::time::timeout(limits.time, fetch).await.map_err(|_| Error::TooSlow(limits.time))?
    }

    /// One request and its answer, whatever the status. Follows no redirect.
    pub async fn exchange(
        &self,
        method: Method,
        url: &Url,
        headers: HeaderMap,
        body: Vec<u8>,
        limits: Limits,
    ) -> Result<Fetched> {
        let request =
            self.client_for(url)?.request(method, url.clone()).headers(headers).body(body);
        let fetch = async {
            let response = request.send().await.map_err(|error| explain(url, &error))?;
            read_body(response, limits.bytes).await
        };
        tokio::time::timeout(limits.time, fetch).await.map_err(|_| Error::TooSlow(limits.time))?
    }

    /// Follows no redirect, and leaves the answer's body unread.
    pub async fn post(
        &self,
        url: &Url,
        headers: &[(&str, &str)],
        body: Vec<u8>,
        time: Duration,
    ) -> Result<()> {
        let request = self.client_for(url)?.post(url.clone()).body(body);
        let request =
            headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let response =
            tokio::time::timeout(time, request.send()).await.map_err(|_| Error::TooSlow(time))?;
        check_status(&response.map_err(|error| explain(url, &error))?)
    }

    /// Refuses what can be told from the address alone, with no look-up.
    pub fn check(&self, url: &Url) -> Result<()> {
        if !matches!(url.scheme(), "http" | "https")
            || !url.username().is_empty()
            || url.password().is_some()
        {
            return Err(Error::Address);
        }
        if self.is_excepted(url) { Ok(()) } else { check_literal(url) }
    }

    fn is_excepted(&self, url: &Url) -> bool {
        self.0.options.unguarded
            || self.0.options.exceptions.iter().any(|exception| exception.covers(url))
    }

    fn client_for(&self, url: &Url) -> Result<&Client> {
        self.check(url)?;
        let excepted = self.is_excepted(url);
        let slot = if excepted { &self.0.excepted } else { &self.0.public };
        if let Some(client) = slot.get() {
            return Ok(client);
        }
        let mut builder = client_builder()
            .redirect(reqwest::redirect::Policy::none())
            .tls_certs_merge(self.0.certificates.clone());
        if !self.0.options.unguarded {
            // A proxy would resolve names itself, out of the guard's sight.
            builder = builder.no_proxy();
        }
        if !excepted {
            builder = builder.dns_resolver(PublicResolver);
        }
        let client =
            builder.build().map_err(|error| Error::SetUp(root_cause(&error).to_string()))?;
        Ok(slot.get_or_init(|| client))
    }
}

fn redirect_target(response: &Response) -> Option<Url> {
    let location =
        response.headers().get(LOCATION).filter(|_| response.status().is_redirection())?;
    response.url().join(&String::from_utf8_lossy(location.as_bytes())).ok()
}

fn check_status(response: &Response) -> Result<()> {
    if response.status().is_success() {
        Ok(())
    } else {
        Err(Error::Status(response.status().as_u16()))
    }
}

async fn read_body(mut response: Response, limit: u64) -> Result<Fetched> {
    if response.content_length().is_some_and(|length| length > limit) {
        return Err(Error::TooLarge(limit));
    }
    let url = response.url().clone();
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(|error| explain(&url, &error))? {
        if (bytes.len() + chunk.len()) as u64 > limit {
            return Err(Error::TooLarge(limit));
        }
        bytes.extend_from_slice(&chunk);
    }
    let headers = std::mem::take(response.headers_mut());
    Ok(Fetched { url, status: response.status(), headers, bytes })
}

fn root_cause<'a>(
    error: &'a (dyn std::error::Error + 'static),
) -> &'a (dyn std::error::Error + 'static) {
    std::iter::successors(Some(error), |error| error.source()).last().unwrap_or(error)
}

/// An I/O error's `source` skips the error that it wraps.
fn is_tls(error: &(dyn std::error::Error + 'static)) -> bool {
    let wrapped = error.downcast_ref::<std::io::Error>().and_then(std::io::Error::get_ref);
    error.is::<rustls::Error>() || wrapped.is_some_and(|wrapped| is_tls(wrapped))
}

fn explain(url: &Url, error: &reqwest::Error) -> Error {
    let host = url.host_str().unwrap_or_default().to_owned();
    match root_cause(error) {
        cause if cause.is::<Error>() => Error::NotPublic(host),
        cause if is_tls(cause) => Error::Tls { host, cause: cause.to_string() },
        cause if cause.is::<reqwest::Error>() => {
            Error::Unreachable { host, cause: "the request failed".into() }
        }
        cause => Error::Unreachable { host, cause: cause.to_string() },
    }
}
