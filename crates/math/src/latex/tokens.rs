//! Splits LaTeX into commands and characters.

use crate::{Result, Untranslatable};

/// The tokens still to be read, last first, so that a macro's expansion is pushed in front cheaply.
#[derive(Default)]
pub struct Tokens<'a>(Vec<&'a str>);

impl<'a> Tokens<'a> {
    pub fn push_front(&mut self, tokens: &[&'a str]) {
        self.0.extend(tokens.iter().rev());
    }

    pub fn next(&mut self) -> Option<&'a str> {
        self.0.pop()
    }

    /// The next token that is no space.
    pub fn peek(&mut self) -> Option<&'a str> {
        while self.0.pop_if(|token| *token == " ").is_some() {}
        self.0.last().copied()
    }

    pub fn take(&mut self, token: &str) -> bool {
        self.peek() == Some(token) && self.next().is_some()
    }

    /// One token, or the inside of a group.
    pub fn argument(&mut self) -> Result<Vec<&'a str>> {
        self.peek();
        match self.next() {
            Some("{") => self.until("}"),
            Some("}") | None => Err(Untranslatable::because("an argument is missing")),
            Some(token) => Ok(vec![token]),
        }
    }

    pub fn optional_argument(&mut self) -> Result<Option<Vec<&'a str>>> {
        self.take("[").then(|| self.until("]")).transpose()
    }

    /// Skips the `[2pt]` that may follow a line end directly.
    pub fn skip_length(&mut self) -> Result<()> {
        let starts_length =
            |token: &str| token.starts_with(|c: char| c.is_ascii_digit() || "-.".contains(c));
        if matches!(self.0.as_slice(), [.., first, "["] if starts_length(first)) {
            self.optional_argument()?;
        }
        Ok(())
    }

    /// Everything before `end`, which is consumed too.
    pub fn until(&mut self, end: &str) -> Result<Vec<&'a str>> {
        let (mut inside, mut depth) = (Vec::new(), 0);
        while let Some(token) = self.next() {
            match token {
                _ if token == end && depth == 0 => return Ok(inside),
                "{" => depth += 1,
                "}" => depth -= 1,
                _ => {}
            }
            inside.push(token);
        }
        Err(Untranslatable(format!("a closing {end} is missing")))
    }
}

pub fn split(mut latex: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = latex.chars().next() {
        let after = &latex[first.len_utf8()..];
        let length = match first {
            '\\' => match after.bytes().take_while(u8::is_ascii_alphabetic).count() {
                0 => 1 + after.chars().next().map_or(0, char::len_utf8),
                letters => 1 + letters,
            },
            _ => first.len_utf8(),
        };
        let (token, rest) = latex.split_at(length);
        let after_number = tokens
            .iter()
            .rev()
            .find(|token| **token != " ")
            .is_some_and(|token: &&str| token.ends_with(|c: char| c.is_ascii_digit()));
        latex = rest;
        match token {
            // A percent sign starts a comment only where a line end closes it: "50%" is a slip that people make.
            "%" => match rest.split_once('\n').filter(|_| !after_number) {
                Some((_, next_line)) => latex = next_line,
                None => tokens.push("\\%"),
            },
            "\\" | "\\\n" | "\\\r" | "\\\t" => tokens.push("\\ "),
            _ if first.is_ascii_whitespace() => {
                tokens.extend((tokens.last() != Some(&" ")).then_some(" "))
            }
            _ if token
                .contains(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}')) => {}
            _ => tokens.push(token),
        }
    }
    tokens
}
