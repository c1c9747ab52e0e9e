//! Finds the pictures that a document names but does not hold.

use std::path::Path;

use percent_encoding::percent_decode_str;
use tp_fetch::{Limits, Url};
use tp_tree::{Asset, Assets, NoteKind, Receipt};

use super::source::{fetcher, web_address};

/// Reads the `targets` that are files at or from `folder`. Only pictures, so a document cannot pull in other files.
pub fn local(targets: &[String], folder: &Path) -> Assets {
    let read = |target: &str| {
        let decoded = percent_decode_str(target.split(['?', '#']).next()?).decode_utf8_lossy();
        let by_address = Url::parse(target).ok().and_then(|url| url.to_file_path().ok());
        let path = by_address
            .into_iter()
            .chain([folder.join(target), folder.join(&*decoded)])
            .find(|path| path.is_file())?;
        picture(std::fs::read(path).ok()?)
    };
    // Two leading slashes name another host, which Windows would call.
    let on_this_machine =
        |target: &&String| !target.starts_with("//") && !target.starts_with(r"\\");
    targets
        .iter()
        .filter(on_this_machine)
        .filter_map(|target| Some((target.clone(), read(target)?)))
        .collect()
}

/// Downloads the `targets` that are web addresses, by themselves or from `base`.
pub fn remote(
    targets: &[String],
    base: Option<&str>,
    receipt: &mut Receipt,
) -> anyhow::Result<Assets> {
    let (runtime, fetcher) = (crate::runtime()?, fetcher()?);
    let base = base.and_then(web_address);
    let mut assets = Assets::default();
    for target in targets {
        let Some(url) = web_address(target).or_else(|| base.as_ref()?.join(target).ok()) else {
            continue;
        };
        let fetched = runtime.block_on(fetcher.get(&url, "image/*", Limits::DOCUMENT));
        match fetched.ok().and_then(|fetched| picture(fetched.bytes)) {
            Some(asset) => drop(assets.insert(target.clone(), asset)),
            None => receipt.note(NoteKind::Approximated, "pictures that could not be fetched", url),
        }
    }
    Ok(assets)
}

fn picture(bytes: Vec<u8>) -> Option<Asset> {
    Some(Asset::from(bytes)).filter(|asset| asset.media_type().starts_with("image/"))
}
