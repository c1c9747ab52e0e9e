//! Signatures for webhook events and link passes.

use hmac::{Hmac, KeyInit};
use sha2::Sha256;

pub(crate) fn keyed(key: &str) -> Hmac<Sha256> {
    Hmac::new_from_slice(key.as_bytes()).expect("HMAC takes a key of any length")
}
