//! The properties that a group inherits, and that end with it.

use encoding_rs::Encoding;
use tp_office::docx::Role;
use tp_office::flow::Position;
use tp_office::symbols::SymbolFont;
use tp_tree::{Align, Marks, Text};

#[derive(Clone, Default)]
pub struct State {
    pub destination: Destination,
    /// What this group began, and so must end.
    pub opened: Option<Opened>,
    pub run: Run,
    pub paragraph: Properties,
    pub link: Option<Text>,
    /// Missing until `\uc` changes it from one.
    pub stand_ins: Option<usize>,
    /// Whether row properties are those of a table inside a cell.
    pub defines_inner_row: bool,
}

/// Where text goes.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Destination {
    #[default]
    Story,
    /// Nowhere, though the groups inside may hold something.
    Wrapper,
    Skipped,
    Value,
    Fonts,
    Styles,
    Picture,
    Equation,
}

#[derive(Clone, Copy)]
pub enum Opened {
    /// With the place in `captured` where its text begins.
    Value(Value, usize),
    Story(Aside),
    Picture {
        is_bare_bitmap: bool,
    },
    Equation,
    EquationPart,
}

#[derive(Clone, Copy)]
pub enum Value {
    Title,
    Author,
    Instruction,
    Marker,
    Bookmark,
    Commenter,
    PropertyName,
    PropertyContent,
}

/// Text that stands outside the paragraph that holds it.
#[derive(Clone, Copy, PartialEq)]
pub enum Aside {
    Footnote,
    Comment,
    TextBox,
    /// A page header or footer.
    Margin,
}

#[derive(Clone, Copy, Default)]
pub struct Run {
    pub marks: Marks,
    pub font: Option<i32>,
    /// In half points.
    pub size: Option<u8>,
    pub hidden: bool,
    pub deleted: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Properties {
    pub style: i32,
    pub role: Role,
    pub position: Position,
    pub align: Align,
    /// How many tables it stands in.
    pub depth: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Font {
    pub encoding: Option<&'static Encoding>,
    pub symbols: Option<SymbolFont>,
}
