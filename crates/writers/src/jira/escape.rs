//! Keeps text from being read as wiki markup.

const EMOTICONS: [&str; 19] = [
    ":)",
    ":(",
    ":P",
    ":p",
    ":D",
    ";)",
    "(y)",
    "(n)",
    "(i)",
    "(/)",
    "(x)",
    "(?)",
    "(on)",
    "(off)",
    "(flag)",
    "(flagoff)",
    "(!)",
    "(+)",
    "(-)",
];

pub fn push_escaped(out: &mut String, text: &str) {
    let mut before = None;
    for (at, c) in text.char_indices() {
        let rest = &text[at..];
        let after = rest.chars().nth(1);
        let both = |is: fn(char) -> bool| before.is_some_and(is) && after.is_some_and(is);
        let is_markup = match c {
            '*' | '_' | '+' | '^' | '~' | '{' | '}' | '[' | ']' | '|' => true,
            '-' => !both(char::is_alphanumeric) && !both(char::is_whitespace),
            '!' => after != Some(' '),
            '?' => before == Some('?') || after == Some('?'),
            '#' => at == 0,
            ':' | ';' | '(' => EMOTICONS.iter().any(|emoticon| rest.starts_with(emoticon)),
            _ => false,
        };
        // A backslash escapes none of these three.
        match c {
            '\\' => out.push_str("&#92;"),
            '&' if begins_entity(rest) => out.push_str("&amp;"),
            '.' if at == 2 && is_block_name(&text[..at]) => out.push_str("&#46;"),
            _ => out.extend(is_markup.then_some('\\').into_iter().chain([c])),
        }
        before = Some(c);
    }
}

fn begins_entity(text: &str) -> bool {
    let name =
        text.bytes().skip(1).take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'#');
    let length = name.count();
    length > 0 && text[1 + length..].starts_with(';')
}

fn is_block_name(name: &str) -> bool {
    matches!(name.as_bytes(), b"bq" | [b'h' | b'H', b'1'..=b'6'])
}
