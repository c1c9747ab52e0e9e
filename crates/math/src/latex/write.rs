//! Writes LaTeX as a careful person types it: `x^2 + 1`, with braces and `\left` only where they are needed.

use crate::node::{Effect, Font, Node, Place, Row, Table};
use crate::symbols::{self, Class, Shape};

pub fn write(row: &[Node]) -> String {
    Line::default().of(row)
}

#[derive(Default)]
struct Line {
    out: String,
    /// In a script, operators get no spaces.
    tight: bool,
    /// Whether a sign here would be a binary operator.
    after_operand: bool,
    wants_space: bool,
}

impl Line {
    fn of(mut self, row: &[Node]) -> String {
        self.row(row);
        self.out
    }

    fn inner(&self, row: &[Node]) -> String {
        Self { tight: self.tight, ..Self::default() }.of(row)
    }

    fn put(&mut self, text: &str, class: Class) {
        let is_operator = class == Class::Relation || class == Class::Binary && self.after_operand;
        let spaced = is_operator && !self.tight;
        let joins_command = text.starts_with(char::is_alphanumeric) && ends_with_command(&self.out);
        if (spaced || self.wants_space || joins_command)
            && !self.out.is_empty()
            && !self.out.ends_with(' ')
        {
            self.out.push(' ');
        }
        self.out.push_str(text);
        self.wants_space = spaced
            || !self.tight && matches!(class, Class::Punctuation | Class::Large | Class::Integral);
        self.after_operand = matches!(class, Class::Ordinary | Class::Closing);
    }

    fn command(&mut self, name: &str, arguments: &[&Row]) {
        let arguments: String =
            arguments.iter().map(|row| format!("{{{}}}", self.inner(row))).collect();
        self.put(&format!("\\{name}{arguments}"), Class::Ordinary);
    }

    fn row(&mut self, mut row: &[Node]) {
        while let Some((node, mut rest)) = row.split_first() {
            match node {
                Node::Symbol(_, font) if *font != Font::Usual => {
                    let count = row
                        .iter()
                        .take_while(|node| matches!(node, Node::Symbol(_, own) if own == font))
                        .count();
                    self.word(&row[..count], *font);
                    rest = &row[count..];
                }
                Node::Symbol(',', _)
                    if self.out.ends_with(|c: char| c.is_ascii_digit())
                        && matches!(rest, [Node::Symbol('0'..='9', _), ..]) =>
                {
                    self.put(",", Class::Ordinary);
                }
                Node::Space(18) if rest.first() == Some(node) => {
                    self.space(36);
                    rest = &rest[1..];
                }
                _ => self.node(node),
            }
            row = rest;
        }
    }

    fn word(&mut self, letters: &[Node], font: Font) {
        let plain = |node: &Node| match node {
            Node::Symbol(c, _) => Node::Symbol(*c, Font::Usual),
            other => other.clone(),
        };
        let letters: Row = letters.iter().map(plain).collect();
        let word = write(&letters);
        let name = match font {
            Font::Upright if symbols::is_function(&word) => {
                return self.node(&Node::Function(word));
            }
            Font::Usual | Font::Upright => "mathrm",
            Font::Italic => "mathit",
            Font::Bold => "mathbf",
            Font::BoldItalic => "boldsymbol",
            Font::Script => "mathcal",
            Font::Fraktur => "mathfrak",
            Font::DoubleStruck => "mathbb",
            Font::Sans => "mathsf",
            Font::Mono => "mathtt",
        };
        self.command(name, &[&letters]);
    }

    fn node(&mut self, node: &Node) {
        match node {
            Node::Symbol(c, _) | Node::Tall(c, _) => self.symbol(*c),
            Node::Text(text, font) => self.put(&text_command(text, *font), Class::Ordinary),
            Node::Function(name) => self.put(&function(name, false), Class::Opening),
            Node::Space(width) => self.space(*width),
            Node::Fraction { top, bottom, bar: true } => self.command("frac", &[top, bottom]),
            Node::Fraction { top, bottom, bar: false } => {
                self.put(
                    &format!("{{{} \\atop {}}}", self.inner(top), self.inner(bottom)),
                    Class::Ordinary,
                );
            }
            Node::Root { degree, body } if degree.is_empty() => self.command("sqrt", &[body]),
            Node::Root { degree, body } => {
                self.command(&format!("sqrt[{}]", script_text(degree)), &[body])
            }
            Node::Scripts { base, below, above, place } => {
                self.scripts(node, base, [below, above], *place)
            }
            Node::Accented(accent, base) => {
                self.command(if base.len() > 1 { accent.wide_latex } else { accent.latex }, &[base])
            }
            Node::Fenced { open, close, body } => self.fenced(*open, *close, body),
            Node::Table(table) => self.table(table),
            Node::Wrapped(Effect::Boxed, body) => self.command("boxed", &[body]),
            Node::Wrapped(Effect::Cancelled, body) => self.command("cancel", &[body]),
            Node::Wrapped(Effect::Phantom, body) => self.command("phantom", &[body]),
            Node::Wrapped(Effect::Coloured(_) | Effect::DisplaySize, body) => self.row(body),
        }
    }

    fn symbol(&mut self, c: char) {
        match c {
            '′' if self.after_operand && !self.out.ends_with('}') => self.out.push('\''),
            '°' if self.after_operand && self.out.ends_with(|c: char| c.is_ascii_digit()) => {
                self.out.push_str("^\\circ")
            }
            _ => self.put(&spelling(c), Class::of(c)),
        }
    }

    fn space(&mut self, width: i32) {
        let after_operand = self.after_operand;
        let spaces: String = symbols::spaces(width).map(|(_, latex)| latex).collect();
        self.wants_space = width >= 18 || width > 0 && width < 6 && !self.tight;
        self.put(&spaces.replace("\\quad\\quad", "\\qquad"), Class::Ordinary);
        self.wants_space = width >= 18 || width > 0 && width < 6 && !self.tight;
        self.after_operand = after_operand;
    }

    fn scripts(&mut self, whole: &Node, base: &Row, [below, above]: [&Row; 2], place: Place) {
        let is_primes = above.iter().all(|node| matches!(node, Node::Symbol('′', _)));
        let scripts = match is_primes && place == Place::After && !base.is_empty() {
            true => "'".repeat(above.len()) + &script('_', below),
            false => script('_', below) + &script('^', above),
        };
        let class = whole.class();
        match (place, base.as_slice()) {
            (Place::Before, _) => {
                self.put(&format!("{{}}{scripts}"), Class::Ordinary);
                self.row(base);
            }
            (_, [Node::Symbol(c, _)]) if matches!(class, Class::Large | Class::Integral) => {
                self.put(&(spelling(*c) + &scripts), class)
            }
            (_, [Node::Function(name)]) => {
                self.put(&(function(name, place == Place::Stacked) + &scripts), Class::Large)
            }
            (Place::Stacked, [Node::Accented(accent, _)]) if accent.shape == Shape::Brace => {
                self.put(&(self.inner(base) + &scripts), Class::Ordinary);
            }
            (Place::Stacked, _) => self.put(&self.stack(base, below, above), class),
            (Place::After, _) => {
                let is_word = base.iter().all(
                    |node| matches!(node, Node::Symbol(c, _) if c.is_alphanumeric() || *c == '.'),
                );
                match base.as_slice() {
                    [Node::Scripts { .. }] | [] => {
                        self.put(&format!("{{{}}}", self.inner(base)), Class::Ordinary)
                    }
                    [_] => self.row(base),
                    [.., last] if is_word || last.class() == Class::Closing => self.row(base),
                    _ => self.put(&format!("{{{}}}", self.inner(base)), Class::Ordinary),
                }
                self.out.push_str(&scripts);
            }
        }
    }

    fn stack(&self, base: &Row, below: &Row, above: &Row) -> String {
        let (under, over) = (script_text(below), script_text(above));
        let arrow = match base.as_slice() {
            [Node::Symbol('→', _)] => "xrightarrow",
            [Node::Symbol('←', _)] => "xleftarrow",
            _ => {
                let set = |inside: String, (name, label): (&str, &String)| match label.is_empty() {
                    true => inside,
                    false => format!("\\{name}{{{label}}}{{{inside}}}"),
                };
                return [("underset", &under), ("overset", &over)]
                    .into_iter()
                    .fold(self.inner(base), set);
            }
        };
        if under.is_empty() {
            format!("\\{arrow}{{{over}}}")
        } else {
            format!("\\{arrow}[{under}]{{{over}}}")
        }
    }

    fn fenced(&mut self, open: Option<char>, close: Option<char>, body: &Row) {
        match (open, close, body.as_slice()) {
            (Some('('), Some(')'), [Node::Fraction { top, bottom, bar: false }]) => {
                return self.command("binom", &[top, bottom]);
            }
            (Some('{'), None, [Node::Table(table)]) => return self.environment("cases", "", table),
            (Some(open), Some(close), [Node::Table(table)])
                if table.is_all('c') && !table.equations =>
            {
                let kinds = [
                    ("()", "pmatrix"),
                    ("[]", "bmatrix"),
                    ("{}", "Bmatrix"),
                    ("||", "vmatrix"),
                    ("‖‖", "Vmatrix"),
                ];
                if let Some((_, name)) =
                    kinds.iter().find(|(pair, _)| pair.chars().eq([open, close]))
                {
                    return self.environment(name, "", table);
                }
            }
            _ => {}
        }
        let grows =
            body.iter().any(is_tall) && open.into_iter().chain(close).all(symbols::is_delimiter);
        let sized =
            |side: &str, c: Option<char>| format!("\\{side}{}", c.map_or(".".into(), spelling));
        if grows {
            self.put(&sized("left", open), Class::Opening);
            self.row(body);
            self.wants_space = false;
            self.put(&sized("right", close), Class::Closing);
        } else {
            open.into_iter().for_each(|c| self.symbol(c));
            self.row(body);
            close.into_iter().for_each(|c| self.symbol(c));
        }
    }

    fn table(&mut self, table: &Table) {
        let has_columns = table.rows.iter().any(|row| row.len() > 1);
        match (table.equations, has_columns) {
            (_, false) if self.tight => {
                self.put(&format!("\\substack{{{}}}", self.cells(table)), Class::Ordinary)
            }
            (true, true) => self.environment("aligned", "", table),
            (true, false) => self.environment("gathered", "", table),
            _ if table.is_all('c') => self.environment("matrix", "", table),
            _ => self.environment(
                "array",
                &format!("{{{}}}", String::from_iter(&table.columns)),
                table,
            ),
        }
    }

    fn environment(&mut self, name: &str, columns: &str, table: &Table) {
        self.put(
            &format!("\\begin{{{name}}}{columns} {} \\end{{{name}}}", self.cells(table)),
            Class::Ordinary,
        );
    }

    fn cells(&self, table: &Table) -> String {
        let line = |row: &Vec<Row>| {
            let mut line = String::new();
            for (column, cell) in row.iter().enumerate() {
                let is_joined = table.equations
                    && cell.first().is_some_and(|node| node.class() == Class::Relation);
                line.push_str(if column == 0 {
                    ""
                } else if is_joined {
                    " &"
                } else {
                    " & "
                });
                line.push_str(&self.inner(cell));
            }
            line.trim_start().to_owned()
        };
        table.rows.iter().map(line).collect::<Vec<_>>().join(" \\\\ ")
    }
}

/// Looks back only as far as a command can be long, or a run of letters would take quadratic time.
fn ends_with_command(latex: &str) -> bool {
    const LONGEST_COMMAND: usize = 24;
    let mut end = latex.bytes().rev().take(LONGEST_COMMAND).enumerate();
    matches!(end.find(|(_, byte)| !byte.is_ascii_alphabetic()), Some((1.., b'\\')))
}

fn is_tall(node: &Node) -> bool {
    match node {
        Node::Fraction { .. } | Node::Table(_) => true,
        Node::Symbol(..) => matches!(node.class(), Class::Large | Class::Integral),
        Node::Root { body, .. }
        | Node::Scripts { base: body, .. }
        | Node::Fenced { body, .. }
        | Node::Accented(_, body)
        | Node::Wrapped(_, body) => body.iter().any(is_tall),
        _ => false,
    }
}

fn spelling(c: char) -> String {
    match (c, symbols::command(c)) {
        (_, Some(name)) => format!("\\{name}"),
        ('−', _) => "-".into(),
        ('∗', _) => "*".into(),
        ('^', _) => "\\text{\\textasciicircum}".into(),
        _ => c.into(),
    }
}

fn function(name: &str, with_limits: bool) -> String {
    let joined = name.replace(char::is_whitespace, "");
    if symbols::is_function(&joined) {
        return format!("\\{joined}");
    }
    let name = escape(name).replace(char::is_whitespace, "\\,");
    format!("\\operatorname{}{{{name}}}", if with_limits { "*" } else { "" })
}

fn script_text(row: &Row) -> String {
    Line { tight: true, ..Line::default() }.of(row)
}

fn script(sign: char, row: &Row) -> String {
    let text = script_text(row);
    match row.as_slice() {
        [] => String::new(),
        [Node::Symbol(_, Font::Usual)] if text.is_ascii() => format!("{sign}{text}"),
        _ => format!("{sign}{{{text}}}"),
    }
}

fn text_command(text: &str, font: Font) -> String {
    let name = match font {
        Font::Bold | Font::BoldItalic => "textbf",
        Font::Italic => "textit",
        Font::Mono => "texttt",
        _ => "text",
    };
    format!("\\{name}{{{}}}", escape(text))
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '\\' => escaped.push_str("\\textbackslash{}"),
            '^' => escaped.push_str("\\textasciicircum{}"),
            '~' => escaped.push_str("\\textasciitilde{}"),
            '{' | '}' | '$' | '%' | '&' | '#' | '_' => escaped.extend(['\\', c]),
            '\u{a0}' | '\n' | '\r' | '\t' => escaped.push(' '),
            _ => escaped.push(c),
        }
    }
    escaped
}
