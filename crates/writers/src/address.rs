//! Link targets as they are written into a file.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use tp_tree::{Image, Link};

const UNSAFE: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b'\\')
    .add(b']')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// `target` with the characters that no address may hold percent-encoded.
pub fn encoded(target: &str) -> Cow<'_, str> {
    utf8_percent_encode(target, UNSAFE).into()
}

/// `target` as a complete address that strict programs accept, or `None` if it is not one. Word
/// calls a whole file damaged for one malformed address.
pub fn absolute(target: &str) -> Option<String> {
    let url = url::Url::parse(target).ok()?;
    let is_plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '.' | '_');
    if url.domain().is_some_and(|host| !host.chars().all(is_plain) || host.starts_with('.')) {
        return None;
    }
    let (origin, rest) = url.as_str().split_at(url[..url::Position::BeforePath].len());
    if rest.is_empty() && !url.has_host() {
        return None;
    }
    // The parser adds this slash, and the author did not.
    let rest =
        encoded(if rest == "/" && url.has_host() && !target.ends_with('/') { "" } else { rest });
    let mut address = String::from(origin);
    let mut in_fragment = false;
    for (at, c) in rest.char_indices() {
        let digits = rest.as_bytes().get(at + 1..at + 3);
        match c {
            '%' if !digits.is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit)) => {
                address.push_str("%25");
            }
            '#' if std::mem::replace(&mut in_fragment, true) => address.push_str("%23"),
            _ => address.push(c),
        }
    }
    Some(address)
}

/// The link that stands in for a picture whose bytes are not at hand.
pub fn link_to(image: &Image) -> Link {
    Link { target: image.target.clone(), title: image.title.clone(), content: Vec::new() }
}

/// The words that stand in for a picture.
pub fn label(image: &Image) -> &str {
    match image.target.as_str() {
        _ if !image.alt.is_empty() => &image.alt,
        target if target.starts_with("data:") => "",
        target => target,
    }
}

/// `target` as the address of a file from the document's folder, if it is one.
pub fn beside(target: &str) -> Option<String> {
    const BASE: &str = "https://document.invalid/folder/";
    if target.is_empty() || target.contains([':', '\\']) || target.starts_with('/') {
        return None;
    }
    let below = target.trim_start_matches("../");
    let address = absolute(&format!("{BASE}{below}"))?;
    let rest = address.strip_prefix(BASE).filter(|rest| !rest.starts_with('/'))?;
    Some([&target[..target.len() - below.len()], rest].concat())
}
