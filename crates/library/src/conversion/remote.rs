//! Fetches documents and pictures from the addresses that a caller may reach.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use futures_util::{StreamExt, stream};
use tp_access::Caller;
use tp_fetch::{Fetched, Limits};
use tp_tree::{Asset, NoteKind};
use url::Url;

use crate::assistants::Hosts;
use crate::text::{picture_targets, replace_targets};
use crate::{Content, Library, Result};

const ANY_DOCUMENT: &str = "text/markdown, text/html;q=0.9, */*;q=0.8";
const MAX_ADDRESS_BYTES: usize = 8192;
const PICTURE: Limits = Limits { bytes: 20 << 20, time: Duration::from_secs(15), redirects: 4 };
const MAX_PICTURES: usize = 200;
const MAX_PICTURE_BYTES: usize = 100 << 20;
const PICTURES_AT_ONCE: usize = 6;
const TIME_FOR_PICTURES: Duration = Duration::from_secs(60);

impl Library {
    /// Fetches a file under the rules for the caller: for an assistant, a new host needs the owner's approval.
    pub(super) async fn fetch(&self, caller: &Caller, address: &str) -> Result<Fetched> {
        let url = Url::parse(address.trim()).ok().filter(|_| address.len() <= MAX_ADDRESS_BYTES);
        let url = url.ok_or(tp_fetch::Error::Address)?;
        self.fetcher.check(&url)?;
        let hosts = self.hosts_for(caller).await?;
        let mut reaching = url.clone();
        if hosts.allow(&url) {
            match self
                .fetcher
                .get_within(&url, ANY_DOCUMENT, Limits::DOCUMENT, |next| hosts.allow(next))
                .await
            {
                Err(tp_fetch::Error::RedirectRefused(next)) => reaching = next,
                outcome => return Ok(outcome?),
            }
        }
        self.spend_approval(caller, &url, &reaching).await?;
        // The owner has seen the whole address, so it carries nothing that a redirect could pass on.
        Ok(self.fetcher.get(&url, ANY_DOCUMENT, Limits::DOCUMENT).await?)
    }

    /// A picture that cannot be had keeps its address, and the receipt says so.
    pub async fn fetch_pictures(&self, caller: &Caller, content: &mut Content) -> Result<()> {
        let hosts = self.hosts_for(caller).await?;
        let addresses = remote_pictures(&content.markdown);
        let downloads: Vec<_> = addresses
            .iter()
            .take(MAX_PICTURES)
            .map(|address| self.fetch_picture(address, &hosts))
            .collect();
        let downloads = stream::iter(downloads).buffer_unordered(PICTURES_AT_ONCE);
        let mut downloads =
            std::pin::pin!(downloads.take_until(tokio::time::sleep(TIME_FOR_PICTURES)));
        let (mut stored, mut bytes) = (HashMap::new(), 0);
        while bytes < MAX_PICTURE_BYTES
            && let Some(download) = downloads.next().await
        {
            if let Some((address, picture)) = download {
                bytes += picture.len();
                stored.insert(address, content.pictures.add(picture).to_string());
            }
        }
        for address in addresses.iter().filter(|address| !stored.contains_key(address.as_str())) {
            let Ok(url) = Url::parse(address) else { continue };
            let what = match hosts.allow(&url) {
                true => "pictures that could not be fetched, left as addresses",
                false => "pictures from hosts that the owner has not allowed, left as addresses",
            };
            content.receipt.note(NoteKind::Approximated, what, url.host_str().unwrap_or_default());
        }
        content.markdown =
            replace_targets(&content.markdown, |target| stored.get(target).cloned()).into_owned();
        Ok(())
    }

    async fn fetch_picture<'a>(
        &self,
        address: &'a str,
        hosts: &Hosts,
    ) -> Option<(&'a str, Vec<u8>)> {
        let url = Url::parse(&address.replace("&amp;", "&")).ok().filter(|url| hosts.allow(url))?;
        let fetched = self
            .fetcher
            .get_within(&url, "image/png, image/jpeg, image/*;q=0.8", PICTURE, |next| {
                hosts.allow(next)
            })
            .await;
        let asset = Asset::from(fetched.ok()?.bytes);
        asset.is_viewable().then_some((address, asset.bytes))
    }
}

impl Content {
    /// How many of its pictures are on other sites.
    pub fn remote_pictures(&self) -> usize {
        remote_pictures(&self.markdown).len()
    }
}

fn remote_pictures(markdown: &str) -> BTreeSet<String> {
    let is_remote = |target: &&str| target.starts_with("https://") || target.starts_with("http://");
    picture_targets(markdown)
        .into_iter()
        .map(|range| &markdown[range])
        .filter(is_remote)
        .map(String::from)
        .collect()
}
