//! What an address says by itself, with no look-up.

use percent_encoding::percent_decode_str;
use url::{Host, Url};

/// An http or https address as people type it. Without a scheme it is HTTPS, unless it names this computer.
pub fn typed_address(typed: &str) -> Option<Url> {
    let typed = typed.trim();
    let with = |scheme| Url::parse(&format!("{scheme}://{typed}")).ok();
    match typed.contains("://") {
        true => Url::parse(typed).ok().filter(|url| matches!(url.scheme(), "http" | "https")),
        false => with("http").filter(is_loopback).or_else(|| with("https")),
    }
}

/// Whether the address names this computer by one of the three names that OAuth allows for it.
pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address == std::net::Ipv4Addr::LOCALHOST,
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

/// The last part of the path, or else the host.
pub fn file_name(url: &Url) -> String {
    let last = url.path().rsplit('/').find(|part| !part.is_empty()).or(url.host_str());
    percent_decode_str(last.unwrap_or_default()).decode_utf8_lossy().replace(['/', '\\', '\0'], "-")
}
