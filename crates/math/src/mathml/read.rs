//! Reads presentation MathML.

use crate::node::{Effect, Font, Node, Place, Row, Table, push_symbols, tidy};
use crate::symbols::{self, Accent, Class};
use crate::xml::Element;

pub fn tex_annotation(math: &Element) -> Option<String> {
    let is_tex = |note: &&Element| {
        note.attribute("encoding").is_some_and(|name| name.to_ascii_lowercase().ends_with("tex"))
    };
    let annotation =
        math.child("semantics").and_then(|semantics| semantics.all("annotation").find(is_tex));
    Some(without_style_wrapper(&annotation?.text).to_owned()).filter(|tex| !tex.is_empty())
}

/// `latex` trimmed, and without the group that MediaWiki puts around every equation.
pub fn without_style_wrapper(latex: &str) -> &str {
    let latex = latex.trim();
    let inner = ["{\\displaystyle ", "{\\textstyle "]
        .iter()
        .find_map(|style| latex.strip_prefix(style)?.strip_suffix('}'));
    // The first brace may close before the last one.
    let is_one_group = |inner: &&str| {
        let (mut depth, mut is_escaped) = (0, false);
        inner.bytes().all(|byte| {
            if !is_escaped {
                depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            }
            is_escaped = !is_escaped && byte == b'\\';
            depth >= 0
        })
    };
    inner.filter(is_one_group).map_or(latex, str::trim)
}

pub fn read(element: &Element) -> Row {
    let mut row = Row::new();
    push(element, &mut row);
    tidy(row)
}

fn sequence(elements: &[Element]) -> Row {
    let mut row = Row::new();
    elements.iter().for_each(|element| push(element, &mut row));
    tidy(row)
}

fn push(element: &Element, row: &mut Row) {
    let part = |index: usize| element.children.get(index).map(read).unwrap_or_default();
    let inside = || sequence(&element.children);
    match element.name.as_str() {
        "mi" | "mn" | "mo" => token(element, row),
        "mtext" | "ms" => text(element, row),
        "mspace" => {
            let width = element.attribute("width").or_else(|| style(element, "margin-left"));
            row.push(Node::Space(
                width.and_then(ems).map_or(0, |ems| (ems.clamp(-2.0, 20.0) * 18.0).round() as i32),
            ));
        }
        "mfrac" => {
            let bar = element.attribute("linethickness").and_then(ems) != Some(0.0);
            row.extend(styled(
                element,
                vec![Node::Fraction { top: part(0), bottom: part(1), bar }],
            ));
        }
        "msqrt" => row.push(Node::Root { degree: Row::new(), body: inside() }),
        "mroot" => row.push(Node::Root { degree: part(1), body: part(0) }),
        "msub" => row.extend(Node::scripts(part(0), part(1), Row::new(), Place::After)),
        "msup" => row.extend(Node::scripts(part(0), Row::new(), part(1), Place::After)),
        "msubsup" => row.extend(Node::scripts(part(0), part(1), part(2), Place::After)),
        "munderover" => {
            row.extend(Node::scripts(part(0), unpadded(part(1)), unpadded(part(2)), Place::Stacked))
        }
        "munder" => row.extend(stacked(element, part(0), false)),
        "mover" => row.extend(stacked(element, part(0), true)),
        "mmultiscripts" => row.extend(multiscripts(&element.children)),
        "mtable" => row.push(Node::Table(table(element))),
        "mfenced" => row.push(fenced(element)),
        "menclose" => {
            let notation = element.attribute("notation").unwrap_or_default();
            row.push(Node::Wrapped(
                if notation.contains("strike") { Effect::Cancelled } else { Effect::Boxed },
                inside(),
            ));
        }
        "mphantom" => row.push(Node::Wrapped(Effect::Phantom, inside())),
        "mpadded"
            if element.attribute("width") == Some("0") && element.child("mphantom").is_some() => {}
        "semantics" | "maction" => row.extend(part(0)),
        "annotation" | "annotation-xml" => {}
        _ if element.children.is_empty() => push_symbols(row, element.text.trim(), Font::Usual),
        _ => row.extend(styled(element, group(&element.children))),
    }
}

fn font(element: &Element) -> Font {
    match element.attribute("mathvariant") {
        Some(name) => Font::named(name),
        None if style(element, "font-weight") == Some("bold") => Font::Bold,
        None if style(element, "font-style") == Some("italic") => Font::Italic,
        None if style(element, "font-family") == Some("monospace") => Font::Mono,
        None => Font::Usual,
    }
}

fn token(element: &Element, row: &mut Row) {
    let text = element.deep_text();
    let text = text.trim_matches(|c: char| c.is_ascii_whitespace());
    let is_word = text.chars().nth(1).is_some() && element.name != "mn";
    let is_name = element.name == "mo" && text.starts_with(|c: char| c.is_ascii_alphabetic());
    let height = element.attribute("minsize").and_then(ems);
    match (font(element), text.chars().next(), height) {
        (Font::Usual | Font::Upright, ..)
            if is_name && (is_word || element.attribute("lspace").is_some())
                || symbols::is_function(text) =>
        {
            row.push(Node::Function(text.into()));
        }
        (_, Some(c), Some(height)) if symbols::is_delimiter(c) => {
            row.push(Node::Tall(c, height.clamp(1.0, 5.0)))
        }
        (Font::Usual, Some(c), _) if is_word && c < '\u{2000}' => {
            push_symbols(row, text, Font::Upright)
        }
        (font, ..) => push_symbols(row, text, font),
    }
}

fn text(element: &Element, row: &mut Row) {
    let text = element.deep_text();
    if text.trim().is_empty() {
        return push_symbols(row, text.trim_matches(['\n', '\r', '\t']), Font::Usual);
    }
    let font = Some(font(element)).filter(|font| *font != Font::Upright).unwrap_or(Font::Usual);
    row.push(Node::Text(text.replace(['\u{a0}', '\n'], " "), font));
}

fn stacked(element: &Element, base: Row, above: bool) -> Row {
    let Some(label) = element.children.get(1) else { return base };
    if let Some(accent) = Accent::find(&label.text, above).filter(|_| label.name == "mo") {
        return vec![Node::Accented(accent, base)];
    }
    let label = unpadded(read(label));
    let (below, above) = if above { (Row::new(), label) } else { (label, Row::new()) };
    Node::scripts(base, below, above, Place::Stacked)
}

/// math-core lengthens an arrow by padding its label and stacking a space on it.
fn unpadded(mut label: Row) -> Row {
    while label.pop_if(|node| matches!(node, Node::Space(_))).is_some() {}
    label.into_iter().skip_while(|node| matches!(node, Node::Space(_))).collect()
}

fn multiscripts(children: &[Element]) -> Row {
    let Some((base, scripts)) = children.split_first() else { return Row::new() };
    let sides =
        scripts.splitn(2, |script| script.name == "mprescripts").zip([Place::After, Place::Before]);
    sides.fold(read(base), |base, (scripts, place)| {
        let every_other =
            |first: usize| scripts.iter().skip(first).step_by(2).flat_map(read).collect();
        Node::scripts(base, every_other(0), every_other(1), place)
    })
}

/// A row that begins or ends with a delimiter that stretches is a fence.
fn group(children: &[Element]) -> Row {
    let fence = |element: &Element| {
        let stretches = element.name == "mo"
            && element.attribute("stretchy") != Some("false")
            && element.attribute("minsize").is_none();
        let c = element.text.trim().chars().next().map(symbols::usual_form);
        stretches
            .then_some(c.filter(|c| !symbols::is_invisible(*c)))
            .filter(|c| c.is_none_or(symbols::is_delimiter))
    };
    match children {
        [first, body @ .., last] => match (fence(first), fence(last)) {
            (Some(open), Some(close))
                if !body
                    .iter()
                    .filter_map(fence)
                    .flatten()
                    .any(|c| Class::of(c) == Class::Closing) =>
            {
                vec![Node::Fenced { open, close, body: sequence(body) }]
            }
            (Some(open), None) if body.is_empty() && last.name == "mtable" => {
                vec![Node::Fenced { open, close: None, body: read(last) }]
            }
            _ => sequence(children),
        },
        _ => sequence(children),
    }
}

fn fenced(element: &Element) -> Node {
    let side = |name, usual| {
        element
            .attribute(name)
            .map_or(Some(usual), |text| text.trim().chars().next().map(symbols::usual_form))
    };
    let separator = side("separators", ',').map(|c| Node::Symbol(c, Font::Usual));
    let parts: Vec<Row> = element.children.iter().map(read).collect();
    Node::Fenced {
        open: side("open", '('),
        close: side("close", ')'),
        body: parts.join(separator.as_slice()),
    }
}

fn styled(element: &Element, mut row: Row) -> Row {
    let colour = style(element, "color")
        .and_then(|colour| u32::from_str_radix(colour.strip_prefix('#')?, 16).ok());
    let effects = [
        (element.attribute("displaystyle") == Some("true")).then_some(Effect::DisplaySize),
        colour.map(Effect::Coloured),
        style(element, "border").map(|_| Effect::Boxed),
    ];
    for effect in effects.into_iter().flatten() {
        row = vec![Node::Wrapped(effect, row)];
    }
    row
}

fn table(element: &Element) -> Table {
    let mut table = Table::default();
    let listed: Vec<_> =
        element.attribute("columnalign").unwrap_or_default().split_whitespace().collect();
    for (index, row) in element.children.iter().enumerate() {
        let mut cells: Vec<&Element> = row.children.iter().collect();
        if row.name == "mlabeledtr" && !cells.is_empty() {
            cells.rotate_left(1);
        }
        if cells.first().is_some_and(|cell| style(cell, "border-top").is_some()) {
            table.row_rules.push(index);
        }
        for (column, cell) in cells.iter().enumerate().skip(table.columns.len()) {
            let inherited = listed.get(column).or(listed.last()).copied();
            let alignment =
                style(cell, "text-align").or(cell.attribute("columnalign")).or(inherited);
            table.columns.push(
                alignment
                    .and_then(|name| name.chars().next())
                    .filter(|c| "lr".contains(*c))
                    .unwrap_or('c'),
            );
            table.column_rules.extend(style(cell, "border-right").map(|_| column + 1));
        }
        table.rows.push(cells.into_iter().map(|cell| sequence(&cell.children)).collect());
    }
    table.row_rules.extend(style(element, "border-top").map(|_| 0));
    table.column_rules.extend(style(element, "border-left").map(|_| 0));
    if table.rows.len() > 1 {
        table.rows.pop_if(|row| matches!(row.as_slice(), [cell] if cell.is_empty()));
    }
    let alternates = table
        .columns
        .iter()
        .zip(['r', 'l'].iter().cycle())
        .all(|(column, wanted)| column == wanted);
    table.equations =
        element.attribute("displaystyle") == Some("true") && (alternates || table.columns == ['c']);
    table
}

fn style<'a>(element: &'a Element, property: &str) -> Option<&'a str> {
    let mut declarations = element
        .attribute("style")?
        .split(';')
        .filter_map(|declaration| declaration.split_once(':'));
    declarations.find(|(name, _)| name.trim() == property).map(|(_, value)| value.trim())
}

fn ems(length: &str) -> Option<f32> {
    let number = length.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let per_em = match &length[number.len()..] {
        "pt" => 10.0,
        "px" => 16.0,
        "ex" => 2.0,
        _ => 1.0,
    };
    number.parse::<f32>().ok().filter(|number| number.is_finite()).map(|number| number / per_em)
}
