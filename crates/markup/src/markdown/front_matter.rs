//! Metadata as YAML front matter. Values other than our own four pass through as source.

use std::fmt::Write;

use tp_tree::Meta;

pub fn write(meta: &Meta, out: &mut String) {
    let mut lines = String::new();
    let own = [
        ("title", &meta.title),
        ("author", &meta.author),
        ("date", &meta.date),
        ("lang", &meta.language),
    ];
    for (key, value) in own {
        if let Some(value) = value.as_deref().map(str::trim).filter(|value| !value.is_empty()) {
            let _ = writeln!(lines, "{key}: {}", scalar(value));
        }
    }
    for (key, value) in &meta.properties {
        lines.push_str(&scalar(key));
        lines.push(':');
        for (number, line) in value.trim_end().split(['\n', '\r']).enumerate() {
            let belongs = line.is_empty() || line.starts_with(' ') || line.starts_with("- ");
            lines.push_str(match number {
                0 if line.is_empty() => "",
                0 => " ",
                _ if belongs => "\n",
                _ => "\n  ",
            });
            lines.push_str(line);
        }
        lines.push('\n');
    }
    if !lines.is_empty() {
        let _ = write!(out, "---\n{lines}---");
    }
}

/// `text` as a YAML scalar, quoted only where it would otherwise mean something else.
pub fn scalar(text: &str) -> String {
    const KEYWORDS: [&str; 7] = ["true", "false", "null", "yes", "no", "on", "off"];
    let is_plain = text.starts_with(char::is_alphanumeric)
        && !text.ends_with([':', ' '])
        && !text.contains(": ")
        && !text.contains(" #")
        && !text.contains(|c: char| c.is_control() || c == '<')
        && !KEYWORDS.iter().any(|keyword| text.eq_ignore_ascii_case(keyword));
    if is_plain { text.into() } else { serde_json::Value::from(text).to_string() }
}
