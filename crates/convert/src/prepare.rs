//! Changes that a request asks for between reading and writing.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;
use tp_tree::{Assets, Document, Inline, NoteKind, Receipt, Text};
use url::Url;

use crate::{Images, Request, sharing};

/// How the tree now differs from the text that it was read from.
#[derive(Default)]
pub struct Changes {
    /// Links and pictures that lead elsewhere: each new target by the old one.
    pub targets: BTreeMap<Text, Text>,
    /// Whether something went that the text still says.
    pub has_removals: bool,
}

impl Changes {
    fn retarget(&mut self, target: &mut Text, new: Text) {
        if *target != new {
            self.targets.insert(std::mem::replace(target, new.clone()), new);
        }
    }
}

pub fn apply(document: &mut Document, request: &mut Request, receipt: &mut Receipt) -> Changes {
    let mut changes = Changes::default();
    if request.write.for_sharing {
        sharing::remove_unshown(document, receipt);
        // The source may also hold comments that no rendering shows.
        changes.has_removals = true;
    }
    if !request.links.is_empty() {
        change_links(document, &request.links, &mut changes);
    }
    if request.images == Images::Omit {
        changes.has_removals |= omit_pictures(document, receipt);
    } else if !request.assets.is_empty() {
        attach_pictures(document, std::mem::take(&mut request.assets), &mut changes);
    }
    if let Some(address) = request.address.as_deref().and_then(|address| Url::parse(address).ok()) {
        make_absolute(document, &address, &mut changes);
    }
    changes
}

fn change_links(
    document: &mut Document,
    links: &BTreeMap<String, Option<String>>,
    changes: &mut Changes,
) {
    document.retain_links(|link| {
        let (path, fragment) =
            link.target.split_at(link.target.find('#').unwrap_or(link.target.len()));
        let Some(replacement) = links.get(path).or_else(|| links.get(&decoded(path))) else {
            return true;
        };
        match replacement.as_ref().map(|path| format!("{path}{fragment}")) {
            Some(target) => changes.retarget(&mut link.target, target.into()),
            None => changes.has_removals = true,
        }
        replacement.is_some()
    });
}

/// Returns whether any went. Those that are only an address cost nothing, and stay.
fn omit_pictures(document: &mut Document, receipt: &mut Receipt) -> bool {
    let assets = std::mem::take(&mut document.assets);
    let mut omitted = 0;
    document.for_each_inline_mut(|inline| {
        if let Inline::Image(image) = inline
            && (image.target.is_empty() || assets.contains_key(image.target.as_str()))
        {
            image.target.clear();
            omitted += 1;
        }
    });
    receipt.count(NoteKind::Dropped, "pictures, as asked", "", omitted);
    omitted > 0
}

/// Files each offered picture that the document names under its content's name.
fn attach_pictures(document: &mut Document, mut offered: Assets, changes: &mut Changes) {
    let mut assets = std::mem::take(&mut document.assets);
    let mut targets = BTreeMap::<String, Text>::new();

    document.for_each_inline_mut(|inline| {
        let Inline::Image(image) = inline else { return };
        for name in [image.target.to_string(), decoded(&image.target)] {
            if let Some(asset) = offered.remove(&name) {
                targets.insert(name.clone(), assets.add(asset.bytes));
            }
            if let Some(target) = targets.get(&name) {
                return changes.retarget(&mut image.target, target.clone());
            }
        }
    });
    document.assets = assets;
}

fn make_absolute(document: &mut Document, address: &Url, changes: &mut Changes) {
    let assets = std::mem::take(&mut document.assets);

    document.for_each_inline_mut(|inline| {
        let target = match inline {
            Inline::Link(link) => &mut link.target,
            Inline::Image(image) if !assets.contains_key(image.target.as_str()) => {
                &mut image.target
            }
            _ => return,
        };
        let relative =
            !target.is_empty() && !target.starts_with('#') && Url::parse(target).is_err();
        if relative && let Ok(absolute) = address.join(target) {
            changes.retarget(target, absolute.as_str().into());
        }
    });
    document.assets = assets;
}

fn decoded(target: &str) -> String {
    percent_decode_str(target).decode_utf8_lossy().into_owned()
}
