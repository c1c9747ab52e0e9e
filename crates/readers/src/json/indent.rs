//! Spaces valid JSON in one way, however it came.

use tp_tree::Result;
use tp_tree::limits::check_nesting;

/// A line for each member. An array of plain values stays on one line.
pub fn indented(json: &str) -> Result<String> {
    spaced(json, true)
}

pub fn on_one_line(json: &str) -> Result<String> {
    spaced(json, false)
}

fn spaced(json: &str, in_lines: bool) -> Result<String> {
    let mut out = String::with_capacity(json.len());
    // For each open bracket, whether its members get lines of their own.
    let mut open: Vec<bool> = Vec::new();
    let new_line = |out: &mut String, depth| {
        out.push('\n');
        out.extend(std::iter::repeat_n("  ", depth));
    };
    let mut tokens = Tokens(json);
    while let Some(token) = tokens.next() {
        if matches!(token, "]" | "}") && open.pop() == Some(true) {
            new_line(&mut out, open.len());
        }
        out.push_str(token);
        if matches!(token, "[" | "{") {
            let next = tokens.clone().find(|token| matches!(*token, "[" | "]" | "{" | "}" | ":"));
            open.push(in_lines && !matches!(next, Some("]" | "}")));
            check_nesting(open.len())?;
        }
        match token {
            "[" | "{" | "," if open.last() == Some(&true) => new_line(&mut out, open.len()),
            "," | ":" => out.push(' '),
            _ => {}
        }
    }
    Ok(out)
}

#[derive(Clone)]
struct Tokens<'a>(&'a str);

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let rest = self.0.trim_ascii_start();
        let ends_word = |byte: u8| b"[]{},:".contains(&byte) || byte.is_ascii_whitespace();
        let mut escaped = false;
        let ends_string = |byte| {
            let was_escaped = escaped;
            escaped = !was_escaped && byte == b'\\';
            byte == b'"' && !was_escaped
        };
        let length = match rest.bytes().next()? {
            b'"' => rest.bytes().skip(1).position(ends_string)? + 2,
            _ => rest.bytes().position(ends_word).unwrap_or(rest.len()).max(1),
        };
        let token;
        (token, self.0) = rest.split_at_checked(length)?;
        Some(token)
    }
}
