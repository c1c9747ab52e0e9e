//! Client ID metadata documents: the client's id is the HTTPS address of its own description.

use std::time::Duration;

use tp_fetch::header::{CACHE_CONTROL, HeaderMap};
use tp_fetch::{Fetcher, Limits};
use url::Url;

use super::clients::Metadata;
use super::{Client, OAuthError};
use crate::days;

const LIMITS: Limits = Limits { bytes: 64 << 10, time: Duration::from_secs(5), redirects: 0 };
const LONGEST_ID: usize = 1000;
const DEFAULT_LIFE: Duration = Duration::from_hours(1);
const LONGEST_LIFE: Duration = days(1);

pub(super) enum Failure {
    /// The last good copy may stand in: some publishers turn away whole data centres.
    Unreachable(OAuthError),
    /// The publisher has withdrawn or changed the document, so no earlier copy counts.
    Invalid(OAuthError),
}

/// The id as an address, if it is a plain HTTPS one with a path.
pub(super) fn address(id: &str) -> Option<Url> {
    Url::parse(id).ok().filter(|url| {
        let plain =
            url.fragment().is_none() && url.username().is_empty() && url.password().is_none();
        url.scheme() == "https"
            && url.path() != "/"
            && plain
            && url.as_str() == id
            && id.len() <= LONGEST_ID
    })
}

/// The client, and for how long it may be cached.
pub(super) async fn fetch(
    fetcher: &Fetcher,
    id: &str,
    address: &Url,
) -> Result<(Client, Duration), Failure> {
    let fetched = fetcher.get(address, "application/json", LIMITS).await.map_err(|cause| {
        let error = OAuthError::InvalidClient(format!(
            "The client's metadata document could not be fetched. {cause}"
        ));
        match cause {
            tp_fetch::Error::Status(404 | 410) => Failure::Invalid(error),
            _ => Failure::Unreachable(error),
        }
    })?;
    let client = read(id, &fetched.bytes).map_err(Failure::Invalid)?;
    Ok((client, cache_life(&fetched.headers)))
}

fn read(id: &str, json: &[u8]) -> Result<Client, OAuthError> {
    let invalid =
        |fault| OAuthError::InvalidClient(format!("The client's metadata document {fault}."));
    let metadata: Metadata = serde_json::from_slice(json)
        .map_err(|_| invalid("is not a JSON description of a client"))?;
    if metadata.client_id.as_deref() != Some(id) {
        return Err(invalid("has a client_id other than its own address"));
    }
    if metadata.client_name.is_none() {
        return Err(invalid("has no client_name"));
    }
    Client::described(id.to_owned(), metadata)
}

fn cache_life(headers: &HeaderMap) -> Duration {
    let directives = headers
        .get_all(CACHE_CONTROL)
        .iter()
        .flat_map(|value| value.to_str().unwrap_or_default().split(','));
    let lives =
        directives.filter_map(|directive| match directive.trim().to_ascii_lowercase().as_str() {
            "no-store" | "no-cache" => Some(Duration::ZERO),
            other => other.strip_prefix("max-age=")?.parse().ok().map(Duration::from_secs),
        });
    lives.min().unwrap_or(DEFAULT_LIFE).min(LONGEST_LIFE)
}
