use std::net::IpAddr;
use std::str::FromStr;
use std::time::Duration;

use ipnet::IpNet;

use crate::Entry;
use crate::origin::PublicUrl;
use crate::web::ManualFile;

/// What the operator decides about the server.
#[derive(Clone, Debug)]
pub struct Config {
    /// The addresses at which the server may be reached, besides loopback.
    pub public_urls: Vec<PublicUrl>,
    /// The peers whose forwarding headers are believed.
    pub trusted_proxies: Vec<Network>,
    pub limits: Limits,
    /// Requests a minute for each credential. Zero means no limit.
    pub rate_limit: u32,
    /// Whether clients may identify themselves by a metadata document, which the server has to fetch.
    pub client_documents: bool,
    pub entry: Entry,
    /// Whether visitors may convert, without saving.
    pub open_converter: bool,
    /// What `/docs` shows.
    pub manual: &'static [ManualFile],
}

impl Config {
    pub const DEFAULT_RATE_LIMIT: u32 = 600;

    pub(crate) fn trusts(&self, peer: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|network| network.0.contains(&peer))
    }
}

impl Default for Config {
    fn default() -> Self {
        Self {
            public_urls: Vec::new(),
            trusted_proxies: Vec::new(),
            limits: Limits::default(),
            rate_limit: Self::DEFAULT_RATE_LIMIT,
            client_documents: true,
            entry: Entry::default(),
            open_converter: false,
            manual: &[],
        }
    }
}

/// How much of the server's time and memory its clients may take.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// How long a client may stay silent, or leave an answer unread.
    pub client_timeout: Duration,
    /// For the bodies of all requests in flight.
    pub upload_bytes: usize,
    /// How long the requests in flight get to finish when the server stops.
    pub shutdown_timeout: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            client_timeout: Duration::from_secs(30),
            upload_bytes: 1 << 30,
            shutdown_timeout: Duration::from_secs(130),
        }
    }
}

/// One IP address, or a range such as `10.0.0.0/8`.
#[derive(Clone, Debug)]
pub struct Network(IpNet);

impl FromStr for Network {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
        network.map(Self).map_err(|_| "expected an IP address, or a range such as 10.0.0.0/8")
    }
}
