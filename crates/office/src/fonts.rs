//! What a font's name says about its text.

/// Whether it is one of those that people set code in.
pub fn is_monospace(name: &str) -> bool {
    // OpenDocument numbers the declarations of one font: "Courier New1".
    let name = name.trim_end_matches(|sign: char| sign.is_ascii_digit());
    name.split([' ', '-', ',']).enumerate().any(|(index, word)| match word {
        "Consolas" | "Menlo" | "Monaco" | "Console" | "Monospace" | "Monospaced" => true,
        "Code" => index > 0,
        _ => word.starts_with("Courier") || word.ends_with("Mono"),
    })
}
