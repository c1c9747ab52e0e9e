//! Writes OMML, in the structures that Word's own editor makes.

use quick_xml::escape::escape;

use super::brackets;
use crate::node::{Effect, Font, Node, Place, Row, Table};
use crate::symbols::{self, Class, Shape};

/// Bounds how many sums, functions and brackets hold one another as operands.
const MAX_OPERAND_DEPTH: usize = 8;

const NOTHING: &str = "\u{200b}";
/// Word or LibreOffice would read these as syntax.
const SYNTAX: [char; 5] = ['&', '|', '#', '_', '%'];

pub fn write(row: &Row, display: bool) -> String {
    let mut writer = Writer { out: String::new(), display, colour: None, operand_depth: 0 };
    writer.part("oMath", row);
    writer.out
}

struct Writer {
    out: String,
    display: bool,
    colour: Option<u32>,
    operand_depth: usize,
}

impl Writer {
    fn element(
        &mut self,
        name: &str,
        properties: &[(&str, &str)],
        content: impl FnOnce(&mut Self),
    ) {
        self.out.extend(["<m:", name, ">"]);
        if !properties.is_empty() {
            self.out.extend(["<m:", name, "Pr>"]);
            for (property, value) in properties {
                self.out.extend(["<m:", property, " m:val=\"", &escape(*value), "\"/>"]);
            }
            self.out.extend(["</m:", name, "Pr>"]);
        }
        content(self);
        self.out.extend(["</m:", name, ">"]);
    }

    fn part(&mut self, name: &str, row: &[Node]) {
        self.element(name, &[], |writer| {
            // Word shows a dotted box where a part is empty, and LibreOffice an error where an
            // operator lacks an operand.
            let is_operator = |node: &Node| is_operator(node) && (name != "e" || row.len() > 1);
            let is_sign = matches!(row, [Node::Symbol('+' | '−' | '±', _), _, ..]);
            if row.is_empty() && name == "e" || row.first().is_some_and(is_operator) && !is_sign {
                writer.run(NOTHING, &[], "");
            }
            writer.row(row);
            if row.last().is_some_and(is_operator) {
                writer.run(NOTHING, &[], "");
            }
        });
    }

    fn structure(&mut self, name: &str, properties: &[(&str, &str)], parts: &[(&str, &[Node])]) {
        self.element(name, properties, |writer| {
            parts.iter().for_each(|(part, row)| writer.part(part, row))
        });
    }

    fn run(&mut self, text: &str, properties: &[(&str, &str)], look: &str) {
        self.element("r", properties, |writer| {
            let colour = writer
                .colour
                .map(|rgb| format!("<w:color w:val=\"{rgb:06X}\"/>"))
                .unwrap_or_default();
            writer.out.extend([
                "<w:rPr><w:rFonts w:ascii=\"Cambria Math\" w:hAnsi=\"Cambria Math\"/>",
                look,
                &colour,
                "</w:rPr>",
            ]);
            writer.out.extend(["<m:t xml:space=\"preserve\">", &escape(text), "</m:t>"]);
        });
    }

    fn row(&mut self, mut row: &[Node]) {
        while let Some((node, rest)) = row.split_first() {
            if let Some((group, length)) = self.bracket_group(row) {
                self.operand_depth += 1;
                self.node(&group, &[]);
                self.operand_depth -= 1;
                row = &row[length..];
                continue;
            }
            let taken = match (node.nucleus(), node.class()) {
                (Node::Symbol(c, _), Class::Large | Class::Integral) if has_plain_limits(node) => {
                    self.large_operator(node, *c, rest)
                }
                (Node::Function(_), _) => self.function(node, rest),
                _ => self.node(node, rest),
            };
            row = rest.get(taken..).unwrap_or_default();
        }
    }

    fn bracket_group(&self, row: &[Node]) -> Option<(Node, usize)> {
        brackets::group(row).filter(|_| self.operand_depth < MAX_OPERAND_DEPTH)
    }

    /// The three methods that take `rest` return how many of its nodes they wrote too.
    fn large_operator(&mut self, node: &Node, sign: char, rest: &[Node]) -> usize {
        let (below, above, is_stacked): (&[Node], &[Node], _) = match node {
            Node::Scripts { below, above, place, .. } => (below, above, *place == Place::Stacked),
            _ => (&[], &[], false),
        };
        let operand = self.operand(
            rest,
            |class| matches!(class, Class::Relation | Class::Punctuation),
            false,
        );
        let hidden = |limit: &[Node]| if limit.is_empty() { "1" } else { "0" };
        let properties = [
            ("chr", &*sign.to_string()),
            ("limLoc", if is_stacked && self.display { "undOvr" } else { "subSup" }),
            ("subHide", hidden(below)),
            ("supHide", hidden(above)),
        ];
        self.operand_depth += 1;
        self.structure("nary", &properties, &[("sub", below), ("sup", above), ("e", operand)]);
        self.operand_depth -= 1;
        operand.len()
    }

    fn function(&mut self, name: &Node, rest: &[Node]) -> usize {
        let argument = self.operand(
            rest,
            |class| matches!(class, Class::Relation | Class::Punctuation | Class::Binary),
            true,
        );
        self.operand_depth += 1;
        self.element("func", &[], |writer| {
            writer.part("fName", &spelled_out(name));
            writer.part("e", argument);
        });
        self.operand_depth -= 1;
        argument.len()
    }

    /// The nodes before the first one outside brackets that `ends` the term.
    fn operand<'a>(
        &self,
        rest: &'a [Node],
        ends: impl Fn(Class) -> bool,
        ends_at_bracket: bool,
    ) -> &'a [Node] {
        let mut open = 0;
        for (index, node) in rest.iter().enumerate() {
            let is_sign = index > 0 && matches!(node, Node::Symbol('+' | '−', _));
            match node.class() {
                _ if self.operand_depth >= MAX_OPERAND_DEPTH => return &[],
                Class::Opening => open += 1,
                Class::Closing if open == 0 => return &rest[..index],
                Class::Closing if open == 1 && ends_at_bracket => return &rest[..=index],
                Class::Closing => open -= 1,
                class
                    if open == 0
                        && (ends(class) || is_sign || matches!(node, Node::Space(18..))) =>
                {
                    return &rest[..index];
                }
                _ => {}
            }
        }
        rest
    }

    fn node(&mut self, node: &Node, rest: &[Node]) -> usize {
        match node {
            Node::Symbol(c, _) | Node::Tall(c, _) if SYNTAX.contains(c) => {
                self.run(&c.to_string(), &[("lit", "1"), ("sty", "p")], "")
            }
            Node::Symbol(first, font) => {
                let joined = rest.iter().enumerate().map_while(|(index, node)| match node {
                    Node::Symbol(c, own)
                        if own == font
                            && !SYNTAX.contains(c)
                            && self.bracket_group(&rest[index..]).is_none()
                            && !matches!(node.class(), Class::Large | Class::Integral) =>
                    {
                        Some(*c)
                    }
                    _ => None,
                });
                let text: String = std::iter::once(*first).chain(joined).collect();
                self.run(&text.replace('−', "-"), font_properties(*font), "");
                return text.chars().count() - 1;
            }
            Node::Tall(c, _) => self.run(&c.to_string(), &[], ""),
            Node::Text(text, font) => {
                let look = [(Font::Bold, "<w:b/>"), (Font::Italic, "<w:i/>")]
                    .into_iter()
                    .find(|(own, _)| own == font);
                self.run(text, &[("nor", "1")], look.map_or("", |(_, look)| look));
            }
            Node::Function(_) => self.row(&spelled_out(node)),
            Node::Space(..3) => {}
            Node::Space(width) => {
                self.run(&symbols::spaces(*width).map(|(c, _)| c).collect::<String>(), &[], "")
            }
            Node::Fraction { top, bottom, bar } => {
                self.structure(
                    "f",
                    if *bar { &[] } else { &[("type", "noBar")] },
                    &[("num", top), ("den", bottom)],
                );
            }
            Node::Root { degree, body } => {
                self.structure(
                    "rad",
                    if degree.is_empty() { &[("degHide", "1")] } else { &[] },
                    &[("deg", degree), ("e", body)],
                );
            }
            Node::Scripts { base, below, above, place } => self.scripts(base, below, above, *place),
            Node::Accented(accent, base) => {
                let mark = accent.mark().to_string().replace('\u{304}', "\u{305}");
                let (side, baseline) = if accent.above { ("top", "bot") } else { ("bot", "top") };
                match accent.shape {
                    Shape::Mark => self.structure("acc", &[("chr", &mark)], &[("e", base)]),
                    Shape::Line => self.structure("bar", &[("pos", side)], &[("e", base)]),
                    Shape::Brace => self.structure(
                        "groupChr",
                        &[("chr", &mark), ("pos", side), ("vertJc", baseline)],
                        &[("e", base)],
                    ),
                }
            }
            Node::Fenced { open, close, body } => {
                let [open, close] = [open, close].map(|side| side.iter().collect::<String>());
                self.structure("d", &[("begChr", &open), ("endChr", &close)], &[("e", body)]);
            }
            // LibreOffice shows the alignment points of an equation array as errors.
            Node::Table(table) if table.equations && table.columns != ['r', 'l'] => {
                self.equations(table)
            }
            Node::Table(table) => self.matrix(table),
            Node::Wrapped(effect, body) => self.wrapped(*effect, body),
        }
        0
    }

    fn scripts(&mut self, base: &Row, below: &Row, above: &Row, place: Place) {
        match (place, below.is_empty(), above.is_empty()) {
            (Place::Before, ..) => {
                self.structure("sPre", &[], &[("sub", below), ("sup", above), ("e", base)])
            }
            (Place::After, true, _) => self.structure("sSup", &[], &[("e", base), ("sup", above)]),
            (Place::After, _, true) => self.structure("sSub", &[], &[("e", base), ("sub", below)]),
            (Place::After, ..) => {
                self.structure("sSubSup", &[], &[("e", base), ("sub", below), ("sup", above)])
            }
            (Place::Stacked, true, _) => {
                self.structure("limUpp", &[], &[("e", base), ("lim", above)])
            }
            (Place::Stacked, _, true) => {
                self.structure("limLow", &[], &[("e", base), ("lim", below)])
            }
            (Place::Stacked, ..) => self.element("limUpp", &[], |writer| {
                writer.element("e", &[], |writer| writer.scripts(base, below, &Row::new(), place));
                writer.part("lim", above);
            }),
        }
    }

    fn wrapped(&mut self, effect: Effect, body: &Row) {
        const STRIKE: [(&str, &str); 5] = [
            ("hideTop", "1"),
            ("hideBot", "1"),
            ("hideLeft", "1"),
            ("hideRight", "1"),
            ("strikeBLTR", "1"),
        ];
        match effect {
            Effect::Boxed => self.structure("borderBox", &[], &[("e", body)]),
            Effect::Cancelled => self.structure("borderBox", &STRIKE, &[("e", body)]),
            Effect::Phantom => self.structure("phant", &[("show", "0")], &[("e", body)]),
            Effect::DisplaySize => self.row(body),
            Effect::Coloured(rgb) => {
                let outer = self.colour.replace(rgb);
                self.row(body);
                self.colour = outer;
            }
        }
    }

    fn equations(&mut self, table: &Table) {
        self.element("eqArr", &[], |writer| {
            for cells in &table.rows {
                writer.element("e", &[], |writer| {
                    for (column, cell) in cells.iter().enumerate() {
                        if column > 0 {
                            writer.run("&", &[], "");
                        }
                        writer.row(cell);
                    }
                });
            }
        });
    }

    fn matrix(&mut self, table: &Table) {
        let gap = if table.equations { "<m:cGpRule m:val=\"3\"/><m:cGp m:val=\"1\"/>" } else { "" };
        self.out.extend(["<m:m><m:mPr><m:plcHide m:val=\"1\"/>", gap, "<m:mcs>"]);
        for column in &table.columns {
            let side = ["left", "right"].into_iter().find(|side| side.starts_with(*column));
            self.structure("mc", &[("count", "1"), ("mcJc", side.unwrap_or("center"))], &[]);
        }
        self.out.push_str("</m:mcs></m:mPr>");
        for cells in &table.rows {
            let padded = cells
                .iter()
                .map(Vec::as_slice)
                .chain(std::iter::repeat(&[][..]))
                .take(table.columns.len());
            self.structure("mr", &[], &padded.map(|cell| ("e", cell)).collect::<Vec<_>>());
        }
        self.out.push_str("</m:m>");
    }
}

fn is_operator(node: &Node) -> bool {
    matches!(node, Node::Symbol(..)) && matches!(node.class(), Class::Relation | Class::Binary)
}

/// Whether the operator has no scripts, or only those that an `nary` can hold.
fn has_plain_limits(node: &Node) -> bool {
    match node {
        Node::Scripts { base, place, .. } => {
            *place != Place::Before && matches!(base.as_slice(), [Node::Symbol(..)])
        }
        _ => true,
    }
}

/// A function's name as upright letters.
fn spelled_out(node: &Node) -> Row {
    match node {
        Node::Function(name) => name.chars().map(|c| Node::Symbol(c, Font::Upright)).collect(),
        Node::Scripts { base, below, above, place } => Node::scripts(
            base.iter().flat_map(spelled_out).collect(),
            below.clone(),
            above.clone(),
            *place,
        ),
        other => vec![other.clone()],
    }
}

fn font_properties(font: Font) -> &'static [(&'static str, &'static str)] {
    match font {
        Font::Usual | Font::Italic => &[],
        Font::Upright => &[("sty", "p")],
        Font::Bold => &[("sty", "b")],
        Font::BoldItalic => &[("sty", "bi")],
        Font::Script => &[("scr", "script"), ("sty", "p")],
        Font::Fraktur => &[("scr", "fraktur"), ("sty", "p")],
        Font::DoubleStruck => &[("scr", "double-struck"), ("sty", "p")],
        Font::Sans => &[("scr", "sans-serif"), ("sty", "p")],
        Font::Mono => &[("scr", "monospace"), ("sty", "p")],
    }
}
