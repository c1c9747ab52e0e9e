//! The first steps: whether an assistant gets through to the address at all.

use std::net::IpAddr;

use tp_access::oauth::RESOURCE_PATH;
use tp_fetch::{Error, is_loopback, is_public, typed_address};
use url::{Host, Url};

use super::{Finding, Step};

const HTTPS_PORT: u16 = 443;

/// People type the connector's address or the site's, with or without a scheme.
pub fn parse(typed: &str) -> Result<Url, Finding> {
    let url = typed_address(typed)
        .filter(|url| url.username().is_empty() && url.password().is_none())
        .ok_or_else(|| Step::Address.failed("malformed"))?;
    match url.path().trim_end_matches('/') {
        "" | RESOURCE_PATH => Ok(url),
        path => Err(Step::Address.failed("wrong-path").about(path)),
    }
}

pub async fn address(url: &Url) -> Result<Finding, Finding> {
    let host = url.host_str().unwrap_or_default();
    let addresses: Vec<IpAddr> = match url.host() {
        _ if is_loopback(url) => return Ok(Step::Address.warning("loopback").about(host)),
        Some(Host::Ipv4(address)) => vec![address.into()],
        Some(Host::Ipv6(address)) => vec![address.into()],
        _ => match tokio::net::lookup_host((host, 0)).await {
            Ok(found) => found.map(|socket| socket.ip()).collect(),
            Err(_) => return Err(Step::Address.failed("unknown-name").about(host)),
        },
    };
    let finding = if addresses.into_iter().all(is_public) {
        Step::Address.passed("public")
    } else {
        Step::Address.warning("private")
    };
    Ok(finding.about(host))
}

/// For a port that accepted the connection.
pub fn port(url: &Url) -> Finding {
    let port = url.port_or_known_default().unwrap_or_default();
    let finding = if port == HTTPS_PORT || is_loopback(url) {
        Step::Port.passed("open")
    } else {
        Step::Port.warning("unusual-port")
    };
    finding.about(port)
}

/// For a request that was answered.
pub fn tls(url: &Url) -> Finding {
    match url.scheme() {
        "https" => Step::Tls.passed("certificate"),
        _ if is_loopback(url) => Step::Tls.passed("local-http"),
        _ => Step::Tls.warning("plain-http"),
    }
}

/// Why the first request got no answer.
pub fn failure(url: &Url, error: Error) -> Finding {
    match error {
        Error::NotPublic(_) => Step::Port.warning("guarded").about(url),
        Error::Tls { cause, .. } => Step::Tls.failed("bad-tls").about(cause),
        Error::Unreachable { cause, .. } => Step::Port.failed("closed").about(cause),
        Error::TooSlow(_) => Step::Port.failed("silent"),
        error => Step::Proxy.failed("no-answer").about(error),
    }
}
