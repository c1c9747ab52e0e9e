//! Where a browser may be sent with a code.

use tp_fetch::is_loopback;
use url::Url;

use crate::text::is_invisible;

const LONGEST_ADDRESS: usize = 2000;

/// Schemes that the browser handles by itself, where no app could be waiting for a code.
const BROWSER_SCHEMES: [&str; 12] = [
    "about",
    "blob",
    "chrome",
    "data",
    "file",
    "filesystem",
    "ftp",
    "javascript",
    "vbscript",
    "view-source",
    "ws",
    "wss",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RedirectKind {
    /// An HTTPS site.
    Web,
    /// A program listening on the user's own computer.
    Loopback,
    /// An installed app's scheme, such as `cursor://`.
    App,
}

/// A redirect address of a kind that we allow.
#[derive(Clone, Debug)]
pub struct Redirect {
    url: Url,
    kind: RedirectKind,
}

impl Redirect {
    pub fn parse(address: &str) -> Option<Self> {
        if address.len() > LONGEST_ADDRESS || address.chars().any(is_invisible) {
            return None;
        }
        let url = Url::parse(address).ok()?;
        if url.fragment().is_some() || !url.username().is_empty() || url.password().is_some() {
            return None;
        }
        let kind = match url.scheme() {
            "http" | "https" if is_loopback(&url) => RedirectKind::Loopback,
            "https" => RedirectKind::Web,
            "http" => return None,
            scheme if BROWSER_SCHEMES.contains(&scheme) => return None,
            _ => RedirectKind::App,
        };
        Some(Self { url, kind })
    }

    /// Exact matching, except that a program on loopback may listen on any port (RFC 8252, 7.3).
    pub(super) fn matching(asked: &str, registered: &str) -> Option<Self> {
        let (redirect, known) = (Self::parse(asked)?, Self::parse(registered)?);
        let same = match known.kind {
            RedirectKind::Loopback => redirect.without_port() == known.without_port(),
            _ if known.url.path() == "/" && known.url.query().is_none() => {
                asked.strip_suffix('/').unwrap_or(asked)
                    == registered.strip_suffix('/').unwrap_or(registered)
            }
            _ => asked == registered,
        };
        same.then_some(redirect)
    }

    fn without_port(&self) -> Url {
        let mut url = self.url.clone();
        // Fails only for addresses that have no host, and so no port.
        let _ = url.set_port(None);
        url
    }

    pub fn kind(&self) -> RedirectKind {
        self.kind
    }

    pub fn as_str(&self) -> &str {
        self.url.as_str()
    }

    /// The part of the address that tells a person who receives the code: the host, or an app's scheme.
    pub fn receiver(&self) -> String {
        match self.kind {
            RedirectKind::App => format!("{}://", self.url.scheme()),
            _ => self.url.host_str().unwrap_or_default().to_owned(),
        }
    }

    /// The address as a Content Security Policy source, as far as that grammar can say it. It has no queries and
    /// no IPv6 literals, and a `;`, `,` or `*` would change the policy.
    pub fn policy_source(&self) -> Option<String> {
        if self.kind == RedirectKind::App {
            return Some(format!("{}:", self.url.scheme()));
        }
        let only = |text: &str, marks: &str| {
            text.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c))
        };
        let path = Some(self.url.path()).filter(|path| only(path, "/.-_~")).unwrap_or_default();
        only(self.url.host_str()?, ".-")
            .then(|| format!("{}{path}", self.url.origin().ascii_serialization()))
    }

    /// The address with an answer added, along with the client's `state` and our `iss` (RFC 9207).
    pub(super) fn answer(
        &self,
        fields: &[(&str, &str)],
        state: Option<&str>,
        issuer: &str,
    ) -> WayBack {
        let mut url = self.url.clone();
        url.query_pairs_mut()
            .extend_pairs(fields)
            .extend_pairs(state.map(|state| ("state", state)))
            .append_pair("iss", issuer);
        WayBack { address: url.into(), to: self.clone() }
    }
}

/// The address that takes a browser back to the client with our answer.
pub struct WayBack {
    pub address: String,
    pub to: Redirect,
}
