//! Reads OMML.

use crate::node::{Effect, Font, Node, Place, Row, Table, push_symbols, tidy};
use crate::symbols::{self, Accent, Class};
use crate::xml::Element;

/// Word marks an alignment point in an equation array with this character.
const ALIGNMENT_POINT: Node = Node::Symbol('&', Font::Usual);

pub fn read(element: &Element) -> Row {
    if element.name == "oMathPara" && element.all("oMath").count() > 1 {
        return equations(element.all("oMath"));
    }
    let mut row = Row::new();
    element.children.iter().for_each(|child| push(child, &mut row));
    tidy(row)
}

/// The value of a property in the element's own `…Pr` child. One that is only present is "1".
fn property<'a>(element: &'a Element, name: &str) -> Option<&'a str> {
    let mut sets = element.children.iter().filter(|child| child.name.ends_with("Pr"));
    sets.find_map(|set| set.child(name)).map(|property| property.attribute("val").unwrap_or("1"))
}

fn is_on(element: &Element, name: &str) -> bool {
    matches!(property(element, name), Some("1" | "on" | "true"))
}

fn character(element: &Element, name: &str, usual: char) -> Option<char> {
    property(element, name)
        .map_or(Some(usual), |text| text.trim().chars().next())
        .map(symbols::usual_form)
}

fn push(element: &Element, row: &mut Row) {
    let part = |name| element.child(name).map(read).unwrap_or_default();
    match element.name.as_str() {
        "r" => run(element, row),
        "f" => match property(element, "type") {
            Some("lin" | "skw") => row.extend(
                [operand(part("num")), vec![Node::Symbol('/', Font::Usual)], operand(part("den"))]
                    .concat(),
            ),
            kind => row.push(Node::Fraction {
                top: part("num"),
                bottom: part("den"),
                bar: kind != Some("noBar"),
            }),
        },
        "rad" => row.push(Node::Root {
            degree: if is_on(element, "degHide") { Row::new() } else { part("deg") },
            body: part("e"),
        }),
        "sSub" | "sSup" | "sSubSup" => row.extend(Node::scripts(
            known_function(part("e")),
            part("sub"),
            part("sup"),
            Place::After,
        )),
        "sPre" => row.extend(Node::scripts(part("e"), part("sub"), part("sup"), Place::Before)),
        "limLow" => row.extend(stacked(known_function(part("e")), part("lim"), Row::new())),
        "limUpp" => row.extend(stacked(known_function(part("e")), Row::new(), part("lim"))),
        "nary" => {
            let operator = character(element, "chr", '∫').map(|c| Node::Symbol(c, Font::Usual));
            row.extend(Node::scripts(
                operator.into_iter().collect(),
                part("sub"),
                part("sup"),
                Place::After,
            ));
            row.extend(part("e"));
        }
        "func" => row.extend([function(part("fName")), part("e")].concat()),
        "d" => row.push(delimited(element)),
        "acc" => row.extend(marked(property(element, "chr").unwrap_or("\u{302}"), true, part("e"))),
        "bar" => row.extend(marked("‾", property(element, "pos") == Some("top"), part("e"))),
        "groupChr" => row.extend(grouped(element, part("e"))),
        "borderBox" => {
            let is_struck =
                ["strikeBLTR", "strikeTLBR", "strikeH"].iter().any(|strike| is_on(element, strike));
            row.push(Node::Wrapped(
                if is_struck { Effect::Cancelled } else { Effect::Boxed },
                part("e"),
            ));
        }
        "phant" if property(element, "show").is_some() && !is_on(element, "show") => {
            row.push(Node::Wrapped(Effect::Phantom, part("e")))
        }
        "eqArr" => row.extend(equations(element.all("e"))),
        "m" => row.push(Node::Table(matrix(element))),
        "del" | "moveFrom" => {}
        name if name.ends_with("Pr") => {}
        _ => element.children.iter().for_each(|child| push(child, row)),
    }
}

fn run(element: &Element, row: &mut Row) {
    let text: String = element.all("t").map(|text| text.text.as_str()).collect();
    // Tracked changes stand inside a run, around its text.
    if let Some(inserted) = element.child("ins") {
        return run(inserted, row);
    }
    if is_on(element, "nor") && !text.trim().is_empty() {
        let font = [("b", Font::Bold), ("i", Font::Italic)]
            .into_iter()
            .find(|(name, _)| is_on(element, name));
        return row.push(Node::Text(text, font.map_or(Font::Usual, |(_, font)| font)));
    }
    let font = match (property(element, "scr").map(Font::named), property(element, "sty")) {
        (Some(font), _) if font != Font::Usual => font,
        (_, Some("p")) => Font::Upright,
        (_, Some("b")) => Font::Bold,
        (_, Some("bi")) => Font::BoldItalic,
        _ => Font::Usual,
    };
    match is_on(element, "lit") && text == "&" {
        true => row.push(Node::Text(text, Font::Usual)),
        false => push_symbols(row, &text, font),
    }
}

/// One side of a fraction that is written on the line.
fn operand(row: Row) -> Row {
    match row.iter().skip(1).any(|node| node.class() == Class::Binary) {
        true => vec![Node::Fenced { open: Some('('), close: Some(')'), body: row }],
        false => row,
    }
}

fn name_of(row: &Row) -> Option<String> {
    let letter = |node: &Node| match node {
        Node::Symbol(c, _) if c.is_alphanumeric() => Some(*c),
        Node::Space(_) => Some(' '),
        _ => None,
    };
    row.iter().map(letter).collect()
}

fn known_function(row: Row) -> Row {
    name_of(&row)
        .filter(|name| symbols::is_function(name))
        .map_or(row, |name| vec![Node::Function(name)])
}

fn function(mut row: Row) -> Row {
    if let [Node::Scripts { base, .. }] = row.as_mut_slice() {
        *base = function(std::mem::take(base));
    }
    match name_of(&row) {
        Some(name) if matches!(row.first(), Some(Node::Symbol(_, Font::Upright))) => {
            vec![Node::Function(name)]
        }
        _ => known_function(row),
    }
}

/// Word stacks one limit at a time.
fn stacked(mut base: Row, below: Row, above: Row) -> Row {
    if let [Node::Scripts { above: free, place: Place::Stacked, .. }] = base.as_mut_slice()
        && free.is_empty()
        && below.is_empty()
    {
        *free = above;
        return base;
    }
    Node::scripts(base, below, above, Place::Stacked)
}

fn marked(mark: &str, above: bool, base: Row) -> Row {
    if let Some(accent) = Accent::find(mark, above) {
        return vec![Node::Accented(accent, base)];
    }
    let mut label = Row::new();
    push_symbols(&mut label, mark, Font::Usual);
    if above { stacked(base, Row::new(), label) } else { stacked(base, label, Row::new()) }
}

/// A brace around its content, or an arrow that stays on the line while its content labels it.
fn grouped(element: &Element, content: Row) -> Row {
    let mark = property(element, "chr").unwrap_or("⏟");
    let is_above = property(element, "pos") == Some("top");
    let arrow = mark.chars().next().filter(|c| Class::of(*c) == Class::Relation);
    let arrow = arrow.map(|c| vec![Node::Symbol(c, Font::Usual)]);
    match (arrow, is_above, property(element, "vertJc") == Some("bot")) {
        (Some(arrow), false, true) => stacked(arrow, Row::new(), content),
        (Some(arrow), true, false) => stacked(arrow, content, Row::new()),
        _ => marked(mark, is_above, content),
    }
}

fn delimited(element: &Element) -> Node {
    let separator = character(element, "sepChr", '|').map(|c| Node::Symbol(c, Font::Usual));
    let parts: Vec<Row> = element.all("e").map(read).collect();
    Node::Fenced {
        open: character(element, "begChr", '('),
        close: character(element, "endChr", ')'),
        body: parts.join(separator.as_slice()),
    }
}

fn equations<'a>(lines: impl Iterator<Item = &'a Element>) -> Row {
    let cells = |line: &Element| {
        read(line).split(|node| *node == ALIGNMENT_POINT).map(|cell| tidy(cell.to_vec())).collect()
    };
    let rows: Vec<Vec<Row>> = lines.map(cells).collect();
    if let [line] = rows.as_slice()
        && let [only] = line.as_slice()
    {
        return numbered(only);
    }
    let rows = rows.iter().map(|line| line.iter().map(numbered).collect()).collect();
    vec![Node::Table(Table { rows, equations: true, ..Table::default() })]
}

/// Word sets an equation's number after a `#`.
fn numbered(row: &Row) -> Row {
    row.iter()
        .map(
            |node| {
                if matches!(node, Node::Symbol('#', _)) { Node::Space(36) } else { node.clone() }
            },
        )
        .collect()
}

fn matrix(element: &Element) -> Table {
    let rows: Vec<Vec<Row>> =
        element.all("mr").map(|row| row.all("e").map(read).collect()).collect();
    let groups = element
        .child("mPr")
        .and_then(|set| set.child("mcs"))
        .into_iter()
        .flat_map(|groups| groups.all("mc"));
    let alignments = groups.flat_map(|group| {
        let alignment = property(group, "mcJc")
            .and_then(|name| name.chars().next())
            .filter(|c| "lr".contains(*c));
        std::iter::repeat_n(
            alignment.unwrap_or('c'),
            property(group, "count").and_then(|count| count.parse().ok()).unwrap_or(1),
        )
    });
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    Table {
        columns: alignments.chain(std::iter::repeat('c')).take(width).collect(),
        rows,
        // Two columns that touch are the sides of equations.
        equations: width == 2 && property(element, "cGp") == Some("1"),
        ..Table::default()
    }
}
