//! A quick look at text before the slow work on it.

/// With no early exit inside a block, the compiler checks all of its bytes at once.
#[inline]
pub fn has_byte(text: &str, is_wanted: impl Fn(u8) -> bool) -> bool {
    let is_in = |block: &[u8]| block.iter().fold(false, |found, byte| found | is_wanted(*byte));
    let bytes = text.as_bytes();
    match bytes.last_chunk::<16>() {
        Some(last) => bytes.as_chunks::<16>().0.iter().any(|block| is_in(block)) || is_in(last),
        None => is_in(bytes),
    }
}
