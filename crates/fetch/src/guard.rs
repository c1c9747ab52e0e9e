//! Which addresses may be dialled.

use std::net::{IpAddr, SocketAddr};
use std::sync::LazyLock;

use http_acl::HttpAcl;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use url::{Host, Url};

use crate::Error;

/// Whether the whole internet can route to `address`, so that it is none of the operator's own.
pub fn is_public(address: IpAddr) -> bool {
    static RULES: LazyLock<HttpAcl> =
        LazyLock::new(|| HttpAcl::builder().ip_acl_default(true).build());
    let mapped = address != address.to_canonical();
    !mapped && !address.is_multicast() && RULES.is_ip_allowed(&address).is_allowed()
}

/// One `HOST:PORT` that the operator allows although it is not public.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exception {
    host: Host,
    port: u16,
}

impl Exception {
    pub fn covers(&self, url: &Url) -> bool {
        url.host().is_some_and(|host| host == self.host)
            && url.port_or_known_default() == Some(self.port)
    }
}

impl std::str::FromStr for Exception {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = |(host, port): (&str, &str)| {
            Some(Self { host: Host::parse(host).ok()?, port: port.parse().ok()? })
        };
        text.rsplit_once(':').and_then(parse).ok_or("expected HOST:PORT")
    }
}

/// An address written as a number never reaches the resolver, so it is checked here.
pub fn check_literal(url: &Url) -> Result<(), Error> {
    let address = match url.host() {
        Some(Host::Ipv4(address)) => IpAddr::from(address),
        Some(Host::Ipv6(address)) => IpAddr::from(address),
        _ => return Ok(()),
    };
    if is_public(address) { Ok(()) } else { Err(Error::NotPublic(address.to_string())) }
}

/// Checks inside name resolution, so that the address that was checked is the one that is dialled.
pub struct PublicResolver;

impl Resolve for PublicResolver {
    fn resolve(&self, name: Name) -> Resolving {
        Box::pin(async move {
            let found = tokio::net::lookup_host((name.as_str(), 0)).await?;
            let public: Vec<SocketAddr> = found.filter(|address| is_public(address.ip())).collect();
            if public.is_empty() {
                return Err(Error::NotPublic(name.as_str().into()).into());
            }
            Ok(Box::new(public.into_iter()) as Addrs)
        })
    }
}
