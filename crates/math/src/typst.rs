//! Writes typst maths. Every character other than an ASCII letter or digit is an escape or stands
//! in a string literal, so nothing in an equation can become code.

use std::fmt::Write;

use crate::node::{Effect, Font, Node, Place, Table};
use crate::symbols::{self, Class, Shape};

/// Adds `text` in quotation marks.
pub fn string_literal(text: &str, out: &mut String) {
    out.push('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => out.extend(['\\', c]),
            '\n' => out.push_str("\\n"),
            '\t' => out.push(' '),
            _ if c.is_control() => {}
            _ => out.push(c),
        }
    }
    out.push('"');
}

pub fn write(row: &[Node]) -> String {
    match row {
        [Node::Table(table)] if table.equations => {
            let line = |cells: &Vec<_>| {
                cells.iter().map(|cell: &Vec<_>| sequence(cell)).collect::<Vec<_>>().join("&")
            };
            table.rows.iter().map(line).collect::<Vec<_>>().join(" \\ ")
        }
        _ => argument(row),
    }
}

/// The lines of an equation, each cut before its operators, where a line may break.
pub fn terms(row: &[Node]) -> Vec<Vec<String>> {
    let is_operator = |node: &Node| matches!(node.class(), Class::Relation | Class::Binary);
    let line = |row: &[Node]| {
        let terms = row.chunk_by(|before, next| !is_operator(next) || is_operator(before));
        // With nothing before it, an operator would be spaced as a sign.
        let lead = |index| if index > 0 { "\"\"" } else { "" };
        terms.enumerate().map(|(index, term)| [lead(index), &sequence(term)].concat()).collect()
    };
    match row {
        [Node::Table(table)] if table.equations => {
            table.rows.iter().map(|cells| line(&cells.concat())).collect()
        }
        _ => vec![line(row)],
    }
}

fn argument(row: &[Node]) -> String {
    if row.is_empty() { "\"\"".into() } else { sequence(row) }
}

fn sequence(row: &[Node]) -> String {
    let mut out = String::new();
    for (index, item) in row.iter().enumerate() {
        let is_digit = |index: Option<usize>| {
            matches!(
                index.and_then(|index| row.get(index)),
                Some(Node::Symbol('0'..='9', Font::Usual))
            )
        };
        let in_number = is_digit(index.checked_sub(1)) && is_digit(Some(index + 1));
        let piece = match item {
            Node::Symbol(c @ ('.' | ','), _) if in_number => {
                format!("class(\"normal\",{})", escape(*c))
            }
            _ => node(item),
        };
        // A space beside a string or a bar would show, so one stands only where names would run together.
        if out.ends_with(|c: char| c.is_ascii_alphanumeric())
            && piece.starts_with(|c: char| c.is_ascii_alphanumeric())
        {
            out.push(' ');
        }
        out.push_str(&piece);
    }
    out
}

fn escape(c: char) -> String {
    if c.is_ascii_alphanumeric() { c.into() } else { c.escape_unicode().to_string() }
}

fn quoted(text: &str) -> String {
    let mut out = String::new();
    string_literal(text, &mut out);
    out
}

fn in_font(content: String, font: Font) -> String {
    let name = match font {
        Font::Usual => return content,
        Font::Bold => return format!("bold(upright({content}))"),
        Font::Upright => "upright",
        Font::Italic => "italic",
        Font::BoldItalic => "bold",
        Font::Script => "cal",
        Font::Fraktur => "frak",
        Font::DoubleStruck => "bb",
        Font::Sans => "sans",
        Font::Mono => "mono",
    };
    format!("{name}({content})")
}

fn node(node: &Node) -> String {
    match node {
        Node::Symbol(c, font) => in_font(escape(*c), *font),
        Node::Tall(c, height) => format!("stretch({},size:#({height}em))", escape(*c)),
        Node::Text(text, font) => in_font(quoted(&text.replace(' ', "\u{a0}")), *font),
        Node::Function(name) => format!("op({})", quoted(name)),
        Node::Space(width) => format!("#h({:.3}em);", *width as f32 / 18.0),
        Node::Fraction { top, bottom, bar: true } => {
            format!("frac({},{})", argument(top), argument(bottom))
        }
        Node::Fraction { top, bottom, bar: false } => {
            format!("vec(delim:#none,{},{})", argument(top), argument(bottom))
        }
        Node::Root { degree, body } if degree.is_empty() => format!("sqrt({})", argument(body)),
        Node::Root { degree, body } => format!("root({},{})", argument(degree), argument(body)),
        Node::Scripts { base, below, above, place } => scripts(base, below, above, *place),
        Node::Accented(accent, base) => match accent.shape {
            Shape::Mark => format!("accent({},{})", argument(base), escape(accent.mark())),
            Shape::Line | Shape::Brace => format!("{}({})", accent.latex, argument(base)),
        },
        Node::Fenced { open, close, body } => match (open, close, body.as_slice()) {
            (Some('('), Some(')'), [Node::Fraction { top, bottom, bar: false }]) => {
                format!("binom({},{})", argument(top), argument(bottom))
            }
            _ => {
                let side = |c: &Option<char>, class| {
                    c.map_or("\"\"".into(), |c| format!("class(\"{class}\",{})", escape(c)))
                };
                format!(
                    "lr({}{} {})",
                    side(open, "opening"),
                    sequence(body),
                    side(close, "closing")
                )
            }
        },
        Node::Table(table) => matrix(table),
        Node::Wrapped(effect, body) => wrapped(*effect, &argument(body)),
    }
}

fn scripts(base: &[Node], below: &[Node], above: &[Node], place: Place) -> String {
    let content = argument(base);
    let is_primes =
        !above.is_empty() && above.iter().all(|node| matches!(node, Node::Symbol('′', _)));
    let mut out = match (place, base) {
        (Place::Stacked, [only @ Node::Symbol(..)]) if only.class() == Class::Large => {
            format!("attach({content}")
        }
        (Place::Stacked, [only @ Node::Symbol(..)]) if only.class() == Class::Relation => {
            format!("attach(limits(stretch({content}))")
        }
        (Place::Stacked, [Node::Function(name)]) if symbols::takes_limits(name) => {
            format!("attach(limits({content},inline:#false)")
        }
        (Place::Stacked, _) => format!("attach(limits({content})"),
        _ => format!("attach({content}"),
    };
    let corners = match place {
        Place::Stacked => ["b", "t"],
        Place::After => ["br", "tr"],
        Place::Before => ["bl", "tl"],
    };
    for (corner, script) in
        corners.into_iter().zip([below, above]).filter(|(_, script)| !script.is_empty())
    {
        let script = if is_primes && corner == "tr" {
            format!("primes(#{})", script.len())
        } else {
            sequence(script)
        };
        let _ = write!(out, ",{corner}:{script}");
    }
    out + ")"
}

fn wrapped(effect: Effect, body: &str) -> String {
    match effect {
        Effect::Boxed => format!("#box(stroke:0.5pt,inset:0.35em,$display({body})$);"),
        Effect::Cancelled => format!("cancel({body})"),
        Effect::Phantom => format!("#hide(${body}$);"),
        Effect::Coloured(rgb) => format!("#text(fill:rgb(\"{:06x}\"),${body}$);", rgb & 0xff_ffff),
        Effect::DisplaySize => format!("display({body})"),
    }
}

fn matrix(table: &Table) -> String {
    let line = |cells: &Vec<Vec<Node>>| {
        if table.equations {
            return cells
                .iter()
                .map(|cell| format!("display({})", argument(cell)))
                .collect::<Vec<_>>()
                .join("&");
        }
        let cell = |(cell, alignment): (&Vec<Node>, &char)| match alignment {
            'l' => format!("&{}", argument(cell)),
            'r' => format!("{}&", argument(cell)),
            _ => argument(cell),
        };
        cells.iter().zip(&table.columns).map(cell).collect::<Vec<_>>().join(",")
    };
    // typst refuses a rule outside the matrix.
    let inner = |rules: &[usize], count: usize| -> String {
        rules
            .iter()
            .filter(|rule| (1..count).contains(rule))
            .map(|rule| format!("{rule},"))
            .collect()
    };
    let rules = format!(
        "hline:({}),vline:({})",
        inner(&table.row_rules, table.rows.len()),
        inner(&table.column_rules, table.columns.len())
    );
    let lines: Vec<_> = table.rows.iter().map(line).collect();
    format!(
        "mat(delim:#none,row-gap:#0.4em,column-gap:#1em,augment:#({rules}),{})",
        lines.join(" ;")
    )
}
