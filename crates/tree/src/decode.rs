//! Bytes into text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::{NoteKind, Receipt};

/// Decodes by the byte order mark, else the charset that the format `declared`, else the detector's guess.
pub fn decode<'a>(bytes: &'a [u8], declared: Option<&str>, receipt: &mut Receipt) -> Cow<'a, str> {
    let declared = declared.and_then(|label| Encoding::for_label_no_replacement(label.as_bytes()));
    let (text, used, malformed) = declared.unwrap_or_else(|| guess(bytes)).decode(bytes);
    if declared.is_none() && used.is_ascii_compatible() && used != UTF_8 {
        receipt.note(NoteKind::Guessed, &format!("the encoding is {}", used.name()), "");
    }
    if malformed {
        receipt.note(NoteKind::Dropped, &format!("bytes that are not valid {}", used.name()), "");
    }
    text
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    // The detector answers the same for valid UTF-8, at a hundredth of the speed.
    if Encoding::utf8_valid_up_to(bytes) == bytes.len() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow)
}
