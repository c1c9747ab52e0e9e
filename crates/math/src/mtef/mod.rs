//! Reads MTEF, in which Equation Editor and MathType keep an equation inside an Office file.
//!
//! Such an equation comes with a picture of itself, so anything unknown fails the whole of it.

mod records;
mod templates;

use self::records::Record;
use self::templates::Template;
use crate::node::{Effect, Font, Node, Place, Row, Table, push_symbols, tidy};
use crate::symbols::{self, Accent, Class};

const TEXT: u8 = 1;
const FUNCTION: u8 = 2;
const SYMBOL: u8 = 6;
const VECTOR: u8 = 7;
/// Alignment points and the like.
const MARKER: u8 = 23;
const SPACE: u8 = 24;

/// Each embellishment nests what it belongs to once more.
const MAX_STACKED: usize = 4;

pub fn read(stream: &[u8]) -> Option<Row> {
    line(&records::decode(stream)?).filter(|row| !row.is_empty())
}

fn line(records: &[Record]) -> Option<Row> {
    let mut row = Row::new();
    let is_one_word =
        |a: &Record, b: &Record| matches!((letter(a), letter(b)), (Some(a), Some(b)) if a.0 == b.0);
    for group in records.chunk_by(is_one_word) {
        match letter(&group[0]) {
            Some((style, _)) => {
                let text: String = group.iter().filter_map(letter).map(|(_, c)| c).collect();
                push_words(&mut row, &text, style);
            }
            None => push(&mut row, &group[0])?,
        }
    }
    Some(tidy(without_padding(row)))
}

/// People type spaces to make up for the editor's tight setting. Only those between words mean something.
fn without_padding(row: Row) -> Row {
    let is_word = |node: &Node| match node {
        Node::Symbol(c, _) => c.is_alphanumeric(),
        other => matches!(other, Node::Text(..)),
    };
    let (mut kept, mut follows_space) = (Row::new(), false);
    for node in row {
        if matches!(node, Node::Space(_)) {
            follows_space = true;
            continue;
        }
        if std::mem::take(&mut follows_space) && is_word(&node) && kept.last().is_some_and(is_word)
        {
            kept.push(Node::Space(5));
        }
        kept.push(node);
    }
    kept
}

/// A plain letter or space of running text or of a function's name, with its style.
fn letter(record: &Record) -> Option<(u8, char)> {
    let Record::Character { style: style @ (TEXT | FUNCTION), code, embellishments } = record
    else {
        return None;
    };
    let c = char::from_u32((*code).into()).filter(|c| c.is_alphabetic() || *c == ' ')?;
    embellishments.is_empty().then_some((*style, c))
}

fn push_words(row: &mut Row, text: &str, style: u8) {
    match text.trim() {
        "" => row.push(Node::Space(5)),
        name if symbols::is_function(name) => row.push(Node::Function(name.into())),
        letter if letter.chars().count() == 1 => push_symbols(row, letter, Font::Upright),
        name if style == FUNCTION => row.push(Node::Function(name.into())),
        _ => row.push(Node::Text(text.into(), Font::Usual)),
    }
}

fn push(row: &mut Row, record: &Record) -> Option<()> {
    match record {
        Record::Line(records) => row.extend(line(records)?),
        Record::Character { style, code, embellishments } => {
            let marks = (embellishments.len() <= MAX_STACKED).then_some(embellishments)?;
            row.extend(marks.iter().try_fold(character(*style, *code)?, embellished)?);
        }
        Record::Template(template, parts) => push_template(row, *template, parts)?,
        Record::Pile(lines) => {
            let mut lines = slots(lines)?;
            lines.retain(|line| !line.is_empty());
            row.extend(if lines.len() < 2 { lines.concat() } else { vec![table(&lines, 1)] });
        }
        Record::Matrix(columns @ 1.., cells) => row.push(table(&slots(cells)?, *columns)),
        Record::Matrix(..) | Record::Embellishment(_) => return None,
    }
    Some(())
}

fn character(style: u8, code: u16) -> Option<Row> {
    let mut row = Row::new();
    match (style, code) {
        (MARKER, _) => {}
        (SPACE, _) | (_, 0xEB00..=0xEB08 | 0xEF00..=0xEF08) => row.push(Node::Space(4)),
        // MathType's own characters, and scripts that the Symbol font cannot have meant.
        (_, 0xE000..=0xF8FF) | (SYMBOL, 0x400..0x2000) => return None,
        _ => {
            let font = match style {
                TEXT | FUNCTION => Font::Upright,
                VECTOR => Font::Bold,
                _ => Font::Usual,
            };
            push_symbols(&mut row, char::from_u32(code.into())?.encode_utf8(&mut [0; 4]), font);
        }
    }
    Some(row)
}

fn embellished(mut base: Row, embellishment: &Record) -> Option<Row> {
    let Record::Embellishment(kind) = embellishment else { return None };
    let mark = match kind {
        5 | 6 | 18 => {
            push_symbols(
                &mut base,
                [(5, "′"), (6, "″"), (18, "‴")].iter().find(|it| it.0 == *kind)?.1,
                Font::Usual,
            );
            return Some(base);
        }
        10 => return Some(vec![Node::Wrapped(Effect::Cancelled, base)]),
        2 => "˙",
        3 => "¨",
        4 => "\u{20db}",
        8 => "~",
        9 => "^",
        11 | 14 => "→",
        12 | 15 => "←",
        13 => "↔",
        17 => "¯",
        19 => "⏜",
        20 => "˘",
        _ => return None,
    };
    Some(vec![Node::Accented(Accent::find(mark, true)?, base)])
}

/// The characters among a template's parts are the pieces that it is drawn with.
fn slots(parts: &[Record]) -> Option<Vec<Row>> {
    let slots = parts.iter().filter(|part| !matches!(part, Record::Character { .. }));
    slots.map(|slot| line(std::slice::from_ref(slot))).collect()
}

fn push_template(row: &mut Row, template: Template, parts: &[Record]) -> Option<()> {
    let mut slots = slots(parts)?.into_iter();
    let [first, second, third, fourth] = std::array::from_fn(|_| slots.next().unwrap_or_default());
    let nodes = match template {
        Template::Fence(open, close) => vec![Node::Fenced { open, close, body: first }],
        Template::Root => vec![Node::Root { degree: second, body: first }],
        Template::Fraction => vec![Node::Fraction { top: first, bottom: second, bar: true }],
        Template::Scripts => {
            while row.pop_if(|last| matches!(last, Node::Space(_))).is_some() {}
            let base = row.pop_if(|last| !matches!(last, Node::Scripts { .. }));
            Node::scripts(base.into_iter().collect(), first, second, Place::After)
        }
        Template::ScriptsBefore => Node::scripts(Row::new(), first, second, Place::After),
        Template::Operator(sign) => {
            let operator = match (sign, parts.last()?) {
                (Some(sign), _) => vec![Node::Symbol(sign, Font::Usual)],
                (None, own @ Record::Character { .. }) => line(std::slice::from_ref(own))?,
                (None, _) => fourth,
            };
            [with_limits(enlarged(operator), second, third), first].concat()
        }
        Template::Limit => with_limits(first, second, third),
        Template::Marked { mark, above } => {
            let marked = vec![Node::Accented(Accent::find(mark, above)?, first)];
            let (below, above) = if above { (Row::new(), second) } else { (second, Row::new()) };
            Node::scripts(marked, below, above, Place::Stacked)
        }
        Template::Arrow { sign, is_only_below } => {
            let (below, above) = if is_only_below { (first, second) } else { (second, first) };
            Node::scripts(vec![Node::Symbol(sign, Font::Usual)], below, above, Place::Stacked)
        }
        Template::Wrapped(effect) => vec![Node::Wrapped(effect, first)],
    };
    row.extend(nodes);
    Some(())
}

/// People type a Greek capital where a template asks for its operator.
fn enlarged(operator: Row) -> Row {
    match operator[..] {
        [Node::Symbol('Σ', font)] => vec![Node::Symbol('∑', font)],
        [Node::Symbol('Π', font)] => vec![Node::Symbol('∏', font)],
        _ => operator,
    }
}

fn with_limits(base: Row, below: Row, above: Row) -> Row {
    let places_its_own = match &base[..] {
        [Node::Function(name)] => symbols::takes_limits(name),
        [sign] => matches!(sign.class(), Class::Large | Class::Integral),
        _ => false,
    };
    Node::scripts(base, below, above, if places_its_own { Place::After } else { Place::Stacked })
}

fn table(cells: &[Row], columns: usize) -> Node {
    let rows = cells.chunks(columns).map(<[Row]>::to_vec).collect();
    Node::Table(Table { rows, columns: vec!['c'; columns], ..Table::default() })
}
