//! Random credentials. The database holds only their hashes.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest, Sha256};

/// A credential in the clear. It has no `Display` and a blank `Debug`, so it cannot slip into a log.
#[derive(Clone)]
pub struct Secret(String);

impl Secret {
    /// `prefix` followed by 256 random bits.
    pub fn new(prefix: &str) -> Self {
        let mut bytes = [0; 32];
        getrandom::fill(&mut bytes).expect("the operating system supplies random bytes");
        Self(format!("{prefix}{}", URL_SAFE_NO_PAD.encode(bytes)))
    }

    /// A secret that any node can make again, but only while it holds both `parent` and `salt`.
    pub(crate) fn derived(prefix: &str, parent: &str, salt: &str) -> Self {
        let mac = Hmac::<Sha256>::new_from_slice(parent.as_bytes())
            .expect("HMAC takes a key of any length");
        let bytes = mac.chain_update(prefix).chain_update(salt).finalize().into_bytes();
        Self(format!("{prefix}{}", URL_SAFE_NO_PAD.encode(bytes)))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn hash(&self) -> String {
        hash(&self.0)
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Secret(..)")
    }
}

/// The stored form of a secret.
pub fn hash(secret: &str) -> String {
    hex::encode(Sha256::digest(secret))
}
