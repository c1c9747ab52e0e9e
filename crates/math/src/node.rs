//! What an equation means, in the terms that LaTeX, OMML and typst share.

use unicode_normalization::UnicodeNormalization;

use crate::symbols::{self, Accent, Class};

pub type Row = Vec<Node>;

#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    /// A letter, digit or operator.
    Symbol(char, Font),
    /// A delimiter of this height in ems.
    Tall(char, f32),
    Text(String, Font),
    /// An upright name such as `sin`.
    Function(String),
    /// In eighteenths of an em.
    Space(i32),
    Fraction {
        top: Row,
        bottom: Row,
        bar: bool,
    },
    Root {
        degree: Row,
        body: Row,
    },
    Scripts {
        base: Row,
        below: Row,
        above: Row,
        place: Place,
    },
    Accented(&'static Accent, Row),
    Fenced {
        open: Option<char>,
        close: Option<char>,
        body: Row,
    },
    Table(Table),
    Wrapped(Effect, Row),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    After,
    Before,
    /// Directly below and above.
    Stacked,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    Boxed,
    Cancelled,
    Phantom,
    Coloured(u32),
    DisplaySize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub rows: Vec<Vec<Row>>,
    /// Lines of equations that meet at their alignment points, and not a matrix.
    pub equations: bool,
    /// `l`, `c` or `r` for each column.
    pub columns: Vec<char>,
    /// The rows that have a rule above them.
    pub row_rules: Vec<usize>,
    /// The columns that have a rule before them.
    pub column_rules: Vec<usize>,
}

impl Table {
    pub fn is_all(&self, alignment: char) -> bool {
        self.columns.iter().all(|column| *column == alignment)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Font {
    /// Italic for letters in an equation, upright for all else.
    Usual,
    Upright,
    Italic,
    Bold,
    BoldItalic,
    Script,
    Fraktur,
    DoubleStruck,
    Sans,
    Mono,
}

impl Font {
    /// From MathML's `mathvariant` or OMML's `scr`.
    pub fn named(name: &str) -> Self {
        match name {
            "normal" => Self::Upright,
            "italic" => Self::Italic,
            "bold" => Self::Bold,
            "bold-italic" => Self::BoldItalic,
            "double-struck" => Self::DoubleStruck,
            "monospace" => Self::Mono,
            _ if name.contains("script") => Self::Script,
            _ if name.contains("fraktur") => Self::Fraktur,
            _ if name.contains("sans") => Self::Sans,
            _ => Self::Usual,
        }
    }

    /// The font that a character of Unicode's mathematical alphabets carries in itself.
    fn within(c: char) -> Option<Self> {
        use Font::*;
        const LATIN: [Font; 13] = [
            Bold,
            Usual,
            BoldItalic,
            Script,
            Script,
            Fraktur,
            DoubleStruck,
            Fraktur,
            Sans,
            Sans,
            Sans,
            Sans,
            Mono,
        ];
        let among = |fonts: &[Font], first: usize, size: usize| {
            fonts.get((c as usize - first) / size).copied()
        };
        match c {
            '\u{1d400}'..='\u{1d6a3}' => among(&LATIN, 0x1d400, 52),
            '\u{1d6a8}'..='\u{1d7c9}' => {
                among(&[Bold, Usual, BoldItalic, Bold, BoldItalic], 0x1d6a8, 58)
            }
            '\u{1d7ce}'..='\u{1d7ff}' => {
                among(&[Bold, DoubleStruck, Sans, Sans, Mono], 0x1d7ce, 10)
            }
            'ℂ' | 'ℍ' | 'ℕ' | 'ℙ' | 'ℚ' | 'ℝ' | 'ℤ' => Some(DoubleStruck),
            'ℬ' | 'ℰ' | 'ℱ' | 'ℋ' | 'ℐ' | 'ℒ' | 'ℳ' | 'ℛ' | 'ℯ' | 'ℊ' | 'ℴ' => {
                Some(Script)
            }
            'ℭ' | 'ℌ' | 'ℨ' => Some(Fraktur),
            'ℎ' | 'ⅆ' | 'ⅇ' | 'ⅈ' | 'ⅉ' => Some(Usual),
            _ => None,
        }
    }
}

impl Node {
    pub fn scripts(base: Row, below: Row, above: Row, place: Place) -> Row {
        if below.iter().chain(&above).all(|node| matches!(node, Node::Space(_))) {
            return base;
        }
        vec![Self::Scripts { base, below, above, place }]
    }

    /// The node itself, or the single node that its scripts belong to.
    pub fn nucleus(&self) -> &Node {
        match self {
            Self::Scripts { base, .. } if base.len() == 1 => {
                base.first().map_or(self, Node::nucleus)
            }
            _ => self,
        }
    }

    pub fn class(&self) -> Class {
        match self.nucleus() {
            Self::Symbol(c, _) | Self::Tall(c, _) => Class::of(*c),
            _ => Class::Ordinary,
        }
    }
}

/// Adds the characters of a run, each in the one spelling that the writers know.
pub fn push_symbols(row: &mut Row, text: &str, font: Font) {
    let push = |c: char| {
        if let Some(width) = symbols::space_width(c) {
            row.push(Node::Space(width));
        } else if let Some(primes) = ['′', '″', '‴', '⁗'].iter().position(|prime| *prime == c)
        {
            row.extend(vec![Node::Symbol('′', Font::Usual); primes + 1]);
        } else if !symbols::is_invisible(c) {
            row.push(symbol(c, font));
        }
    };
    if text.is_ascii() { text.chars().for_each(push) } else { text.nfc().for_each(push) }
}

fn symbol(c: char, font: Font) -> Node {
    let (c, font) = match Font::within(c) {
        Some(own) => (symbols::plain_letter(c), if own == Font::Usual { font } else { own }),
        None => (symbols::usual_form(c), font),
    };
    let shows = match font {
        Font::Italic => false,
        Font::Upright => c.is_ascii_alphabetic() || ('À'..='ž').contains(&c) && c.is_alphabetic(),
        _ => c.is_alphanumeric(),
    };
    Node::Symbol(c, if shows { font } else { Font::Usual })
}

/// Joins neighbouring texts, and drops the small spaces beside operators, which every renderer adds itself.
pub fn tidy(row: Row) -> Row {
    if !row.iter().any(|node| matches!(node, Node::Space(_) | Node::Text(..))) {
        return row;
    }
    let is_small_space = |node: &Node| matches!(node, Node::Space(4..=6));
    let is_spaced = |node: &Node| matches!(node.class(), Class::Relation | Class::Binary);
    let mut tidied = Row::with_capacity(row.len());
    for node in row {
        while is_spaced(&node) && tidied.last().is_some_and(is_small_space) {
            tidied.pop();
        }
        match (tidied.last_mut(), node) {
            (Some(Node::Text(before, first)), Node::Text(text, font)) if *first == font => {
                before.push_str(&text)
            }
            (Some(last), node) if is_small_space(&node) && is_spaced(last) => {}
            (None, node) if is_small_space(&node) => {}
            (_, Node::Space(0)) => {}
            (_, node) => tidied.push(node),
        }
    }
    while tidied.last().is_some_and(is_small_space) {
        tidied.pop();
    }
    tidied
}
