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

/// The metadata and the text after it. A rule that merely opens the text is not front matter.
pub fn read(text: &str) -> Option<(Meta, &str)> {
    let mut lines = text.split_inclusive('\n');
    let mut length = lines.next().filter(|first| first.trim_end() == "---")?.len();
    let mut entries: Vec<(String, String)> = Vec::new();
    loop {
        let line = lines.next()?;
        length += line.len();
        match line.trim_end() {
            "---" | "..." => break,
            line if line.starts_with('#') || line.is_empty() && entries.is_empty() => {}
            line if line.is_empty() || line.starts_with([' ', '\t']) || line.starts_with("- ") => {
                entries.last_mut()?.1.extend(["\n", line]);
            }
            line => entries.push(entry(line)?),
        }
    }
    entries.first()?;
    let mut meta = Meta::default();
    for (key, source) in entries {
        let own = match key.to_ascii_lowercase().as_str() {
            "title" => Some(&mut meta.title),
            "author" | "authors" => Some(&mut meta.author),
            "date" => Some(&mut meta.date),
            "lang" | "language" => Some(&mut meta.language),
            _ => None,
        };
        match (own, words(source.trim_end())) {
            (Some(field @ None), Some(value)) => *field = Some(value),
            _ => meta.properties.push((key, source.trim_end().into())),
        }
    }
    Some((meta, &text[length..]))
}

/// How many bytes of `text` are front matter, with both of its fences.
pub fn length(text: &str) -> usize {
    read(text).map_or(0, |(_, body)| text.len() - body.len())
}

fn entry(line: &str) -> Option<(String, String)> {
    let quoted = if line.starts_with('"') { line.find("\":")? } else { 0 };
    let colon =
        line[quoted..].find(": ").map(|at| quoted + at).or(line.strip_suffix(':').map(str::len))?;
    let key = &line[..colon];
    let is_key = key.starts_with(|c: char| c.is_alphanumeric() || "\"'_$@".contains(c));
    is_key.then(|| (unquote(key), line[colon + 1..].trim().into()))
}

/// What a scalar says, or a list of them with commas between. `None` for anything nested.
fn words(source: &str) -> Option<String> {
    let lines = || source.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_nested =
        |item: &str| !item.starts_with(['"', '\'']) && (item.contains(": ") || item.ends_with(':'));
    let list = |items: Vec<&str>| {
        let flat = items.iter().map(|item| (!is_nested(item)).then(|| unquote(item.trim())));
        Some(flat.collect::<Option<Vec<_>>>()?.join(", "))
    };
    match source.chars().next()? {
        '{' => None,
        '[' => list(
            source
                .strip_prefix('[')?
                .strip_suffix(']')
                .filter(|inner| !inner.contains('['))?
                .split(',')
                .collect(),
        ),
        '\n' => list(lines().map(|line| line.strip_prefix("- ")).collect::<Option<_>>()?),
        '|' | '>' => Some(lines().skip(1).collect::<Vec<_>>().join(" ")),
        _ => Some(unquote(&lines().collect::<Vec<_>>().join(" "))),
    }
    .filter(|words| !words.is_empty())
}

fn unquote(source: &str) -> String {
    let between = |quote| source.strip_prefix(quote)?.strip_suffix(quote);
    match (between('"'), between('\'')) {
        (Some(inner), _) => serde_json::from_str(source).unwrap_or_else(|_| inner.into()),
        (_, Some(inner)) => inner.replace("''", "'"),
        _ => source.split(" #").next().unwrap_or(source).trim_end().into(),
    }
}
