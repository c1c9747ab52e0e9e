//! Rewrites LaTeX as assistants and people type it into the stricter dialect that math-core reads.

use std::collections::HashMap;

use super::macros;
use super::tokens::{Tokens, split};
use crate::{Result, Untranslatable};

const MAX_BYTES: usize = 32 * 1024;
const MAX_DEPTH: usize = 48;
/// Bounds the tokens that macros add, so that one that calls itself ends.
const MAX_EXPANSION: usize = 100_000;

/// math-core has no `\boxed`, so a box passes through it as this colour.
pub const BOX_COLOUR: &str = "#010203";

pub struct Prepared {
    /// Holds an index into `texts` in place of each text and operator name, because math-core
    /// refuses many characters there and does not escape others.
    pub latex: String,
    /// Each with its CSS.
    pub texts: Vec<(String, &'static str)>,
}

pub fn prepare(latex: &str) -> Result<Prepared> {
    if latex.len() > MAX_BYTES {
        return Err(Untranslatable::because("it is longer than 32 KB"));
    }
    let mut rewriter = Rewriter::default();
    rewriter.tokens.push_front(&split(latex));
    let latex = table("gathered", "", rewriter.rows(None)?);
    Ok(Prepared { latex, texts: rewriter.texts })
}

#[derive(Default)]
struct Rewriter<'a> {
    tokens: Tokens<'a>,
    /// The equation's own macros: the number of arguments and the replacement.
    defined: HashMap<&'a str, (usize, Vec<&'a str>)>,
    texts: Vec<(String, &'static str)>,
    depth: usize,
    expanded: usize,
}

impl<'a> Rewriter<'a> {
    /// Reads up to `end`, or to the end of the equation, into rows of cells.
    fn rows(&mut self, end: Option<&str>) -> Result<Vec<Vec<String>>> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(Untranslatable::because("it nests too deeply"));
        }
        let (mut rows, mut cells, mut cell) = (Vec::new(), Vec::new(), String::new());
        loop {
            match self.tokens.next() {
                token if token == end => break,
                None | Some("}" | "\\end" | "\\right") => {
                    return Err(Untranslatable::because("its braces or environments do not match"));
                }
                Some("&") => cells.push(std::mem::take(&mut cell)),
                Some("\\\\") => {
                    self.tokens.skip_length()?;
                    cells.push(std::mem::take(&mut cell));
                    rows.push(std::mem::take(&mut cells));
                }
                Some(token) => self.token(token, &mut cell)?,
            }
        }
        if !cells.is_empty() || !cell.trim().is_empty() {
            cells.push(cell);
            rows.push(cells);
        }
        self.depth -= 1;
        Ok(rows)
    }

    fn group(&mut self, end: &str) -> Result<String> {
        Ok(table("gathered", "", self.rows(Some(end))?))
    }

    fn token(&mut self, token: &'a str, out: &mut String) -> Result<()> {
        if let Some((count, body)) = self.defined.get(token).cloned() {
            return self.expand(count, &body);
        }
        if let Some((count, body)) = macros::built_in(token) {
            if count > 0 {
                self.tokens.take("*");
            }
            return self.expand(count, &split(body));
        }
        match token {
            "{" => out.extend(["{", &self.group("}")?, "}"]),
            "\\left" => out.extend([
                "\\left",
                delimiter(&mut self.tokens),
                " ",
                &self.group("\\right")?,
                "\\right",
                delimiter(&mut self.tokens),
                " ",
            ]),
            "\\begin" => out.push_str(&self.environment()?),
            "\\newcommand" | "\\renewcommand" | "\\providecommand" | "\\def" => self.define()?,
            "\\color" => out.push_str(&self.colour()?),
            "\\textcolor" => {
                out.extend(["{", &self.colour()?]);
                let content = self.tokens.argument()?;
                out.extend([&self.nested(&content)?, "}"]);
            }
            "\\operatorname" => {
                let star =
                    if self.tokens.take("*") || self.tokens.take("\\limits") { "*" } else { "" };
                let name = self.tokens.argument()?.into_iter().filter_map(character).collect();
                self.tokens.take("\\limits");
                out.push_str(&self.hold(&format!("operatorname{star}"), name, ""));
            }
            "\\text" | "\\textrm" | "\\textnormal" | "\\textup" | "\\textsf" | "\\textsc"
            | "\\mbox" | "\\hbox" => self.text("", out)?,
            "\\textbf" => self.text("font-weight:bold", out)?,
            "\\textit" | "\\emph" => self.text("font-style:italic", out)?,
            "\\texttt" => self.text("font-family:monospace", out)?,
            "#" | "$" => out.extend(["\\", token]),
            _ if token.starts_with('\\') => out.extend([token, " "]),
            _ => out.push_str(token),
        }
        Ok(())
    }

    fn nested(&mut self, tokens: &[&'a str]) -> Result<String> {
        self.tokens.push_front(&["}"]);
        self.tokens.push_front(tokens);
        self.group("}")
    }

    fn expand(&mut self, count: usize, body: &[&'a str]) -> Result<()> {
        let arguments: Vec<_> =
            (0..count).map(|_| self.tokens.argument()).collect::<Result<_>>()?;
        let mut expansion = Vec::new();
        let mut body = body.iter().peekable();
        while let Some(token) = body.next() {
            let number =
                body.peek().filter(|_| *token == "#").and_then(|digit| digit.parse::<usize>().ok());
            match number.and_then(|number| arguments.get(number.checked_sub(1)?)) {
                Some(argument) => {
                    expansion.extend(argument);
                    body.next();
                }
                None => expansion.push(*token),
            }
            if self.expanded + expansion.len() > MAX_EXPANSION {
                return Err(Untranslatable::because("its macros do not end"));
            }
        }
        self.expanded += expansion.len();
        self.tokens.push_front(&expansion);
        Ok(())
    }

    fn define(&mut self) -> Result<()> {
        let name = self.tokens.argument()?.into_iter().find(|token| token.starts_with('\\'));
        let mut count = self
            .tokens
            .optional_argument()?
            .and_then(|count| count.concat().parse().ok())
            .unwrap_or(0);
        while self.tokens.take("#") {
            self.tokens.next();
            count += 1;
        }
        let body = self.tokens.argument()?;
        self.defined.extend(name.map(|name| (name, (count, body))));
        Ok(())
    }

    fn environment(&mut self) -> Result<String> {
        let written = self.tokens.argument()?.concat();
        let (name, has_extra_argument) = macros::environment(&written);
        if has_extra_argument {
            self.tokens.argument()?;
        }
        let mut columns = String::new();
        if name.ends_with("array") {
            self.tokens.optional_argument()?;
            columns = format!("{{{}}}", column_letters(&self.tokens.argument()?));
        }
        let mut rows = self.rows(Some("\\end"))?;
        self.tokens.argument()?;
        if written.starts_with("eqnarray") {
            for row in &mut rows {
                let right = row.split_off(row.len().min(1)).concat();
                row.push(right);
            }
        }
        Ok(table(name, &columns, rows))
    }

    fn colour(&mut self) -> Result<String> {
        let model = self.tokens.optional_argument()?;
        let name = self.tokens.argument()?.concat();
        Ok(match (model, name.trim().strip_prefix('#')) {
            (Some(model), _) => format!("\\color[{}]{{{name}}}", model.concat()),
            (None, Some(hex)) if hex.len() == 3 => {
                format!(
                    "\\color[HTML]{{{}}}",
                    hex.chars().flat_map(|digit| [digit; 2]).collect::<String>()
                )
            }
            (None, Some(hex)) => format!("\\color[HTML]{{{hex}}}"),
            // LaTeX's green cannot be read on white, and the writer saw the web's.
            (None, None) if name == "green" => "\\color[HTML]{008000}".into(),
            (None, None) => format!("\\color{{{}}}", name.replace("grey", "gray")),
        })
    }

    /// Text may hold equations between dollar signs, and commands for symbols.
    fn text(&mut self, style: &'static str, out: &mut String) -> Result<()> {
        let mut inside = Tokens::default();
        inside.push_front(&self.tokens.argument()?);
        let mut words = String::new();
        out.push('{');
        while let Some(token) = inside.next() {
            if let Some(text) = character(token) {
                words.push_str(text);
            } else if let Some(mark) = text_accent(token) {
                words.extend(inside.argument()?.into_iter().filter_map(character));
                words.push(mark);
            } else if !matches!(token, "{" | "}") {
                let mut equation = match token {
                    "$" => inside.until("$")?,
                    "\\(" => inside.until("\\)")?,
                    _ => vec![token],
                };
                while token != "$" && inside.peek() == Some("{") {
                    equation.extend([&["{"][..], &inside.argument()?, &["}"]].concat());
                }
                out.push_str(&self.hold("text", std::mem::take(&mut words), style));
                out.push_str(&self.nested(&equation)?);
            }
        }
        out.extend([&self.hold("text", words, style), "}"]);
        Ok(())
    }

    fn hold(&mut self, command: &str, text: String, style: &'static str) -> String {
        if text.is_empty() {
            return String::new();
        }
        self.texts.push((text, style));
        format!("\\{command}{{{}}}", self.texts.len() - 1)
    }
}

fn delimiter<'a>(tokens: &mut Tokens<'a>) -> &'a str {
    tokens.peek();
    match tokens.next() {
        Some("<") => "\\langle",
        Some(">") => "\\rangle",
        token => token.unwrap_or("."),
    }
}

/// What a token shows in text, unless it is markup.
fn character(token: &str) -> Option<&str> {
    match token {
        "{" | "}" | "$" => None,
        "~" | "\\ " | "\\;" | "\\:" | "\\\\" => Some(" "),
        "\\," => Some("\u{2009}"),
        "\\!" | "\\-" => Some(""),
        "\\ss" => Some("ß"),
        "\\textbackslash" => Some("\\"),
        "\\textasciitilde" => Some("~"),
        "\\textasciicircum" => Some("^"),
        "\\{" | "\\}" | "\\$" | "\\%" | "\\&" | "\\#" | "\\_" => token.get(1..),
        _ => Some(token).filter(|token| !token.starts_with('\\')),
    }
}

fn text_accent(token: &str) -> Option<char> {
    let accents = [
        ("\\\"", '\u{308}'),
        ("\\'", '\u{301}'),
        ("\\`", '\u{300}'),
        ("\\^", '\u{302}'),
        ("\\~", '\u{303}'),
        ("\\c", '\u{327}'),
    ];
    accents.into_iter().find(|(command, _)| *command == token).map(|(_, mark)| mark)
}

/// An array's columns without widths and inserts.
fn column_letters(specification: &[&str]) -> String {
    let mut depth = 0;
    let mut letters = String::new();
    for token in specification {
        match *token {
            "{" => depth += 1,
            "}" => depth -= 1,
            "l" | "c" | "r" | "|" if depth == 0 && !(*token == "|" && letters.ends_with('|')) => {
                letters.push_str(token)
            }
            "p" if depth == 0 => letters.push('l'),
            _ => {}
        }
    }
    letters
}

/// Each cell becomes a group, as in TeX, so that `\color` or `\displaystyle` ends with it.
fn table(name: &str, columns: &str, mut rows: Vec<Vec<String>>) -> String {
    let has_columns = rows.iter().any(|row| row.len() > 1);
    if name == "gathered" && !has_columns && rows.len() < 2 {
        return rows.pop().unwrap_or_default().concat();
    }
    let name = if name == "gathered" && has_columns { "aligned" } else { name };
    let line = |row: &Vec<String>| {
        let cell = |(column, cell): (usize, &String)| {
            let continues = name == "aligned" && column % 2 == 1;
            format!("{{{}{}}}", if continues { "{}" } else { "" }, without_rules(cell))
        };
        let cells: Vec<_> = row.iter().enumerate().map(cell).collect();
        let starts_with_rule =
            row.first().is_some_and(|cell| cell.trim_start().starts_with("\\hline "));
        format!(
            "{}{}",
            if starts_with_rule && name == "array" { "\\hline" } else { "" },
            cells.join("&")
        )
    };
    let lines: Vec<_> = rows.iter().map(line).collect();
    format!("\\begin{{{name}}}{columns}{}\\end{{{name}}}", lines.join("\\\\"))
}

fn without_rules(mut cell: &str) -> &str {
    while let Some(rest) = cell.trim_start().strip_prefix("\\hline ") {
        cell = rest;
    }
    cell
}
