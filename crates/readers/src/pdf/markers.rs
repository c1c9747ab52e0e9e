//! Tells the bullets and numbers that open list items from other text.

const BULLETS: &str = "•◦▪▫■□●○‣⁃∙·►▶➢➤✓✔❖◆◇";

pub fn is_bullet(text: &str) -> bool {
    let mut chars = text.chars();
    let is_symbol = |c| BULLETS.contains(c) || ('\u{E000}'..'\u{F900}').contains(&c);
    chars.next().is_some_and(is_symbol) && chars.next().is_none()
}

pub fn is_marker(text: &str) -> bool {
    text.len() <= 6
        && (is_bullet(text)
            || text.ends_with(['.', ')']) && marker(&format!("{text} x")) == Some(text))
}

/// A list marker, or a section's "B." or "IV.".
pub fn is_label(text: &str) -> bool {
    is_marker(text) || text.len() < 6 && text.ends_with('.') && is_marker(&text.to_lowercase())
}

/// The list marker that opens `text`, if it could be one.
pub fn marker(text: &str) -> Option<&str> {
    let first = text.get(..text.chars().next()?.len_utf8())?;
    if is_bullet(first) && text.len() > first.len() {
        return Some(first);
    }
    let (word, _) = text.split_once(' ')?;
    let counter = match word.strip_prefix('(') {
        Some(rest) => rest.strip_suffix(')'),
        None => word.strip_suffix(['.', ')']),
    };
    let counts = counter.is_some_and(|counter| match counter.as_bytes() {
        [b'a'..=b'z'] => true,
        [b'A'..=b'Z'] => word.ends_with(')'),
        // "(415) 555-0199" is a telephone number.
        [_, _, _] if word.starts_with('(') && counter.parse::<u16>().is_ok() => false,
        digits @ ([_] | [_, _] | [_, _, _]) if digits.iter().all(u8::is_ascii_digit) => true,
        letters => (2..5).contains(&letters.len()) && letters.iter().all(|c| b"ivx".contains(c)),
    });
    (counts || matches!(word, "-" | "–" | "*" | "o")).then_some(word)
}
