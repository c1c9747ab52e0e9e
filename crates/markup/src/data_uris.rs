//! Pictures whose bytes stand in their targets, in HTML and in Markdown.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;
use tp_tree::{Document, Inline, NoteKind, ReadOptions, Receipt, Text};

pub(crate) fn is_data_uri(target: &str) -> bool {
    target.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:"))
}

/// Moves pictures' bytes out of their targets and into the document's assets.
pub(crate) fn store(document: &mut Document, options: &ReadOptions, receipt: &mut Receipt) {
    let mut assets = std::mem::take(&mut document.assets);
    let mut stored: FxHashMap<Text, Text> = FxHashMap::default();
    document.for_each_inline_mut(|inline| {
        let Inline::Image(image) = inline else { return };
        if !is_data_uri(&image.target) {
            return;
        }
        let uri = std::mem::take(&mut image.target);
        if !options.omit_pictures {
            let target = stored.entry(uri).or_insert_with_key(|uri| match payload(uri) {
                Some(bytes) if !bytes.is_empty() => assets.add(bytes),
                _ => {
                    receipt.note(NoteKind::Dropped, "pictures whose data is damaged", "");
                    Text::default()
                }
            });
            image.target = target.clone();
        }
    });
    document.assets = assets;
}

/// The bytes that `uri` holds, if it is a data URI and they are whole.
pub fn payload(uri: &str) -> Option<Vec<u8>> {
    let (kind, data) = uri.split_once(',').filter(|_| is_data_uri(uri))?;
    let bytes = percent_decode_str(data).collect();
    if kind.to_ascii_lowercase().ends_with("base64") { from_base64(bytes) } else { Some(bytes) }
}

/// Takes base64 as it is found in documents: broken into lines, with or without its padding.
pub fn from_base64(mut text: Vec<u8>) -> Option<Vec<u8>> {
    text.retain(|byte| !byte.is_ascii_whitespace() && *byte != b'=');
    STANDARD_NO_PAD.decode(text).ok()
}
