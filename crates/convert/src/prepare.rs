//! Changes that a request asks for between reading and writing.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;
use tp_tree::{Assets, Block, CalloutKind, Document, Inline, NoteKind, Receipt, Text};
use url::Url;

use crate::{Images, Request};

/// Returns whether Markdown written from the tree would now say something else than its source.
pub fn apply(document: &mut Document, request: &mut Request, receipt: &mut Receipt) -> bool {
    let mut changed = !document.assets.is_empty();
    if request.write.for_sharing {
        remove_speaker_notes(document, receipt);
        document.meta.properties.clear();
        if !tp_writers::html::shows_byline(document) {
            (document.meta.author, document.meta.date) = (None, None);
        }
        // The source may also hold comments that no rendering shows.
        changed = true;
    }
    if !request.links.is_empty() {
        changed |= change_links(document, &request.links);
    }
    if request.images == Images::Omit {
        changed |= omit_pictures(document, receipt);
    } else if !request.assets.is_empty() {
        changed |= attach_pictures(document, std::mem::take(&mut request.assets));
        changed |= request.images == Images::Inline;
    }
    if let Some(address) = request.address.as_deref().and_then(|address| Url::parse(address).ok()) {
        changed |= make_absolute(document, &address);
    }
    changed
}

fn remove_speaker_notes(document: &mut Document, receipt: &mut Receipt) {
    let mut removed = 0;
    document.for_each_block_mut(|block| {
        if matches!(block, Block::Callout(callout) if callout.kind == CalloutKind::SpeakerNotes) {
            *block = Block::Paragraph(Vec::new());
            removed += 1;
        }
    });
    document.blocks.retain(|block| !matches!(block, Block::Paragraph(line) if line.is_empty()));
    receipt.count(NoteKind::Hidden, "speaker notes", "", removed);
}

fn change_links(document: &mut Document, links: &BTreeMap<String, Option<String>>) -> bool {
    let mut changed = false;
    document.retain_links(|link| {
        let (path, fragment) =
            link.target.split_at(link.target.find('#').unwrap_or(link.target.len()));
        let Some(replacement) = links.get(path).or_else(|| links.get(&decoded(path))) else {
            return true;
        };
        changed = true;
        let Some(path) = replacement else { return false };
        link.target = format!("{path}{fragment}").into();
        true
    });
    changed
}

/// Pictures that are only an address cost nothing, and stay.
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

/// Files each offered picture that the document names under its content's name. Returns whether a target changed.
fn attach_pictures(document: &mut Document, mut offered: Assets) -> bool {
    let mut assets = std::mem::take(&mut document.assets);
    let mut targets = BTreeMap::<String, Text>::new();
    let mut changed = false;
    document.for_each_inline_mut(|inline| {
        let Inline::Image(image) = inline else { return };
        for name in [image.target.to_string(), decoded(&image.target)] {
            if let Some(asset) = offered.remove(&name) {
                targets.insert(name.clone(), assets.add(asset.bytes));
            }
            if let Some(target) = targets.get(&name) {
                changed |= image.target != *target;
                image.target = target.clone();
                return;
            }
        }
    });
    document.assets = assets;
    changed
}

fn make_absolute(document: &mut Document, address: &Url) -> bool {
    let assets = std::mem::take(&mut document.assets);
    let mut changed = false;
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
            *target = absolute.as_str().into();
            changed = true;
        }
    });
    document.assets = assets;
    changed
}

fn decoded(target: &str) -> String {
    percent_decode_str(target).decode_utf8_lossy().into_owned()
}
