//! Password hashing with argon2id, off the async threads.

use std::sync::LazyLock;

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use tokio::sync::Semaphore;

use crate::{Error, Result};

/// The fewest characters in an account's password.
pub const SHORTEST: usize = 8;
/// The most characters in an account's password.
pub const LONGEST: usize = 1024;

/// Each hash takes 19 MiB and a core, so only a few run at once.
static HASHERS: Semaphore = Semaphore::const_new(4);

/// Checked in place of a missing hash, so that an unknown address takes as long as a wrong password.
static DECOY: LazyLock<String> = LazyLock::new(|| hash_now("decoy"));

pub async fn hash(password: &str) -> String {
    let password = password.to_owned();
    off_thread(move || hash_now(&password)).await
}

pub async fn verify(password: &str, hash: &str) -> bool {
    verify_if_set(password, Some(hash.to_owned())).await
}

pub(crate) async fn verify_if_set(password: &str, hash: Option<String>) -> bool {
    let password = password.to_owned();
    off_thread(move || {
        let matches =
            PasswordHash::new(hash.as_deref().unwrap_or_else(|| &DECOY)).is_ok_and(|parsed| {
                Argon2::default().verify_password(password.as_bytes(), &parsed).is_ok()
            });
        matches && hash.is_some()
    })
    .await
}

/// Hashes an account's new password, if its length is acceptable.
pub(crate) async fn hash_new(password: &str) -> Result<String> {
    if !(SHORTEST..=LONGEST).contains(&password.chars().count()) {
        return Err(Error::PasswordLength);
    }
    Ok(hash(password).await)
}

fn hash_now(password: &str) -> String {
    Argon2::default()
        .hash_password(password.as_bytes())
        .expect("the default parameters are valid")
        .to_string()
}

async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let permit = HASHERS.acquire().await;
    let task = tokio::task::spawn_blocking(move || {
        let _held_even_if_the_caller_leaves = permit;
        work()
    });
    task.await.expect("hashing does not panic")
}
