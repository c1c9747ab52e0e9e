//! Names and addresses as they are stored.

const LONGEST_EMAIL: usize = 254;
const LONGEST_NAME: usize = 120;

/// The address trimmed and in lower case, or `None` if it is not one.
pub fn normal_email(typed: &str) -> Option<String> {
    let email = typed.trim().to_lowercase();
    let (user, host) = email.split_once('@')?;
    let plain =
        !email.chars().any(|c| c.is_whitespace() || is_invisible(c) || "<>\",;".contains(c));
    (plain
        && !user.is_empty()
        && !host.is_empty()
        && !host.contains('@')
        && email.len() <= LONGEST_EMAIL)
        .then_some(email)
}

/// A name that someone chose, made fit to show: short, and free of characters that hide or reorder text.
pub(crate) fn display_name(claimed: &str, otherwise: &str) -> String {
    let name: String =
        claimed.trim().chars().filter(|c| !is_invisible(*c)).take(LONGEST_NAME).collect();
    if name.trim().is_empty() { otherwise.to_owned() } else { name }
}

/// Whether the character hides or reorders text.
pub fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}
