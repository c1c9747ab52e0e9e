//! Which of the server's addresses a request came to, and from where.
//!
//! Addresses in answers are built from the request, so its host must be one that the operator named.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;
use std::sync::{Arc, Mutex, PoisonError};

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use tp_fetch::is_loopback;
use url::{Position, Url};

use crate::{Config, Refusal};

static FORWARDED_FOR: HeaderName = HeaderName::from_static("x-forwarded-for");
static FORWARDED_HOST: HeaderName = HeaderName::from_static("x-forwarded-host");

/// A scheme, host and port at which the server is reached. A leading `*.` stands for any one label.
#[derive(Clone, Debug)]
pub struct PublicUrl {
    url: Url,
    wildcard: bool,
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (scheme, rest) = text.trim().split_once("://").unwrap_or(("https", text.trim()));
        let below = rest.strip_prefix("*.");
        Url::parse(&format!("{scheme}://{}", below.unwrap_or(rest)))
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https") && is_bare(url) && !url.as_str().contains('*'))
            .map(|url| Self { url, wildcard: below.is_some() })
            .ok_or("expected an address without a path, such as https://docs.example.com or https://*.example.com")
    }
}

impl PublicUrl {
    /// The origin that this setting names, unless it has a wildcard.
    pub fn origin(&self) -> Option<Origin> {
        (!self.wildcard).then(|| Origin::of(&self.url))
    }

    fn origin_for(&self, host: &str) -> Option<Origin> {
        let known = self.url.host_str()?;
        if !self.wildcard {
            return self.origin().filter(|_| host == known);
        }
        let label = host.strip_suffix(known)?.strip_suffix('.')?;
        if label.is_empty()
            || !label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
        {
            return None;
        }
        let mut url = self.url.clone();
        url.set_host(Some(host)).ok()?;
        Some(Origin::of(&url))
    }
}

fn is_bare(url: &Url) -> bool {
    url[Position::BeforeUsername..Position::BeforeHost].is_empty()
        && &url[Position::BeforePath..] == "/"
}

/// The server's own address for this request, such as `https://docs.example.com`. It is also the OAuth issuer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    text: Arc<str>,
    is_loopback: bool,
}

impl Origin {
    /// `url` must be bare.
    fn of(url: &Url) -> Self {
        Self { text: url[..Position::BeforePath].into(), is_loopback: is_loopback(url) }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn is_https(&self) -> bool {
        self.text.starts_with("https:")
    }

    pub fn is_loopback(&self) -> bool {
        self.is_loopback
    }

    fn resolve(config: &Config, authority: &str, peer_is_local: bool) -> Option<Self> {
        let asked = Url::parse(&format!("http://{authority}")).ok().filter(is_bare)?;
        let host = asked.host_str()?;
        let configured = config.public_urls.iter();
        let mut same_port = configured.clone().filter(|public| public.url.port() == asked.port());
        if let Some(origin) = same_port.find_map(|public| public.origin_for(host)) {
            return Some(origin);
        }
        // A public server still answers on loopback, but only to programs on its own machine.
        if is_loopback(&asked) && (config.public_urls.is_empty() || peer_is_local) {
            return Some(Self::of(&asked));
        }
        configured.into_iter().find_map(|public| public.origin_for(host))
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

/// Remembers the last answer, since nearly every request names the same host and parsing it is slow.
#[derive(Default)]
pub(crate) struct Hosts(Mutex<Option<(String, bool, Origin)>>);

impl Hosts {
    /// Refuses a host that the operator did not name.
    pub fn origin(
        &self,
        config: &Config,
        headers: &HeaderMap,
        peer: IpAddr,
    ) -> Result<Origin, Refusal> {
        let forwarded =
            listed(headers, &FORWARDED_HOST).next_back().filter(|_| config.trusts(peer));
        let authority =
            forwarded.or_else(|| headers.get(header::HOST)?.to_str().ok()).unwrap_or_default();
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((named, peer_was_local, origin)) = &*last
            && (named.as_str(), *peer_was_local) == (authority, peer.is_loopback())
        {
            return Ok(origin.clone());
        }
        let origin = Origin::resolve(config, authority, peer.is_loopback()).ok_or_else(|| {
            let message = format!(
                "This server was not told about the host \"{authority}\". \
                 Name its public address with --public-url or TP_PUBLIC_URL."
            );
            Refusal::new(StatusCode::MISDIRECTED_REQUEST, "unknown_host", message)
        })?;
        *last = Some((authority.into(), peer.is_loopback(), origin.clone()));
        Ok(origin)
    }
}

/// The address of whoever made the request, seen through trusted proxies.
#[derive(Clone, Copy, Debug)]
pub struct ClientAddress(pub IpAddr);

impl ClientAddress {
    /// Each proxy appends its peer, so the list is true from the right up to the first stranger.
    pub(crate) fn resolve(config: &Config, headers: &HeaderMap, peer: IpAddr) -> Self {
        let mut client = peer;
        for hop in listed(headers, &FORWARDED_FOR).rev() {
            match hop
                .parse::<IpAddr>()
                .or_else(|_| hop.parse().map(|socket: SocketAddr| socket.ip()))
            {
                Ok(address) if config.trusts(client) => client = address.to_canonical(),
                _ => break,
            }
        }
        Self(client)
    }
}

fn listed<'a>(
    headers: &'a HeaderMap,
    name: &HeaderName,
) -> impl DoubleEndedIterator<Item = &'a str> + use<'a> {
    headers
        .get_all(name)
        .into_iter()
        .flat_map(|value| value.to_str().unwrap_or_default().split(','))
        .map(str::trim)
}

fn located<T: Clone + Send + Sync + 'static>(parts: &Parts) -> Result<T, Refusal> {
    parts
        .extensions
        .get()
        .cloned()
        .ok_or_else(|| Refusal::internal("the route is outside the origin check"))
}

impl<S: Sync> FromRequestParts<S> for Origin {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        located(parts)
    }
}

impl<S: Sync> FromRequestParts<S> for ClientAddress {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        located(parts)
    }
}
